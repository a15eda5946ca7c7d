#include "shared/level_io/song.hpp"

#include <algorithm>

#include "shared/level_io/sound_file.hpp"

namespace tutti {

std::optional<LevelTime> song_length(ByteView file, int fps) {
  const SoundFile song{file};
  const SF_INFO& info = song.info();
  if (song.handle() == nullptr || info.samplerate <= 0 || info.frames <= 0 ||
      info.frames == SF_COUNT_MAX) {
    return std::nullopt;
  }
  // Whole numbers only, since the length enters the level's id. The cap rules out an overflow.
  constexpr std::int64_t kMostSeconds = 1'000'000;
  const std::int64_t units_per_second = fps * kUnitsPerFrame;
  const std::int64_t seconds = std::min<std::int64_t>(info.frames / info.samplerate, kMostSeconds);
  const std::int64_t samples = info.frames % info.samplerate;
  return LevelTime{seconds * units_per_second + samples * units_per_second / info.samplerate};
}

}  // namespace tutti
