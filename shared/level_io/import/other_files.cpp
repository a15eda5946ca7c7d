#include "shared/level_io/import/other_files.hpp"

namespace tutti {

std::optional<std::string_view> why_binary_is_no_level(ByteView content) {
  if (!text_of(content).starts_with("BHBO")) return std::nullopt;
  return "this is Bullet Hero's binary format (BHBO), which Tutti does not read; have that game "
         "save the level as JSON, and open its level.json";
}

std::optional<std::string_view> why_json_is_no_level(JsonValue root) {
  if (!root.is_object() || root.size() == 0) return std::nullopt;
  if (root["tutti"] || root["length"] || root["objects"]) return std::nullopt;
  if (root["base_bg"] || (root["bg"] && (root["objs"] || root["obj"]))) {
    return "this is a theme of Afterbeat or Project Arrhythmia, not a level; open a level.vgd or "
           "level.lsb, which holds the themes that it uses";
  }
  if (root["song"].is_object() && (root["beatmap"] || root["creator"] || root["artist"])) {
    return "this is the metadata of an Afterbeat or Project Arrhythmia level; open the level.vgd "
           "or level.lsb beside it";
  }
  return "this is no format that Tutti reads: it reads its own levels, which have \"tutti\": 1, "
         "and those of Afterbeat, Project Arrhythmia and Bullet Hero 1.0 or later";
}

}  // namespace tutti
