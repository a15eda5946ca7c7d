#include "shared/replay/replay_writer.hpp"

#include <zstd.h>

#include "shared/core/c_library.hpp"
#include "shared/replay/detail/chunks.hpp"
#include "shared/replay/log_codec.hpp"

namespace tutti {
namespace {

// A seal for each tick would add a third to the log. Sixty ticks still fit a one-byte varint.
constexpr int kTicksPerSeal = 60;
constexpr int kTicksPerChunk = 5 * kTicksPerSeal;

// Inputs hardly repeat from afar, and a server keeps one compressor for each room.
constexpr int kWindowLog = 14;
constexpr int kTableLog = 12;

}  // namespace

struct ReplayWriter::State {
  ChunkWriter chunks{kNewestReplayFormat};
  Owned<ZSTD_CCtx, ZSTD_freeCCtx> compressor{ZSTD_createCCtx()};
  LogEncoder encoder;
  Bytes log;  // Since the latest chunk.
  Tick next_tick;
  bool finished = false;

  void seal() { encoder.encode(Seal{next_tick}, log); }

  void write_log_chunk(ZSTD_EndDirective directive) {
    ZSTD_inBuffer in{log.data(), log.size(), 0};
    Bytes packed;
    for (std::size_t left = 1; left > 0;) {
      const std::size_t written = packed.size();
      packed.resize(written + ZSTD_compressBound(log.size()));
      ZSTD_outBuffer out{packed.data(), packed.size(), written};
      left = ZSTD_compressStream2(compressor.get(), &out, &in, directive);
      if (ZSTD_isError(left) != 0) throw std::runtime_error(ZSTD_getErrorName(left));
      packed.resize(out.pos);
    }
    chunks.add(ChunkKind::log, packed);
    log.clear();
  }
};

ReplayWriter::ReplayWriter(const MatchHeader& header) : state_(std::make_unique<State>()) {
  ZSTD_CCtx* compressor = state_->compressor.get();
  ZSTD_CCtx_setParameter(compressor, ZSTD_c_windowLog, kWindowLog);
  ZSTD_CCtx_setParameter(compressor, ZSTD_c_hashLog, kTableLog);
  ZSTD_CCtx_setParameter(compressor, ZSTD_c_chainLog, kTableLog);
  state_->chunks.add(ChunkKind::header, encode_header(header));
}

ReplayWriter::ReplayWriter(ReplayWriter&&) noexcept = default;
ReplayWriter& ReplayWriter::operator=(ReplayWriter&&) noexcept = default;
ReplayWriter::~ReplayWriter() = default;

void ReplayWriter::add(const TickEntries& entries) {
  State& state = *state_;
  assert(!state.finished && entries.tick == state.next_tick);
  // A join comes before the newcomer's first input.
  for (const RosterRecord& record : entries.roster) state.encoder.encode(record, state.log);
  for (const InputChange& change : entries.changes) state.encoder.encode(change, state.log);
  if (entries.hashes) state.encoder.encode(HashRecord{entries.tick, *entries.hashes}, state.log);
  ++state.next_tick;
  if (state.next_tick.index % kTicksPerSeal == 0) state.seal();
  if (state.next_tick.index % kTicksPerChunk == 0) state.write_log_chunk(ZSTD_e_flush);
}

void ReplayWriter::finish(const MatchResult& result, const KeyPair* signer) {
  State& state = *state_;
  assert(!state.finished);
  state.finished = true;
  if (state.next_tick.index % kTicksPerSeal != 0) state.seal();
  state.write_log_chunk(ZSTD_e_end);
  state.chunks.add(ChunkKind::result, encode_result(result));
  state.chunks.close(signer);
}

Bytes ReplayWriter::take_bytes() { return state_->chunks.take_bytes(); }

}  // namespace tutti
