#pragma once

#include "shared/packed/loaded_level.hpp"

// A level as servers send and archive it. Unpacking one needs no file, parser or media library, so
// a verifier can do without them.
namespace tutti {

// The compressed binary form that servers send and archive, so that nobody repeats an import.
// Media may be left out: the level keeps its id.
[[nodiscard]] Bytes pack_level(const Level& level, const MediaFiles& media);

// Tells a packed level from the other formats by its first bytes.
[[nodiscard]] bool looks_packed(ByteView bytes);

// Believes nothing: it validates the level, checks the media's digests and computes the id afresh.
// `max_bytes` bounds the size after decompression.
Result<LoadedLevel> unpack_level(ByteView packed, std::size_t max_bytes);
// Unpacks the level that came with a replay, which must be the one with that id.
Result<LoadedLevel> unpack_bundled_level(ByteView packed, const LevelId& id, std::size_t max_bytes);

}  // namespace tutti
