#include "shared/replay/bundle.hpp"

#include <fmt/core.h>

#include "shared/core/size_limit.hpp"
#include "shared/level_io/packed.hpp"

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
  Result<LoadedLevel> loaded = unpack_level(replay.packed_level, max_bytes);
  if (!loaded) {
    return Error{"the bundled level is refused: " + loaded.error().message, loaded.error().kind};
  }
  if (loaded->id != replay.header.level) {
    return Error{fmt::format("the bundled level has the id {}, but the match was played on {}",
                             loaded->id.hex(), replay.header.level.hex())};
  }
  return loaded;
}

}  // namespace tutti
