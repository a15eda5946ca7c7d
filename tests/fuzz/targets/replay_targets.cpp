#include <zstd.h>

#include "shared/core/byte_io.hpp"
#include "shared/core/compress.hpp"
#include "shared/packed/packed.hpp"
#include "shared/replay/bundle.hpp"
#include "shared/replay/desync_report.hpp"
#include "shared/replay/detail/chunks.hpp"
#include "shared/replay/log_codec.hpp"
#include "shared/replay/replay_reader.hpp"
#include "shared/replay/verify.hpp"
#include "shared/selftest/samples.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace tutti {
namespace {

// The first byte of an input. Checksums would stop every change to a file, so one form holds the
// parts, and they are framed afresh, as a forger would.
enum class ReplayForm : std::uint8_t { file, parts, desync_report, bundled_parts };

constexpr std::size_t kMaxFuzzedLogBytes = std::size_t{1} << 20;

const Sample& replayed_sample() {
  static const Sample sample = sample_levels().front();
  return sample;
}

const KeyPair& trusted_witness() {
  static const KeyPair keys{SecretKey{{1}}};
  return keys;
}

Bytes framed_parts(ByteView parts, const KeyPair& signer) {
  ByteReader in{parts};
  const ByteView header = in.take(in.fixed<std::uint16_t>());
  const ByteView result = in.take(in.fixed<std::uint16_t>());
  ChunkWriter out;
  out.add(ChunkKind::header, header);
  out.add(ChunkKind::log, compress(in.rest()));
  out.add(ChunkKind::result, result);
  out.close(&signer);
  return out.take_bytes();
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

// The only file that the trusted key ever signs.
const Bytes& witnessed_file() {
  static const Bytes file = framed_parts(
      parts_of(play_sample(replayed_sample(), Mode::survival).replay), trusted_witness());
  return file;
}

bool verify_file(ByteView file, bool has_level = true) {
  const auto find = [&](const LevelId&) -> Result<std::shared_ptr<const BakedLevel>> {
    if (has_level) return replayed_sample().baked;
    return Error{"it is to come from the bundle"};
  };
  int ticks = 0;
  const Scrutiny scrutiny{.hits = true, .should_stop = [&] { return ++ticks > 2000; }};
  const Verification outcome =
      verify_replay(file, find, std::array{trusted_witness().public_key()}, scrutiny);
  require((outcome.verdict == Verdict::witnessed) == std::ranges::equal(file, witnessed_file()));
  require(!outcome.reason.empty());
  return outcome.verdict >= Verdict::witnessed;
}

Bytes forged(ByteView parts) {
  static const KeyPair forger{SecretKey{{2}}};
  return framed_parts(parts, forger);
}

bool verify_as_bundle(ByteView file) {
  static const Bytes level = pack_level(*replayed_sample().loaded.level, {});
  const Result<Bytes> bundle = bundle_replay(file, level);
  return bundle && verify_file(*bundle, false);
}

bool read_any_replay(ByteView input) {
  ByteReader in{input};
  const auto form = static_cast<ReplayForm>(in.fixed<std::uint8_t>());
  if (form == ReplayForm::file) return verify_file(in.rest());
  if (form == ReplayForm::parts) return verify_file(forged(in.rest()));
  if (form == ReplayForm::bundled_parts) return verify_as_bundle(forged(in.rest()));
  const Result<DesyncReport> report = read_desync_report(compress(in.rest()));
  return report && report->mismatch.tick < Tick{2000} && diagnose(*report, replayed_sample().baked);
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
  add(ReplayForm::file, witnessed_file());
  for (const Mode mode : {Mode::survival, Mode::coop}) {
    const Bytes file = play_sample(replayed_sample(), mode).replay;
    add(ReplayForm::file, file);
    add(ReplayForm::parts, parts_of(file));
    add(ReplayForm::bundled_parts, parts_of(file));
    add(ReplayForm::desync_report, desync_report_of(*read_replay(file)));
  }
  return seeds;
}

}  // namespace

std::vector<FuzzTarget> replay_targets() {
  return {{"replay", InputShape::bytes, read_any_replay, replay_seeds}};
}

}  // namespace tutti
