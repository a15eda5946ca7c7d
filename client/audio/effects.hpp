#pragma once

#include <cstdint>
#include <vector>

namespace tutti {

enum class Effect : std::uint8_t { dash, hit, checkpoint, death, menu, touch, rescue };
inline constexpr std::size_t kSoundEffects = 7;
inline constexpr int kEffectSampleRate = 44'100;

// Both give one channel, and the second at kEffectSampleRate.
[[nodiscard]] std::vector<float> effect_samples(Effect effect, int sample_rate);
[[nodiscard]] std::vector<std::int16_t> synthesise_effect(Effect effect);

}  // namespace tutti
