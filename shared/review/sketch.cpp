#include "shared/review/sketch.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "shared/core/byte_io.hpp"

namespace tutti {
namespace {

constexpr std::size_t kSamples = SignatureMatcher::kSamples;
// Runs are compared for as long as both go on, so a copy that ends early needs samples from early
// on. A sketch has up to three sets of them, each spread evenly over so many of the first gestures.
constexpr std::array<std::size_t, 3> kSpans{kMaxGestures, 224, 48};

}  // namespace

Bytes sketch_of(const InputSignature& signature) {
  const std::vector<std::uint32_t>& gestures = signature.gestures;
  Bytes bytes;
  if (gestures.size() < kFewestGestures) return bytes;
  for (const std::size_t longest : kSpans) {
    if (longest != kSpans.front() && longest >= gestures.size()) continue;
    const std::size_t span = std::min(longest, gestures.size());
    std::uint32_t before = 0;
    for (std::size_t sample = 0; sample < kSamples; ++sample) {
      const std::uint32_t gesture = gestures[sample * span / kSamples];
      write_varint(gesture - std::exchange(before, gesture), bytes);
    }
  }
  return bytes;
}

// Each run is held against the first set of which it spans at least half.
[[gnu::flatten]] void find_runs_like(ByteView sketch, std::span<const SignatureMatcher> runs,
                                     std::vector<Likeness>& found) {
  found.clear();
  ByteReader in{sketch};
  std::uint32_t earlier_middle = UINT32_MAX;
  for (bool is_any_left = true; is_any_left && !in.rest().empty();) {
    std::array<std::uint32_t, kSamples> gestures;
    std::uint32_t gesture = 0;
    // The mask keeps even a damaged sketch's samples in rising order.
    for (std::uint32_t& sample : gestures) sample = gesture += in.varint() & 0xff'ffff;
    const SignatureMatcher::Samples samples{gestures};
    const std::uint32_t middle = gestures[kSamples / 2 - 1];
    is_any_left = false;
    for (std::size_t place = 0; place < runs.size(); ++place) {
      const SignatureMatcher& run = runs[place];
      if (!run.spans(0) || run.spans(earlier_middle)) continue;
      is_any_left |= !run.spans(middle);
      if (!run.spans(middle)) continue;
      const double share = run.best_share(samples);
      if (share >= 0.5) found.push_back({place, share});
    }
    earlier_middle = middle;
  }
}

}  // namespace tutti
