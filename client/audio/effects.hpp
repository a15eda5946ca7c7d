#pragma once

#include <cstdint>
#include <vector>

namespace tutti {

enum class Effect : std::uint8_t { dash, hit, checkpoint, death, menu };
inline constexpr std::size_t kSoundEffects = 5;
inline constexpr int kEffectSampleRate = 44'100;

// One channel.
[[nodiscard]] std::vector<std::int16_t> synthesise_effect(Effect effect);

}  // namespace tutti
