#include "shared/review/sketch.hpp"

#include <algorithm>
#include <utility>

#include "shared/core/byte_io.hpp"

namespace tutti {

// Runs are compared for as long as both go on, so the samples must be dense enough for a copy that
// ends early. Each set is spread evenly over so many of the first gestures.
Bytes sketch_of(const InputSignature& signature) {
  constexpr std::array<std::size_t, Sketch::kSets> kSpans{48, 224, kMaxGestures};
  const std::vector<std::uint32_t>& gestures = signature.gestures;
  Bytes bytes;
  if (gestures.size() < kFewestGestures) return bytes;
  for (const std::size_t longest : kSpans) {
    const std::size_t span = std::min(longest, gestures.size());
    std::uint32_t before = 0;
    for (std::size_t sample = 0; sample < SignatureMatcher::kSamples; ++sample) {
      const std::uint32_t gesture = gestures[sample * span / SignatureMatcher::kSamples];
      write_varint(gesture - std::exchange(before, gesture), bytes);
    }
    if (span == gestures.size()) break;
  }
  return bytes;
}

[[gnu::flatten]] Sketch::Sketch(ByteView bytes) {
  for (ByteReader in{bytes}; count_ < kSets && !in.rest().empty(); ++count_) {
    std::uint32_t gesture = 0;
    for (std::uint32_t& sample : sets_[count_]) sample = gesture += in.varint();
  }
}

double Sketch::likeness_to(const SignatureMatcher& run) const {
  for (std::size_t set = count_; set-- > 0;) {
    const Samples& all = sets_[set];
    if (!run.spans(all[all.size() / 2 - 1])) continue;
    const std::span shared{all.begin(), std::ranges::find_if_not(all, [&](std::uint32_t sample) {
                             return run.spans(sample);
                           })};
    const std::size_t matches = run.most_matches(shared);
    return shared.size() < all.size() / 2 || 2 * matches < shared.size()
               ? 0
               : static_cast<double>(matches) / static_cast<double>(shared.size());
  }
  return 0;
}

}  // namespace tutti
