#include <zstd.h>

#include "shared/core/byte_io.hpp"
#include "shared/core/compress.hpp"
#include "shared/replay/chunks.hpp"
#include "shared/replay/desync_report.hpp"
#include "shared/replay/log_codec.hpp"
#include "shared/replay/replay_reader.hpp"
#include "shared/replay/verify.hpp"
#include "shared/selftest/samples.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace tutti {
namespace {

// The first byte of an input. Checksums would stop every change to a file, so one form holds the
// parts, and they are framed afresh, as a forger would.
enum class ReplayForm : std::uint8_t { file, parts, desync_report };

constexpr std::size_t kMaxFuzzedLogBytes = std::size_t{1} << 20;

const Sample& replayed_sample() {
  static const Sample sample = sample_levels().front();
  return sample;
}

bool verify_file(ByteView file) {
  const auto find = [](const LevelId&) { return Result{replayed_sample().baked}; };
  int ticks = 0;
  const Scrutiny scrutiny{.hits = true, .should_stop = [&] { return ++ticks > 2000; }};
  const Verification outcome = verify_replay(file, find, {}, scrutiny);
  require(outcome.verdict != Verdict::witnessed);
  require(outcome.verdict == Verdict::consistent || !outcome.reason.empty());
  return outcome.verdict == Verdict::consistent;
}

Bytes framed_parts(ByteView parts) {
  ByteReader in{parts};
  const ByteView header = in.take(in.fixed<std::uint16_t>());
  const ByteView result = in.take(in.fixed<std::uint16_t>());
  ChunkWriter out;
  out.add(ChunkKind::header, header);
  out.add(ChunkKind::log, compress(in.rest()));
  out.add(ChunkKind::result, result);
  out.close(nullptr);
  return out.take_bytes();
}

bool read_any_replay(ByteView input) {
  ByteReader in{input};
  const auto form = static_cast<ReplayForm>(in.fixed<std::uint8_t>());
  if (form == ReplayForm::file) return verify_file(in.rest());
  if (form == ReplayForm::parts) return verify_file(framed_parts(in.rest()));
  const Result<DesyncReport> report = read_desync_report(compress(in.rest()));
  return report && report->mismatch.tick < Tick{2000} && diagnose(*report, replayed_sample().baked);
}

Bytes log_of(const Replay& replay) {
  Bytes log(kMaxFuzzedLogBytes);
  log.resize(
      ZSTD_decompress(log.data(), log.size(), replay.packed_log.data(), replay.packed_log.size()));
  return log;
}

Bytes parts_of(ByteView file) {
  Bytes parts;
  const std::vector<Chunk> chunks = *split_chunks(file);
  for (const Chunk& chunk : chunks) {
    if (chunk.kind != ChunkKind::header && chunk.kind != ChunkKind::result) continue;
    write_fixed(static_cast<std::uint16_t>(chunk.payload.size()), parts);
    append(parts, chunk.payload);
  }
  append(parts, log_of(*read_replay(file)));
  return parts;
}

// From a client that plays the log on another level.
Bytes desync_report_of(const Replay& replay) {
  const Bytes log = log_of(replay);
  Playback client{replay.header, sample_levels().back().baked};
  LogDecoder decoder;
  for (ByteView rest = log; !client.first_mismatch() && *decoder.feed(rest, client);) client.step();
  return *decompress(write_desync_report(replay.header, log, client), kMaxDesyncReportBytes);
}

std::vector<Bytes> replay_seeds() {
  std::vector<Bytes> seeds;
  const auto add = [&](ReplayForm form, ByteView content) {
    append(seeds.emplace_back(1, static_cast<std::uint8_t>(form)), content);
  };
  for (const Mode mode : {Mode::survival, Mode::coop}) {
    const Bytes file = play_sample(replayed_sample(), mode).replay;
    add(ReplayForm::file, file);
    add(ReplayForm::parts, parts_of(file));
    add(ReplayForm::desync_report, desync_report_of(*read_replay(file)));
  }
  return seeds;
}

}  // namespace

std::vector<FuzzTarget> replay_targets() {
  return {{"replay", InputShape::bytes, read_any_replay, replay_seeds}};
}

}  // namespace tutti
