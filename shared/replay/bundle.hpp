#pragma once

#include "shared/level/limits.hpp"
#include "shared/packed/loaded_level.hpp"
#include "shared/replay/replay_reader.hpp"

// A bundle is a replay file that carries its level. read_replay and verify_replay take either.
namespace tutti {

// `file` may be a bundle already. The replay's own bytes, and so its signature, are kept.
Result<Bytes> bundle_replay(ByteView file, ByteView packed_level);

// For a replay whose `packed_level` is not empty. Refuses any level but the one that its header
// names. `max_bytes` bounds the size after decompression.
Result<LoadedLevel> bundled_level(const Replay& replay,
                                  std::size_t max_bytes = kMaxLevelWithMediaBytes);

}  // namespace tutti
