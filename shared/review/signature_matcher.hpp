#pragma once

#include "shared/review/flags.hpp"

namespace tutti {

// A run with fewer never matches another.
inline constexpr std::size_t kFewestGestures = 40;

// Gives what `similarity` gives, many times faster when one run is compared with many.
class SignatureMatcher {
 public:
  static constexpr std::size_t kSamples = 32;

  // `own` must outlive it.
  explicit SignatureMatcher(const InputSignature& own);

  [[nodiscard]] double similarity_to(const InputSignature& other) const;

  // Whether our run goes on for long enough to be compared with that gesture.
  [[nodiscard]] bool spans(std::uint32_t gesture) const { return gesture < end_; }
  // How many of them match at the best shift. It takes up to kSamples, which our run must span.
  [[nodiscard]] std::size_t most_matches(std::span<const std::uint32_t> samples) const;

 private:
  [[nodiscard]] bool passes_probe(std::span<const std::uint32_t> theirs) const;
  // Bit n says whether `gesture` would match one of ours at the nth shift.
  [[nodiscard]] std::uint64_t shifts_matching(std::uint32_t gesture) const;

  std::span<const std::uint32_t> own_;
  std::uint32_t end_ = 0;
  std::vector<std::uint64_t>
      near_;  // A bit for each tick near a gesture: 64 ticks of each kind in turn.
};

}  // namespace tutti
