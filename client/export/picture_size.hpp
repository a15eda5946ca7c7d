#pragma once

#include <string_view>

#include "shared/core/result.hpp"

namespace tutti {

struct PictureSize {
  unsigned width = 0;
  unsigned height = 0;
};

inline constexpr std::string_view kDefaultPictureSize = "1280x720";

// Reads the value of --size.
Result<PictureSize> parse_picture_size(std::string_view text);

}  // namespace tutti
