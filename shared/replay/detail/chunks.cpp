#include "shared/replay/detail/chunks.hpp"

#include <fmt/format.h>

#include "shared/core/byte_io.hpp"

namespace tutti {
namespace {

constexpr std::string_view kMagic = "TUTTIRPL";
constexpr std::size_t kChunkHeadBytes = 5;
constexpr std::size_t kShortChecksum = 4;
constexpr std::size_t kLongChecksum = 8;
constexpr std::size_t kSignedClosingBytes = sizeof(PublicKey) + sizeof(Signature);

// The same key signs in TLS handshakes, so the message says what it is for.
Bytes signed_message(const Digest& digest) {
  Bytes message;
  append(message, bytes_of("Tutti replay SHA-256 "));
  append(message, digest.bytes);
  return message;
}

std::array<std::uint8_t, kLongChecksum> checksum_bytes(Hash64 checksum) {
  return std::bit_cast<std::array<std::uint8_t, kLongChecksum>>(checksum.value);
}

// Takes bytes together with the checksum that follows them.
class CheckedReader {
 public:
  explicit CheckedReader(ByteView file) : in_(file) {}

  // Nothing if the file ends first, or if the checksum fails.
  std::optional<ByteView> take(std::size_t size, std::size_t checksum_size) {
    const ByteView covered = in_.take(size);
    const ByteView stored = in_.take(checksum_size);
    if (in_.ran_out()) return std::nullopt;
    checksum_ = hash_bytes(covered, checksum_);
    is_damaged_ = !std::equal(stored.begin(), stored.end(), checksum_bytes(checksum_).begin());
    return is_damaged_ ? std::nullopt : std::optional{covered};
  }

  std::optional<Chunk> take_chunk() {
    const std::optional<ByteView> head = take(kChunkHeadBytes, kShortChecksum);
    if (!head) return std::nullopt;
    const auto size = ByteReader{head->subspan(1)}.fixed<std::uint32_t>();
    const std::optional<ByteView> payload = take(size, kLongChecksum);
    if (!payload) return std::nullopt;
    return Chunk{static_cast<ChunkKind>(head->front()), *payload};
  }

  [[nodiscard]] bool is_damaged() const { return is_damaged_; }
  [[nodiscard]] std::size_t bytes_left() const { return in_.rest().size(); }

 private:
  ByteReader in_;
  Hash64 checksum_;
  bool is_damaged_ = false;
};

bool is_last(ChunkKind kind) {
  return kind == ChunkKind::closing || kind == ChunkKind::bundled_replay;
}

bool may_follow(const std::vector<Chunk>& chunks, ChunkKind kind) {
  if (chunks.empty()) return kind == ChunkKind::header || kind == ChunkKind::bundled_level;
  if (chunks.back().kind == ChunkKind::bundled_level) return kind == ChunkKind::bundled_replay;
  if (chunks.back().kind == ChunkKind::result) return kind == ChunkKind::closing;
  return kind == ChunkKind::log || kind == ChunkKind::result;
}

}  // namespace

ChunkWriter::ChunkWriter(std::uint32_t format_version) {
  Bytes opening{kMagic.begin(), kMagic.end()};
  write_fixed(format_version, opening);
  emit(opening);
  emit_checksum(opening, kLongChecksum);
}

void ChunkWriter::add(ChunkKind kind, ByteView payload) {
  begin_chunk(kind, payload.size());
  emit(payload);
  emit_checksum(payload, kLongChecksum);
}

void ChunkWriter::close(const KeyPair* signer) {
  if (signer == nullptr) {
    add(ChunkKind::closing, {});
    return;
  }
  begin_chunk(ChunkKind::closing, kSignedClosingBytes);
  emit(signer->public_key().bytes);
  emit(signer->sign(signed_message(digest_.digest())).bytes);
  emit_checksum(ByteView{ready_}.last(kSignedClosingBytes), kLongChecksum);
}

void ChunkWriter::begin_chunk(ChunkKind kind, std::size_t size) {
  Bytes head{static_cast<std::uint8_t>(kind)};
  write_fixed(static_cast<std::uint32_t>(size), head);
  emit(head);
  emit_checksum(head, kShortChecksum);
}

void ChunkWriter::emit(ByteView bytes) {
  append(ready_, bytes);
  digest_.update(bytes);
}

void ChunkWriter::emit_checksum(ByteView covered, std::size_t size) {
  checksum_ = hash_bytes(covered, checksum_);
  emit(ByteView{checksum_bytes(checksum_)}.first(size));
}

Result<std::vector<Chunk>> split_chunks(ByteView file, std::size_t max_chunks) {
  if (!text_of(file).starts_with(kMagic)) return Error{"this is not a Tutti replay"};
  CheckedReader in{file};
  const std::optional<ByteView> opening =
      in.take(kMagic.size() + sizeof(std::uint32_t), kLongChecksum);
  if (!opening) return Error{"the replay's first bytes are damaged or missing"};
  const auto version = ByteReader{opening->subspan(kMagic.size())}.fixed<std::uint32_t>();
  if (version < kFirstReplayFormat) return Error{"the replay states no format version"};
  if (version > kNewestReplayFormat) {
    return Error{fmt::format("the replay has format version {}, and this program knows none above "
                             "{}: update it",
                             version, kNewestReplayFormat),
                 ErrorKind::unsupported};
  }

  std::vector<Chunk> chunks;
  while (in.bytes_left() > 0 && chunks.size() < max_chunks) {
    const std::size_t offset = file.size() - in.bytes_left();
    if (!chunks.empty() && is_last(chunks.back().kind)) {
      return Error{fmt::format("the replay ends at byte {}, but the file goes on", offset)};
    }
    const std::optional<Chunk> chunk = in.take_chunk();
    if (in.is_damaged())
      return Error{fmt::format("the chunk at byte {} fails its checksum", offset)};
    if (!chunk) break;
    if (!may_follow(chunks, chunk->kind)) {
      return Error{fmt::format("the chunk at byte {} is out of place", offset)};
    }
    chunks.push_back(*chunk);
  }
  return chunks;
}

bool is_cut_short(ByteView file) {
  if (file.size() < kMagic.size() + sizeof(std::uint32_t) + kLongChecksum) return true;
  const Result<std::vector<Chunk>> chunks = split_chunks(file);
  return chunks && (chunks->empty() || !is_last(chunks->back().kind));
}

Result<std::optional<ReplaySignature>> read_signature(ByteView file, const Chunk& closing) {
  if (closing.payload.empty()) return std::optional<ReplaySignature>{};
  if (closing.payload.size() != kSignedClosingBytes)
    return Error{"the signature has the wrong size"};
  const PublicKey key = *PublicKey::from_bytes(closing.payload.first(sizeof(PublicKey)));
  const ByteView signature = closing.payload.last(sizeof(Signature));
  const Bytes message = signed_message(sha256(file.first(signature.data() - file.data())));
  return std::optional{
      ReplaySignature{key, is_signed_by(key, message, *Signature::from_bytes(signature))}};
}

}  // namespace tutti
