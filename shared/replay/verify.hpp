#pragma once

#include <functional>

#include "shared/level/limits.hpp"
#include "shared/replay/header.hpp"
#include "shared/replay/match_result.hpp"
#include "shared/review/copy_finder.hpp"
#include "shared/timeline/baked_level.hpp"

namespace tutti {

// The first that applies is given.
enum class Verdict : std::uint8_t {
  malformed,
  unsupported,
  bad_signature,
  missing_level,
  mismatch,
  incomplete,  // It was cut short, and holds as far as it goes.
  witnessed,   // It holds, and a trusted server signed that the inputs arrived live.
  consistent,  // It holds, but nobody trusted saw it played.
};

[[nodiscard]] std::string_view verdict_name(Verdict verdict);
// Whether all that was played again is as the file says.
[[nodiscard]] inline bool holds(Verdict verdict) { return verdict >= Verdict::incomplete; }

[[nodiscard]] std::string_view seed_source_name(SeedSource source);
[[nodiscard]] std::string_view new_board_name(NewBoard terms);

struct Hit {
  Tick tick;
  double level_seconds = 0;  // The playhead's time, which speed and rewinds part from the tick.
  Slot slot;
  std::string hazard;  // Its id, made printable.
  Vec2 position;       // The avatar's.
};

inline constexpr std::size_t kMaxListedHits = 100'000;

// How closely to look. The verdict is the same either way, unless a limit is met.
struct Scrutiny {
  bool review = true;  // Gives figures, signatures and flags.
  bool hits = false;
  // Unpacked. A bundle's level is used if the LevelFinder has none; with 0 it never is.
  std::size_t max_bundled_level_bytes = kMaxLevelWithMediaBytes;
  std::function<bool()> should_stop;  // Asked before every tick, if it is set.
};

struct Verification {
  Verdict verdict = Verdict::malformed;
  std::string reason;
  std::optional<Tick> first_bad_tick;  // The tick of the first hash that fails or is missing.
  std::optional<MatchHeader> header;
  std::optional<PublicKey> signer;  // Whose signature holds, trusted or not.

  // Computed here, as far as the replay was played: never what the file claims.
  std::optional<MatchResult> result;
  std::vector<PlayerInfo> players;  // These two go by slot, as the result does.
  std::vector<int> filled_ticks;
  bool was_stopped = false;  // By Scrutiny::should_stop. The verdict is then `incomplete`.
  bool ended_early = false;  // It was ended, or left by all, before a tenth of the level.

  // As Scrutiny asks.
  std::vector<RunFigures> figures;  // These three go by slot.
  std::vector<RunMoments> moments;
  std::vector<InputSignature> signatures;
  std::vector<ReviewFlag> flags;  // Never `near_copy`, which takes other runs: see flag_copies.
  std::vector<Hit> hits;          // The first kMaxListedHits.

  // Drops the flag of a declared bot, since nobody needs to review whether that is one.
  void add_flag(ReviewFlag flag);
  // Adds `near_copy` flags, unless the replay fails. `source` names it in later replays' flags.
  void flag_copies(CopyFinder& finder, std::string_view source);
};

// Must give the level with that very id, or say why it cannot.
using LevelFinder = std::function<Result<std::shared_ptr<const BakedLevel>>(const LevelId&)>;

// Plays the replay again and compares everything that it claims.
[[nodiscard]] Verification verify_replay(ByteView file, const LevelFinder& find_level,
                                         std::span<const PublicKey> trusted = {},
                                         const Scrutiny& scrutiny = {});

}  // namespace tutti
