#pragma once

#include <string_view>

#include "shared/core/bytes.hpp"

// White patterns on clear that repeat without a seam, as TGA files.
namespace tutti::builtin {

struct Texture {
  std::string_view file;
  Bytes (*draw)();
};

[[nodiscard]] Bytes draw_chevrons();
[[nodiscard]] Bytes draw_grid();

inline constexpr Texture kChevrons{"chevrons.tga", draw_chevrons};  // They point along +x.
inline constexpr Texture kGrid{"grid.tga", draw_grid};

}  // namespace tutti::builtin
