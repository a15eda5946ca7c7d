#pragma once

#include "client/render/text/fonts.hpp"
#include "shared/core/result.hpp"
#include "shared/level/instances.hpp"

namespace sf {
class Texture;
}

namespace tutti {

// A level's textures and fonts, decoded before play so that no frame waits for one.
class LevelMedia {
 public:
  LevelMedia(std::span<const Instance> instances, const MediaFiles& files, Fonts& fonts);
  ~LevelMedia();

  // Null for one that could not be used.
  [[nodiscard]] const sf::Texture* texture(const std::string& name) const;
  [[nodiscard]] Font font(const std::string& file_or_family) const;
  // A sentence for each file that could not be used. The level plays without them.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  void add_texture(const std::string& name, const MediaFiles& files);
  void add_font(const std::string& name, const MediaFiles& files, Fonts& fonts);
  Result<std::unique_ptr<sf::Texture>> decode(ByteView content);

  std::map<std::string, std::unique_ptr<sf::Texture>> textures_;
  std::map<std::string, Face> font_files_;
  std::int64_t texels_ = 0;
  std::vector<std::string> warnings_;
};

}  // namespace tutti
