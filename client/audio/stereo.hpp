#pragma once

#include <algorithm>
#include <cstdint>

namespace tutti {

// One sample of each channel, with full scale at 1.
struct Stereo {
  float left = 0;
  float right = 0;

  friend constexpr Stereo operator+(Stereo a, Stereo b) {
    return {a.left + b.left, a.right + b.right};
  }
  friend constexpr Stereo operator*(Stereo a, float gain) {
    return {a.left * gain, a.right * gain};
  }
};

constexpr std::int16_t to_pcm16(float sample) {
  return static_cast<std::int16_t>(std::clamp(sample, -1.0F, 1.0F) * INT16_MAX);
}

}  // namespace tutti
