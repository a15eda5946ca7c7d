#include "shared/level_io/import/afterbeat/companions.hpp"

#include "shared/level/limits.hpp"
#include "shared/level/validate_report.hpp"
#include "shared/level_io/import/afterbeat/import.hpp"
#include "shared/level_io/import/afterbeat/tracks.hpp"
#include "shared/level_io/import/metadata.hpp"
#include "shared/level_io/song.hpp"

namespace tutti {
namespace {

struct FoundSong {
  std::string name;
  LevelTime length;
};

using SongExtensions = std::array<const char*, 4>;
constexpr SongExtensions kUsualSongExtensions{".ogg", ".wav", ".mp3", ".flac"};
// The last two cannot be played, but are tried so that a warning says so.
constexpr SongExtensions kRareSongExtensions{".opus", ".oga", ".m4a", ".aac"};

// In lower case, so that a file's letter case cannot change the id.
std::vector<std::string> likely_songs(const std::string& own_stem, const SongExtensions& extensions,
                                      const LevelFiles& files, Diagnostics& found) {
  std::vector<std::string> names;
  for (const char* const stem : {own_stem.c_str(), "level", "audio", "song"}) {
    for (const char* const extension : extensions) {
      std::string name = in_lower_case(stem) + extension;
      if (files.find(name) && std::ranges::find(names, name) == names.end())
        names.push_back(std::move(name));
    }
  }
  // Beside a lone file, as in a folder of downloads, another name could be anybody's song.
  if (!names.empty() || in_lower_case(own_stem) != "level") return names;
  for (const std::string& stored : files.top_names()) {
    std::string name = in_lower_case(stored);
    const auto is_its_kind = [&](const char* extension) { return name.ends_with(extension); };
    if (std::ranges::any_of(extensions, is_its_kind)) names.push_back(std::move(name));
  }
  if (names.size() < 2) return names;
  Losses losses;
  losses.add("songs left out, because none is named level, audio or song", names.size());
  losses.report_to(found);
  return {};
}

std::optional<FoundSong> song_beside(const std::string& own_stem, const LevelFiles& files,
                                     Diagnostics& found) {
  std::vector<std::string> names = likely_songs(own_stem, kUsualSongExtensions, files, found);
  if (names.empty()) names = likely_songs(own_stem, kRareSongExtensions, files, found);
  for (const std::string& name : names) {
    const std::string stored = files.find(name).value_or(name);
    const Result<Bytes> content = files.read(stored, kMaxLevelWithMediaBytes);
    if (!content) {
      found.error({.message = content.error().message});
      return std::nullopt;
    }
    const Result<LevelTime> length = song_length(*content, afterbeat::kFps);
    if (length) return {{name, *length}};
    found.warn({.message = "the song " + in_quotes(stored) +
                           " cannot be played and is left out: " + length.error().message});
  }
  return std::nullopt;
}

}  // namespace

Level import_afterbeat_file(JsonValue root, const std::filesystem::path& file,
                            const LevelFiles& files, Diagnostics& found) {
  const auto dialect = afterbeat::dialect_of(root).value_or(afterbeat::Dialect::current);
  if (afterbeat::is_lone_prefab(root, dialect)) return import_afterbeat(root, {}, found);

  const std::string stem = file.stem().string();
  const std::vector<std::string> names =
      dialect == afterbeat::Dialect::legacy
          ? std::vector<std::string>{"metadata.lsb"}
          : std::vector<std::string>{stem + ".vgm", "metadata.vgm", "level.vgm"};
  const std::optional<JsonDocument> document = read_metadata(names, file, files, found);
  const JsonValue metadata = document ? document->root() : JsonValue{};
  const std::optional<FoundSong> song = song_beside(stem, files, found);
  if (!song) return import_afterbeat(root, metadata, found);

  Level level = import_afterbeat(root, metadata, found, song->length);
  const float bpm = metadata["song"]["bpm"].as_float().value_or(0);
  level.music = Music{.file = song->name, .bpm = max_of(bpm, 0)};
  return level;
}

}  // namespace tutti
