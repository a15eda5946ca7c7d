#include "client/audio/tap_test.hpp"

#include <algorithm>
#include <cmath>

#include "client/audio/effects.hpp"
#include "shared/core/wav.hpp"

namespace tutti {

Bytes TapTest::clicks() {
  const std::vector<std::int16_t> click = synthesise_effect(Effect::menu);
  const auto beat = static_cast<std::ptrdiff_t>(std::lround(kBeatSeconds * kEffectSampleRate));
  std::vector<std::int16_t> samples(beat * kBeats);
  for (int number = 0; number < kBeats; ++number) {
    std::ranges::transform(click, samples.begin() + number * beat, [](std::int16_t sample) {
      return static_cast<std::int16_t>(4 * sample);
    });
  }
  Bytes file = wav_header(static_cast<std::uint32_t>(2 * samples.size()), kEffectSampleRate);
  for (const std::int16_t sample : samples) write_fixed(static_cast<std::uint16_t>(sample), file);
  return file;
}

void TapTest::tap(double seconds) { lateness_.push_back(std::remainder(seconds, kBeatSeconds)); }

std::optional<double> TapTest::seconds_late() const {
  constexpr double kWidestSpread = 0.09;  // Of the middle half of the taps.
  if (lateness_.size() < kTapsNeeded) return std::nullopt;
  // Taps that are about half a beat late fall on both sides, so all are counted from the last.
  std::vector<double> sorted;
  sorted.reserve(lateness_.size());
  for (const double late : lateness_)
    sorted.push_back(std::remainder(late - lateness_.back(), kBeatSeconds));
  std::ranges::sort(sorted);
  const std::size_t count = sorted.size();
  if (sorted[count * 3 / 4] - sorted[count / 4] > kWidestSpread) return std::nullopt;
  return std::remainder(lateness_.back() + sorted[count / 2], kBeatSeconds);
}

}  // namespace tutti
