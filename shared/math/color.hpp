#pragma once

#include "shared/math/vec2.hpp"

namespace tutti {

// Channels from 0 to 1, as written in a level: sRGB, not premultiplied.
struct Color {
  float r = 1;
  float g = 1;
  float b = 1;
  float a = 1;

  friend constexpr bool operator==(Color, Color) = default;
};

inline constexpr Color kWhite{1, 1, 1, 1};
inline constexpr Color kBlack{0, 0, 0, 1};

// From 0xrrggbb.
constexpr Color rgb(unsigned bits) {
  const auto channel = [bits](int shift) {
    return static_cast<float>((bits >> shift) & 255) / 255;
  };
  return {channel(16), channel(8), channel(0), 1};
}

constexpr Color mix(Color from, Color to, float share) {
  return {mix(from.r, to.r, share), mix(from.g, to.g, share), mix(from.b, to.b, share),
          mix(from.a, to.a, share)};
}

}  // namespace tutti
