#pragma once

// A sketch is a few samples of a run's gestures: about 160 bytes that tell whether another run may
// be a copy of it. Databases store sketches, so a change here needs a migration.

#include <span>
#include <vector>

#include "shared/review/signature_matcher.hpp"

namespace tutti {

// It is empty for a run that is too short to be compared.
[[nodiscard]] Bytes sketch_of(const InputSignature& signature);

// A run that looks like a sketch.
struct Likeness {
  std::size_t run = 0;  // Its place among those that were asked about.
  double share = 0;     // How many of the samples match at the best shift: at least a half.
};

// Replaces `found`. Any bytes are a sketch, as far as they go.
void find_runs_like(ByteView sketch, std::span<const SignatureMatcher> runs,
                    std::vector<Likeness>& found);

}  // namespace tutti
