#pragma once

#include <array>

#include "shared/review/flags.hpp"

namespace tutti {

// A run with fewer never matches another.
inline constexpr std::size_t kFewestGestures = 40;

// Gives what `similarity` gives, many times faster when one run is compared with many.
class SignatureMatcher {
 public:
  static constexpr std::size_t kSamples = 32;

  // Some gestures of another run, in rising order, made ready to be looked up in any matcher.
  struct Samples {
    explicit Samples(const std::array<std::uint32_t, kSamples>& rising);

    std::array<std::uint32_t, kSamples> gestures;
    std::array<std::uint32_t, kSamples> rows;
    std::array<std::uint32_t, kSamples> bytes;
    std::array<std::uint32_t, kSamples> bits;
  };

  // `own` must outlive it.
  explicit SignatureMatcher(const InputSignature& own);

  [[nodiscard]] double similarity_to(const InputSignature& other) const;

  // Whether our run goes on for long enough to be compared with that gesture.
  [[nodiscard]] bool spans(std::uint32_t gesture) const { return gesture < end_; }
  // The share of the samples that our run spans which match at the best shift.
  [[nodiscard]] double best_share(const Samples& samples) const;

 private:
  [[nodiscard]] bool passes_probe(std::span<const std::uint32_t> theirs) const;

  std::span<const std::uint32_t> own_;
  std::uint32_t end_ = 0;
  // A row has a bit for each tick that is near a gesture of its kind. Each kind has a second row
  // that begins four ticks later, so that all shifts of any gesture lie within one load of eight
  // bytes.
  std::vector<std::uint8_t> near_;
  std::size_t row_size_ = 0;
};

}  // namespace tutti
