#include "client/render/drawing/level_media.hpp"

#include <SFML/Graphics/Texture.hpp>
#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/level_io/images.hpp"

namespace tutti {

LevelMedia::LevelMedia(std::span<const Instance> instances, const MediaFiles& files, Fonts& fonts) {
  for (const Instance& instance : instances) {
    const Object& object = *instance.object;
    if (!object.texture.empty()) add_texture(object.texture, files);
    if (object.text) add_font(object.text->font, files, fonts);
  }
}

LevelMedia::~LevelMedia() = default;

const sf::Texture* LevelMedia::texture(const std::string& name) const {
  const auto found = textures_.find(name);
  return found != textures_.end() ? found->second.get() : nullptr;
}

Font LevelMedia::font(const std::string& file_or_family) const {
  const auto found = font_files_.find(file_or_family);
  return found != font_files_.end() ? Font{.file = found->second} : Font{.family = file_or_family};
}

void LevelMedia::add_texture(const std::string& name, const MediaFiles& files) {
  const auto [entry, is_new] = textures_.try_emplace(name);
  if (!is_new) return;
  const auto file = files.find(name);
  auto decoded = file != files.end() ? decode(file->second) : Error{"did not come with the level"};
  if (decoded) {
    entry->second = *std::move(decoded);
  } else {
    warnings_.push_back(
        fmt::format("the texture '{}' {}", printable(name), decoded.error().message));
  }
}

void LevelMedia::add_font(const std::string& name, const MediaFiles& files, Fonts& fonts) {
  const auto file = files.find(name);
  if (file == files.end() || font_files_.contains(name)) return;
  font_files_[name] = fonts.add_file(file->second);
  if (font_files_[name] == nullptr) {
    warnings_.push_back(fmt::format("the font '{}' cannot be loaded", printable(name)));
  }
}

Result<std::unique_ptr<sf::Texture>> LevelMedia::decode(ByteView content) {
  const std::optional<ImageSize> size = image_size(content);
  if (!size) return Error{"is not a PNG, JPEG, BMP, GIF or TGA image"};
  const auto [width, height] = *size;
  if (width <= 0 || height <= 0 || width > kMaxImageSide || height > kMaxImageSide) {
    return Error{fmt::format("is {}x{}; the limit is {} a side", width, height, kMaxImageSide)};
  }
  texels_ += width * height;
  if (texels_ > kMaxLevelPixels) {
    return Error{fmt::format("takes the level's images over {} pixels", kMaxLevelPixels)};
  }
  auto texture = std::make_unique<sf::Texture>();
  if (!texture->loadFromMemory(content.data(), content.size())) return Error{"cannot be decoded"};
  texture->setSmooth(true);
  texture->generateMipmap();
  return texture;
}

}  // namespace tutti
