#pragma once

#include "shared/level/level.hpp"
#include "shared/level_io/import/bullet_hero/reader.hpp"
#include "shared/level_io/level_files.hpp"

namespace tutti::bullet_hero {

// A level's media, shapes and themes. Only what is asked for enters our level.
class Resources {
 public:
  Resources(JsonValue json, const LevelFiles& files, Level& level, Reader& in);

  // These give a file's name, or an empty one if it did not come with the level.
  std::string song(JsonValue id);
  std::string font(JsonValue id);

  // Sets the texture, its wrap, and its own mapping unless the object has keys for that.
  void add_texture(Object& object, JsonValue id);
  Shape shape(JsonValue id);
  // Gives the name that the theme has in the level, whose background must be set already.
  std::string theme(JsonValue id);
  [[nodiscard]] bool has_themed_background() const;

 private:
  struct Medium {
    JsonValue entry;
    std::optional<std::string> file;  // Unset until it is first asked for.
  };
  using Media = std::map<std::int32_t, Medium>;

  Media list_media(JsonValue entries, const char* id_name);
  std::string file_of(Media& media, JsonValue id, std::string_view loss);
  std::string first_file_in_folder(JsonValue sources);
  Mesh mesh(JsonValue json);

  const LevelFiles& files_;
  Level& level_;
  Reader& in_;
  Media songs_;
  Media fonts_;
  Media textures_;
  std::map<std::string, JsonValue> shapes_;
  std::map<std::string, JsonValue> themes_;
};

// The envelopes of a list, opened, by the GUID in their member `id_name`.
[[nodiscard]] std::map<std::string, JsonValue> by_guid(JsonValue entries, const char* id_name,
                                                       Reader& in);

}  // namespace tutti::bullet_hero
