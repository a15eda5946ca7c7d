#include "shared/replay/bundle.hpp"

#include <fmt/format.h>

#include "shared/core/size_limit.hpp"
#include "shared/packed/packed.hpp"

namespace tutti {

Result<Bytes> bundle_replay(ByteView file, ByteView packed_level) {
  const Result<ReplayParts> parts = split_replay(file);
  if (!parts) return parts.error();
  ChunkWriter writer;
  writer.add(ChunkKind::bundled_level, packed_level);
  writer.add(ChunkKind::bundled_replay, parts->replay);
  Bytes bundle = writer.take_bytes();
  if (bundle.size() > kMaxReplayBytes) {
    return Error{"the bundle would take " + size_over_limit(bundle.size(), kMaxReplayBytes)};
  }
  return bundle;
}

Result<LoadedLevel> bundled_level(const Replay& replay, std::size_t max_bytes) {
  return unpack_bundled_level(replay.packed_level, replay.header.level, max_bytes);
}

}  // namespace tutti
