#pragma once

#include "shared/level_io/load.hpp"

namespace tutti {

// The compressed binary form that servers send and archive, so that nobody repeats an import.
// Media may be left out: the level keeps its id.
[[nodiscard]] Bytes pack_level(const Level& level, const MediaFiles& media);

// Tells a packed level from the other formats by its first bytes.
[[nodiscard]] bool looks_packed(ByteView bytes);

// Believes nothing: it validates the level, checks the media's digests and computes the id afresh.
// `max_bytes` bounds the size after decompression.
Result<LoadedLevel> unpack_level(ByteView packed, std::size_t max_bytes);

}  // namespace tutti
