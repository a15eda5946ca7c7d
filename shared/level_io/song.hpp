#pragma once

#include <optional>

#include "shared/core/bytes.hpp"
#include "shared/core/time.hpp"

namespace tutti {

// How long an Ogg, MP3, FLAC or WAV file plays, rounded down to a unit of a level with this `fps`.
// Nothing if it is no song, or an empty one.
[[nodiscard]] std::optional<LevelTime> song_length(ByteView file, int fps);

}  // namespace tutti
