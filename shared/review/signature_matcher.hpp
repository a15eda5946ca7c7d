#pragma once

#include "shared/review/flags.hpp"

namespace tutti {

inline constexpr int kMaxShift = 30;  // By how many ticks one run may lag behind the other.
inline constexpr int kSlack = 3;      // How many ticks apart two gestures may be and still match.
inline constexpr std::size_t kFewestGestures = 40;  // A run with fewer never matches another.

// Gives what `similarity` gives, many times faster when one run is compared with many.
class SignatureMatcher {
 public:
  // `own` must outlive it.
  explicit SignatureMatcher(const InputSignature& own);

  [[nodiscard]] double similarity_to(const InputSignature& other) const;

 private:
  [[nodiscard]] bool passes_probe(std::span<const std::uint32_t> theirs) const;
  // Bit n says whether `gesture` would match one of ours at the nth shift.
  [[nodiscard]] std::uint64_t shifts_matching(std::uint32_t gesture) const;

  std::span<const std::uint32_t> own_;
  // A bit for each tick near a gesture: 64 ticks of each kind in turn.
  std::vector<std::uint64_t> near_;
};

}  // namespace tutti
