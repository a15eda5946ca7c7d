#include "shared/level_io/sound_file.hpp"

#include <algorithm>
#include <cstdio>

namespace tutti {

SoundFile::SoundFile(ByteView file) : file_(file) {
  SF_VIRTUAL_IO access{size, seek, read, nullptr, tell};
  handle_.reset(sf_open_virtual(&access, SFM_READ, &info_, this));
}

sf_count_t SoundFile::seek(sf_count_t offset, int from, void* self) {
  const sf_count_t base = from == SEEK_SET ? 0 : from == SEEK_CUR ? tell(self) : size(self);
  return of(self).place_ = base + std::clamp(offset, -base, size(self) - base);
}

sf_count_t SoundFile::read(void* into, sf_count_t wanted, void* self) {
  const sf_count_t count = std::clamp<sf_count_t>(wanted, 0, size(self) - tell(self));
  std::ranges::copy(of(self).file_.subspan(tell(self), count), static_cast<std::uint8_t*>(into));
  of(self).place_ += count;
  return count;
}

}  // namespace tutti
