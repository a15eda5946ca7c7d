#include "shared/level_io/import/afterbeat/import.hpp"

#include "shared/core/text.hpp"
#include "shared/level/limits.hpp"
#include "shared/level_io/import/afterbeat/level_events.hpp"
#include "shared/level_io/import/afterbeat/objects.hpp"
#include "shared/level_io/import/afterbeat/tracks.hpp"

namespace tutti::afterbeat {
namespace {

// Where no object ends, the level goes on for a while after the last has started.
LevelTime length_of_objects(const std::vector<Object>& objects) {
  constexpr double kSecondsAfterLastStart = 10;
  LevelTime last_start;
  LevelTime last_end;
  for (const Object& object : objects) {
    last_start = std::max(last_start, object.start);
    if (object.duration) last_end = std::max(last_end, object.start + *object.duration);
  }
  return last_end > LevelTime{} ? last_end : last_start + level_time(kSecondsAfterLastStart);
}

std::string description_of(const Source& source) {
  std::string description{source.description};
  if (source.artist.empty()) return description;
  return description + (description.empty() ? "" : "\n") + "Music by " + printable(source.artist);
}

Level convert_source(const Source& source, std::optional<LevelTime> song_length,
                     Diagnostics& found) {
  Level level{.name = printable(source.title, kMaxLevelNameBytes),
              .author = printable(source.creator, kMaxLevelNameBytes),
              .description = description_of(source),
              .fps = kFps,
              .hierarchy = Hierarchy::affine};
  Losses losses;
  add_level_events(level, source, losses);
  if (const Status added = add_objects(level, source, losses); !added) {
    found.error({.message = added.error().message, .path = "prefab_objects"});
  }
  losses.report_to(found);

  level.length = song_length ? *song_length : length_of_objects(level.objects);
  if (const LevelTime longest = level_time(kMaxLevelSeconds); level.length > longest) {
    level.length = longest;
    found.warn({.message = "the level was cut to the longest length that is allowed"});
  }
  return level;
}

}  // namespace
}  // namespace tutti::afterbeat

namespace tutti {

bool looks_like_afterbeat(JsonValue root) { return afterbeat::dialect_of(root).has_value(); }

Level import_afterbeat(JsonValue root, JsonValue metadata, Diagnostics& found,
                       std::optional<LevelTime> song_length) {
  const std::optional<afterbeat::Dialect> dialect = afterbeat::dialect_of(root);
  if (!dialect) {
    found.error({.message = "this is not an Afterbeat level or prefab"});
    return {};
  }
  return afterbeat::convert_source(afterbeat::read_source(root, metadata, *dialect, found),
                                   song_length, found);
}

}  // namespace tutti
