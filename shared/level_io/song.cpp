#include "shared/level_io/song.hpp"

#include <algorithm>
#include <cstdio>

#include <sndfile.h>

#include "shared/core/c_library.hpp"

namespace tutti {
namespace {

struct SongCursor {
  ByteView file;
  sf_count_t place = 0;

  static SongCursor& of(void* self) { return *static_cast<SongCursor*>(self); }
  static sf_count_t size(void* self) { return std::ssize(of(self).file); }
  static sf_count_t tell(void* self) { return of(self).place; }

  static sf_count_t seek(sf_count_t offset, int from, void* self) {
    const sf_count_t base = from == SEEK_SET ? 0 : from == SEEK_CUR ? tell(self) : size(self);
    return of(self).place = base + std::clamp(offset, -base, size(self) - base);
  }

  static sf_count_t read(void* into, sf_count_t wanted, void* self) {
    const sf_count_t count = std::clamp<sf_count_t>(wanted, 0, size(self) - tell(self));
    std::ranges::copy(of(self).file.subspan(tell(self), count), static_cast<std::uint8_t*>(into));
    of(self).place += count;
    return count;
  }
};

}  // namespace

std::optional<LevelTime> song_length(ByteView file, int fps) {
  SongCursor cursor{file};
  SF_VIRTUAL_IO access{SongCursor::size, SongCursor::seek, SongCursor::read, nullptr,
                       SongCursor::tell};
  SF_INFO info{};
  const Owned<SNDFILE, sf_close> song{sf_open_virtual(&access, SFM_READ, &info, &cursor)};
  if (!song || info.samplerate <= 0 || info.frames <= 0 || info.frames == SF_COUNT_MAX) {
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
