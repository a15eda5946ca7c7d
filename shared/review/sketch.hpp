#pragma once

// A sketch is a few samples of a run's gestures: about 160 bytes that tell whether another run may
// be a copy of it. Databases store sketches, so a change here needs a migration.

#include <array>
#include <cstdint>

#include "shared/review/signature_matcher.hpp"

namespace tutti {

// It is empty for a run that is too short to be compared.
[[nodiscard]] Bytes sketch_of(const InputSignature& signature);

class Sketch {
 public:
  // Any bytes are a sketch, as far as they go.
  explicit Sketch(ByteView bytes);

  // The share of the samples that match at the best shift, or 0 if that is under a half.
  [[nodiscard]] double likeness_to(const SignatureMatcher& run) const;

  static constexpr std::size_t kSets = 3;
  using Samples = std::array<std::uint32_t, SignatureMatcher::kSamples>;

 private:
  std::array<Samples, kSets> sets_{};  // Each spreads over more of the run than the one before.
  std::size_t count_ = 0;
};

}  // namespace tutti
