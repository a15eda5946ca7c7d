#include "shared/builtin/parts/textures.hpp"

#include "shared/core/byte_io.hpp"
#include "shared/math/vec2.hpp"

namespace tutti::builtin {
namespace {

constexpr std::uint16_t kTextureSide = 128;

// `depth_at` tells how far inside the pattern a point of the unit square lies.
Bytes tga_of(float (*depth_at)(Vec2)) {
  Bytes file(12);
  file[2] = 2;  // True colour, not compressed.
  write_fixed(kTextureSide, file);
  write_fixed(kTextureSide, file);
  file.push_back(32);  // Bits a pixel.
  file.push_back(8);   // Alpha takes this many of the bits.
  for (int y = 0; y < kTextureSide; ++y) {
    for (int x = 0; x < kTextureSide; ++x) {
      const Vec2 centre{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
      const float cover = clamp_to(depth_at(centre / kTextureSide) * kTextureSide + 0.5F, 0, 1);
      write_fixed(static_cast<std::uint32_t>(cover * 255) << 24 | 0xff'ffffU, file);
    }
  }
  return file;
}

}  // namespace

Bytes draw_chevrons() {
  return tga_of([](Vec2 point) {
    const float across = std::abs(point.y - 0.5F);
    return min_of(0.13F - std::abs(point.x + across - 0.67F), 0.34F - across);
  });
}

Bytes draw_grid() {
  return tga_of([](Vec2 point) {
    return max_of(std::abs(point.x - 0.5F), std::abs(point.y - 0.5F)) - 0.485F;
  });
}

}  // namespace tutti::builtin
