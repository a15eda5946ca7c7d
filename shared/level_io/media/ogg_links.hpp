#pragma once

#include <vector>

#include "shared/core/bytes.hpp"
#include "shared/core/result.hpp"

namespace tutti {

inline constexpr std::size_t kMaxOggLinks = 256;

// An Ogg file is a chain of links that play one after another, and a link may hold a picture or a
// film beside its sound. This gives the first Vorbis or Opus stream of each link as an Ogg file of
// its own, without tags or broken pages, which is the only kind that libsndfile plays whole.
Result<std::vector<Bytes>> sound_of_ogg_links(ByteView file);

// Whether one of those links has a gap, or stops before its last page.
[[nodiscard]] bool lacks_ogg_pages(ByteView link);

}  // namespace tutti
