#include "client/render/level_media.hpp"

#include <SFML/Graphics/Texture.hpp>
#include <fmt/core.h>
#include <stb_image.h>

#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr int kMaxTextureSide = 8192;
constexpr std::int64_t kMaxLevelTexels = std::int64_t{128} << 20;

}  // namespace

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
  // The size is read first: a small file can unpack to gigabytes.
  int width = 0;
  int height = 0;
  int channels = 0;
  if (stbi_info_from_memory(content.data(), static_cast<int>(content.size()), &width, &height,
                            &channels) == 0) {
    return Error{"is not a PNG, JPEG, BMP, GIF or TGA image"};
  }
  if (width <= 0 || height <= 0 || width > kMaxTextureSide || height > kMaxTextureSide) {
    return Error{fmt::format("is {}x{}; the limit is {} a side", width, height, kMaxTextureSide)};
  }
  texels_ += std::int64_t{width} * height;
  if (texels_ > kMaxLevelTexels) {
    return Error{fmt::format("takes the level's images over {} pixels", kMaxLevelTexels)};
  }
  auto texture = std::make_unique<sf::Texture>();
  if (!texture->loadFromMemory(content.data(), content.size())) return Error{"cannot be decoded"};
  texture->setSmooth(true);
  texture->generateMipmap();
  return texture;
}

}  // namespace tutti
