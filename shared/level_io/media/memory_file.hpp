#pragma once

#include <algorithm>
#include <cstdio>

#include "shared/core/bytes.hpp"

namespace tutti {

// Bytes that a decoder's callbacks can read as a file.
struct MemoryFile {
  static MemoryFile& of(void* self) { return *static_cast<MemoryFile*>(self); }

  std::int64_t seek(std::int64_t offset, int from) {
    const std::int64_t size = std::ssize(content);
    const std::int64_t base = from == SEEK_SET ? 0 : from == SEEK_CUR ? place : size;
    return place = base + std::clamp(offset, -base, size - base);
  }

  std::int64_t read(void* into, std::int64_t wanted) {
    const std::int64_t count = std::clamp<std::int64_t>(wanted, 0, std::ssize(content) - place);
    std::ranges::copy(content.subspan(place, count), static_cast<std::uint8_t*>(into));
    place += count;
    return count;
  }

  ByteView content;
  std::int64_t place = 0;
};

}  // namespace tutti
