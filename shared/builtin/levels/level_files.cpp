#include "shared/builtin/levels/level_files.hpp"

#include "shared/builtin/music/songs.hpp"
#include "shared/core/hash.hpp"
#include "shared/level_json/level_json.hpp"

namespace tutti::builtin {
namespace {

LoadedLevel with_song(std::string_view text, const Score& score) {
  Diagnostics found;
  const std::optional<JsonDocument> document = JsonDocument::parse(text, found);
  Level level = *read_level_json(document.value().root(), found);
  const std::string& file = level.music.value().file;
  MediaFiles media;
  level.media[file] = sha256(media[file] = record_song(score));
  return *adopt_level(std::move(level), std::move(media));
}

}  // namespace

LoadedLevel read_lanterns() {
  return with_song(
#include "shared/builtin/lanterns.json.inc"
      , lanterns_score());
}

LoadedLevel read_maestro() {
  return with_song(
#include "shared/builtin/maestro.json.inc"
      , maestro_score());
}

}  // namespace tutti::builtin
