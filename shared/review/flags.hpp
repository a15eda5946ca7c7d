#pragma once

#include "shared/core/ids.hpp"
#include "shared/core/result.hpp"
#include "shared/core/time.hpp"

// Reasons for a moderator to look at a run. None is a verdict; see docs/anti-cheat.md.
//
// This header has the flags that one run earns, copy_finder.hpp compares it with other runs, and
// readings.hpp shows where two builds part. The verifier in shared/replay feeds them.
namespace tutti {

enum class FlagKind : std::uint8_t { fast_inputs, precise_dodging, filled_ticks, near_copy };

// "fast-inputs", "precise-dodging", "filled-ticks" or "near-copy".
[[nodiscard]] std::string_view flag_name(FlagKind kind);

struct ReviewFlag {
  FlagKind kind = FlagKind::fast_inputs;
  Slot slot;
  double figure = 0;  // At or above the threshold.
  double threshold = 0;
  std::string sentence;

  friend bool operator==(const ReviewFlag&, const ReviewFlag&) = default;
};

// What one player's run measures, flagged or not. Only ticks on which they were alive count.
struct RunFigures {
  // How often one axis or the dash key changed, in the busiest two seconds.
  double changes_per_second = 0;
  int last_moment_dodges = 0;
  int hits = 0;
  int filled_ticks = 0;
  int ticks_alive = 0;

  friend bool operator==(const RunFigures&, const RunFigures&) = default;
};

// Where in a run its figures come from, so that a moderator can look there.
struct RunMoments {
  static constexpr std::size_t kMaxOfAKind = 64;  // Later ones are left out.

  Tick busiest;              // The start of the busiest two seconds.
  std::vector<Tick> dodges;  // Each last-moment change of input.
  std::vector<Tick> fills;   // The start of each stretch of filled ticks.

  // A copy has no moment of its own, and gives none.
  [[nodiscard]] std::vector<Tick> behind(FlagKind kind) const;
};

// A change of input is a last-moment dodge if the old input would have met a hazard this soon.
inline constexpr TickCount kLastMoment{4};

// Whether the run earns `filled_ticks`. That unranks a declared bot too, which is never flagged.
[[nodiscard]] bool has_too_many_filled_ticks(const RunFigures& figures);

// The flags that a run earns by itself: all but `near_copy`.
[[nodiscard]] std::vector<ReviewFlag> flags_of(Slot slot, const RunFigures& figures);

// When a player's hands moved, apart from the device and from what came of it.
struct InputSignature {
  // In rising order: 8 * tick + what happened. See GestureReader::move.
  std::vector<std::uint32_t> gestures;

  friend bool operator==(const InputSignature&, const InputSignature&) = default;
};

inline constexpr std::size_t kMaxGestures = 1024;  // Later ones are left out.

// One or two bytes for most gestures.
[[nodiscard]] Bytes encode_signature(const InputSignature& signature);
Result<InputSignature> decode_signature(ByteView bytes);

// From 0 to 1: the share of gestures that two runs have in common, for as long as both go on. It is
// 0 for runs that are plainly apart, and for those too short or too regular to tell.
[[nodiscard]] double similarity(const InputSignature& a, const InputSignature& b);

// Nothing if `alike`, a similarity, is under the threshold. `other` names the other run.
[[nodiscard]] std::optional<ReviewFlag> near_copy_flag(Slot slot, double alike,
                                                       std::string_view other);

}  // namespace tutti
