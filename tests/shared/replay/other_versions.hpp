#pragma once

#include "shared/core/compress.hpp"
#include "shared/packed/packed_generated.h"
#include "shared/replay/detail/chunks.hpp"
#include "shared/replay/replay_generated.h"

// Files that state another version than this program would write.
namespace tutti {

inline Bytes header_stating_rules(ByteView header, std::uint32_t rules_version) {
  Bytes changed{header.begin(), header.end()};
  flatbuffers::GetMutableRoot<flatbuffers::Table>(changed.data())
      ->SetField(stored::Header::VT_RULES_VERSION, rules_version);
  return changed;
}

struct StatedVersions {
  std::uint32_t format = kNewestReplayFormat;
  std::uint32_t rules = 1;
};

// `replay` must be finished.
inline Bytes replay_stating(ByteView replay, StatedVersions versions, const KeyPair& signer) {
  const std::vector<Chunk> chunks = *split_chunks(replay);
  ChunkWriter writer{versions.format};
  writer.add(ChunkKind::header, header_stating_rules(chunks.front().payload, versions.rules));
  for (const Chunk& chunk : std::span{chunks}.subspan(1, chunks.size() - 2)) {
    writer.add(chunk.kind, chunk.payload);
  }
  writer.close(&signer);
  return writer.take_bytes();
}

inline Bytes level_of_a_later_release(ByteView packed_level) {
  Bytes buffer = *decompress(packed_level, std::size_t{1} << 20);
  flatbuffers::GetMutableRoot<flatbuffers::Table>(buffer.data())
      ->SetField(packed::Level::VT_VERSION, std::uint32_t{99});
  return compress(buffer);
}

}  // namespace tutti
