#pragma once

#include "shared/level/diagnostics.hpp"
#include "shared/level/level.hpp"
#include "shared/packed/loaded_level.hpp"

namespace tutti {

inline constexpr std::int64_t kMaxImageSide = 8192;
inline constexpr std::int64_t kMaxLevelPixels = std::int64_t{128} << 20;

struct ImageSize {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

// From the header alone: a small file can unpack to gigabytes. Nothing for an unknown format.
[[nodiscard]] std::optional<ImageSize> image_size(ByteView file);

// An oversized texture is an error. One that is no image is never decoded, so it is a warning.
void check_images(const Level& level, const MediaFiles& media, Diagnostics& found);
// Gives the first of those errors. Unpacking a level does not look into its images.
Status check_image_sizes(const LoadedLevel& loaded);

}  // namespace tutti
