#include "shared/replay/replay_reader.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include "shared/core/c_library.hpp"
#include "shared/core/text.hpp"
#include "shared/replay/detail/log_order.hpp"
#include "shared/replay/log_codec.hpp"

namespace tutti {
namespace {

constexpr int kMaxWindowLog = 21;
constexpr std::size_t kPieceBytes = std::size_t{16} << 10;

// Honest logs pack far less tightly. This ties the work of reading a file to its size.
std::size_t max_log_bytes(std::size_t packed_bytes) {
  constexpr std::size_t kMiB = std::size_t{1} << 20;
  return std::min(kMiB + 256 * packed_bytes, 1024 * kMiB);
}

Status check_log(Replay& replay) {
  LogReader reader{replay.packed_log};
  LogOrder order{replay.header};
  while (true) {
    const Result<std::optional<LogRecord>> record = reader.next();
    if (!record) return record.error();
    if (!*record) break;
    if (Status admitted = order.admit(**record); !admitted) return admitted;
  }
  replay.ticks = order.sealed();
  if (replay.result && (!reader.ended_cleanly() || order.has_unsealed_records())) {
    return Error{"the input log does not end with its last seal"};
  }
  return Ok{};
}

Status read_chunk(ByteView file, const Chunk& chunk, Replay& replay) {
  if (chunk.kind == ChunkKind::log) {
    append(replay.packed_log, chunk.payload);
  } else if (chunk.kind == ChunkKind::result) {
    Result<MatchResult> result = decode_result(chunk.payload);
    if (!result) return result.error();
    replay.result = *std::move(result);
  } else if (chunk.kind == ChunkKind::closing) {
    const Result<std::optional<ReplaySignature>> signature = read_signature(file, chunk);
    if (!signature) return signature.error();
    replay.signature = *signature;
    replay.is_complete = true;
  }
  return Ok{};
}

}  // namespace

Result<ReplayParts> split_replay(ByteView file) {
  if (file.size() > kMaxReplayBytes) {
    return Error{fmt::format("a replay takes at most {}", byte_size(kMaxReplayBytes))};
  }
  ReplayParts parts{file};
  Result<std::vector<Chunk>> chunks = split_chunks(file);
  if (chunks && !chunks->empty() && chunks->back().kind == ChunkKind::bundled_replay) {
    parts = {chunks->back().payload, chunks->front().payload};
    chunks = split_chunks(parts.replay);
  }
  if (!chunks) return chunks.error();
  if (chunks->empty()) return Error{"the replay ends before its header does"};
  if (chunks->front().kind != ChunkKind::header) {
    return Error{"the bundle is cut short, or holds another bundle"};
  }
  parts.chunks = *std::move(chunks);
  return parts;
}

Result<MatchHeader> read_replay_header(ByteView file) {
  const Result<std::vector<Chunk>> first = split_chunks(file, 1);
  if (first && !first->empty() && first->front().kind == ChunkKind::header) {
    return decode_header(first->front().payload);
  }
  const Result<ReplayParts> parts = split_replay(file);
  if (!parts) return parts.error();
  return decode_header(parts->chunks.front().payload);
}

Result<Replay> read_replay(ByteView file) {
  const Result<ReplayParts> parts = split_replay(file);
  if (!parts) return parts.error();
  Result<MatchHeader> header = decode_header(parts->chunks.front().payload);
  if (!header) return header.error();

  Replay replay{*std::move(header)};
  append(replay.packed_level, parts->packed_level);
  for (const Chunk& chunk : parts->chunks) {
    if (const Status read = read_chunk(parts->replay, chunk, replay); !read) return read.error();
  }
  if (const Status sound = check_log(replay); !sound) return sound.error();
  return replay;
}

struct LogReader::State {
  ZSTD_inBuffer packed;
  Owned<ZSTD_DCtx, ZSTD_freeDCtx> decompressor{ZSTD_createDCtx()};
  bool frame_ended = false;
  std::size_t unpacked_bytes = 0;
  Bytes piece;
  ByteView unread;  // The end of `piece`.
  LogDecoder decoder;

  // Gives whether there may be more to read.
  Result<bool> unpack_more() {
    if (frame_ended) {
      if (packed.pos == packed.size) return false;
      return Error{"bytes follow the end of the input log"};
    }
    const std::size_t kept = unread.size();
    piece.erase(piece.begin(), piece.end() - static_cast<std::ptrdiff_t>(kept));
    piece.resize(kept + kPieceBytes);
    ZSTD_outBuffer out{piece.data(), piece.size(), kept};
    const std::size_t status = ZSTD_decompressStream(decompressor.get(), &out, &packed);
    piece.resize(out.pos);
    unread = piece;
    if (ZSTD_isError(status) != 0) {
      return Error{fmt::format("the input log does not unpack: {}", ZSTD_getErrorName(status))};
    }
    frame_ended = status == 0;
    unpacked_bytes += out.pos - kept;
    if (const std::size_t limit = max_log_bytes(packed.size); unpacked_bytes > limit) {
      return Error{fmt::format("the input log unpacks to more than {}", byte_size(limit))};
    }
    return out.pos > kept || packed.pos < packed.size;
  }
};

LogReader::LogReader(ByteView packed_log)
    : state_(std::make_unique<State>(State{{packed_log.data(), packed_log.size(), 0}})) {
  ZSTD_DCtx_setParameter(state_->decompressor.get(), ZSTD_d_windowLogMax, kMaxWindowLog);
}

LogReader::LogReader(LogReader&&) noexcept = default;
LogReader& LogReader::operator=(LogReader&&) noexcept = default;
LogReader::~LogReader() = default;

Result<std::optional<LogRecord>> LogReader::next() {
  while (true) {
    Result<std::optional<LogRecord>> record = state_->decoder.decode(state_->unread);
    if (!record || *record) return record;
    const Result<bool> more = state_->unpack_more();
    if (!more) return more.error();
    if (!*more) return record;
  }
}

bool LogReader::ended_cleanly() const { return state_->frame_ended && state_->unread.empty(); }

}  // namespace tutti
