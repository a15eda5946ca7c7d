#include "shared/level_io/images.hpp"

#include <set>

#include <fmt/format.h>
#include <stb_image.h>

#include "shared/level/validate_report.hpp"

namespace tutti {
namespace {

// stb will not tell the size of a PNG that it finds too large, and those are the ones to name.
std::optional<ImageSize> png_size(ByteView file) {
  constexpr std::string_view kStart{"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16};
  if (file.size() < kStart.size() + 8 || !text_of(file).starts_with(kStart)) return std::nullopt;
  const auto number_at = [file](std::size_t place) {
    std::int64_t number = 0;
    for (const std::uint8_t byte : file.subspan(place, 4)) number = number * 256 + byte;
    return number;
  };
  return ImageSize{number_at(kStart.size()), number_at(kStart.size() + 4)};
}

std::set<std::string> texture_names(const Level& level) {
  std::set<std::string> names;
  for (const Object& object : level.objects) names.insert(object.texture);
  for (const auto& [name, prefab] : level.prefabs) {
    for (const Object& object : prefab.objects) names.insert(object.texture);
  }
  return names;
}

}  // namespace

std::optional<ImageSize> image_size(ByteView file) {
  if (const std::optional<ImageSize> size = png_size(file)) return size;
  int width = 0;
  int height = 0;
  int channels = 0;
  const int bytes = static_cast<int>(file.size());
  if (stbi_info_from_memory(file.data(), bytes, &width, &height, &channels) == 0) return {};
  // A BMP that is stored from the top down has a negative height.
  return ImageSize{std::abs(std::int64_t{width}), std::abs(std::int64_t{height})};
}

void check_images(const Level& level, const MediaFiles& media, Diagnostics& found) {
  std::int64_t pixels = 0;
  for (const std::string& name : texture_names(level)) {
    const auto file = media.find(name);
    if (file == media.end()) continue;
    const std::optional<ImageSize> size = image_size(file->second);
    if (!size) {
      found.warn({.message = fmt::format("the texture {} is not a PNG, JPEG, BMP, GIF or TGA "
                                         "image, and will not be drawn",
                                         in_quotes(name))});
    } else if (size->width > kMaxImageSide || size->height > kMaxImageSide) {
      found.error(
          {.message = fmt::format("the image {} is {}x{}; the limit is {} pixels a side",
                                  in_quotes(name), size->width, size->height, kMaxImageSide)});
    } else {
      pixels += size->width * size->height;
    }
  }
  if (pixels <= kMaxLevelPixels) return;
  found.error({.message = fmt::format("the level's images have {} pixels in all; the limit is {}",
                                      pixels, kMaxLevelPixels)});
}

Status check_image_sizes(const LoadedLevel& loaded) {
  Diagnostics found;
  check_images(*loaded.level, *loaded.media, found);
  if (!found.errors.empty()) return first_fault_of(found);
  return Ok{};
}

}  // namespace tutti
