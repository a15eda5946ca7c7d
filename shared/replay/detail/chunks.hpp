#pragma once

#include "shared/core/hash.hpp"
#include "shared/core/key_pair.hpp"

// The framing of a replay file, little-endian:
//   file   "TUTTIRPL", format version (4), checksum (8), chunks
//   chunk  kind (1), payload's size (4), checksum (4), payload, checksum (8)
// A checksum is XXH3 of the bytes since the previous one, seeded with that one. The size has its
// own, so that damage to it is never taken for a file that was cut short.
namespace tutti {

// A file states the lowest version that can read it, and a reader takes all up to the newest.
inline constexpr std::uint32_t kFirstReplayFormat = 1;
// Format 2 added blocks of inputs, which every replay now has, and private matches.
inline constexpr std::uint32_t kNewestReplayFormat = 2;

// In the order in which they come. Only `log` repeats.
enum class ChunkKind : std::uint8_t {
  header,
  log,  // The next piece of one zstd frame.
  result,
  closing,  // Empty, or a public key and its signature of every byte before the signature.
  // A bundle has these two instead.
  bundled_level,
  bundled_replay,  // A whole replay file.
};

class ChunkWriter {
 public:
  explicit ChunkWriter(std::uint32_t format_version = kFirstReplayFormat);

  void add(ChunkKind kind, ByteView payload);
  void close(const KeyPair* signer);
  [[nodiscard]] Bytes take_bytes() { return std::exchange(ready_, {}); }

 private:
  void begin_chunk(ChunkKind kind, std::size_t size);
  void emit(ByteView bytes);
  void emit_checksum(ByteView covered, std::size_t size);

  Bytes ready_;
  Hash64 checksum_;
  Sha256 digest_;
};

struct Chunk {
  ChunkKind kind = ChunkKind::header;
  ByteView payload;
};

// The whole chunks of a file, which they point into. One that is cut short is left out, and
// nothing after the first `max_chunks` is looked at.
Result<std::vector<Chunk>> split_chunks(ByteView file, std::size_t max_chunks = SIZE_MAX);

// Whether it ends early. One that is damaged, or of a newer format, does not count as that.
[[nodiscard]] bool is_cut_short(ByteView file);

struct ReplaySignature {
  PublicKey key;
  bool is_valid = false;
};

// Nothing if the file is not signed. `closing` must come from split_chunks(file).
Result<std::optional<ReplaySignature>> read_signature(ByteView file, const Chunk& closing);

}  // namespace tutti
