#include "shared/replay/verify.hpp"

#include <gmock/gmock.h>

#include "shared/core/compress.hpp"
#include "shared/replay/log_codec.hpp"
#include "shared/replay/offline_match.hpp"
#include "shared/replay/replay_reader.hpp"
#include "shared/replay/report_json.hpp"
#include "tests/shared/replay/other_versions.hpp"
#include "tests/shared/sim/small_match.hpp"

namespace tutti {
namespace {

const KeyPair& server_key() {
  static const KeyPair key{SecretKey{{1}}};
  return key;
}

Result<std::shared_ptr<const BakedLevel>> find_sweep(const LevelId& /*id*/) {
  static const auto baked = bake_fields(R"("length": 650, "checkpoints": [{"frame": 300}],
      "objects": [{"collider": "square", "size": [1, 4],
                   "position": [{"frame": 0, "value": [-9, 0]}, {"frame": 650, "value": {"rect": [[5, -2], [9, 2]]}}]}])");
  return baked;
}

Result<std::shared_ptr<const BakedLevel>> find_nothing(const LevelId& /*id*/) {
  return Error{"no such level"};
}

Verification verify_trusting_server(ByteView file, const LevelFinder& find = find_sweep) {
  return verify_replay(file, find, std::array{server_key().public_key()});
}

// A match as its server saw it. A test changes it and writes it with valid checksums.
struct Recording {
  MatchHeader header;
  std::vector<TickEntries> ticks;
  MatchResult result;

  [[nodiscard]] Bytes file(const KeyPair* signer = &server_key()) const {
    ReplayWriter writer{header};
    for (const TickEntries& entries : ticks) writer.add(entries);
    writer.finish(result, signer);
    return writer.take_bytes();
  }
};

Recording record_coop(std::uint32_t seed = 5) {
  Recording recording{{.options = {Mode::coop, 16, 100, {seed}}, .players = {{"Ada"}, {"Bo"}}}};
  Playback playback{recording.header, *find_sweep({})};
  const std::vector<LogRecord> records{InputChange{{30}, {0}, Input::moving({1, 1}, true)},
                                       InputChange{{100}, {0}, Input::pointing({-0.3F, 0.1F})},
                                       InputChange{{130}, {1}, Input::moving({-1, 0}), true},
                                       InputChange{{145}, {1}, {}},
                                       RosterRecord{{200}, {RosterChange::join, {2}}, {"Cy"}},
                                       InputChange{{200}, {2}, Input::moving({0, 1})}};
  for (const LogRecord& record : records) EXPECT_TRUE(playback.add(record));
  while (!playback.match().finished) recording.ticks.push_back(playback.step());
  recording.result = result_of(playback.match(), playback.timeline().baked().level());
  return recording;
}

// An unsigned file with valid checksums around any packed log.
Bytes file_with_log(const Recording& recording, ByteView packed_log) {
  ChunkWriter chunks;
  chunks.add(ChunkKind::header, encode_header(recording.header));
  chunks.add(ChunkKind::log, packed_log);
  chunks.add(ChunkKind::result, encode_result(recording.result));
  chunks.close(nullptr);
  return chunks.take_bytes();
}

Bytes plain_log(const Recording& recording, const std::vector<LogRecord>& more = {}) {
  const Replay replay = *read_replay(recording.file());
  LogReader reader{replay.packed_log};
  LogEncoder encoder;
  Bytes log;
  while (const std::optional<LogRecord> record = *reader.next()) encoder.encode(*record, log);
  for (const LogRecord& record : more) encoder.encode(record, log);
  encoder.flush(log);
  return log;
}

MATCHER_P2(is_judged, verdict, reason, "") {
  *result_listener << verdict_name(arg.verdict) << ": " << arg.reason;
  return arg.verdict == verdict && arg.reason.find(reason) != std::string::npos;
}

TEST(Verify, OnlyATrustedSignatureIsWitnessed) {
  const Recording recording = record_coop();
  const KeyPair stranger{SecretKey{{2}}};
  const Verification found = verify_trusting_server(recording.file());
  EXPECT_THAT(found, is_judged(Verdict::witnessed, server_key().public_key().hex()));
  EXPECT_EQ(found.result, recording.result);
  EXPECT_EQ(found.players.at(2).name, "Cy");
  EXPECT_THAT(found.filled_ticks, testing::ElementsAre(0, 15, 0));
  EXPECT_THAT(verify_trusting_server(recording.file(&stranger)),
              is_judged(Verdict::consistent, "not trusted"));
  EXPECT_THAT(verify_trusting_server(recording.file(nullptr)),
              is_judged(Verdict::consistent, "nobody"));
  EXPECT_EQ(verify_replay(recording.file(), find_sweep).verdict, Verdict::consistent);
}

TEST(Verify, OneChangedInputIsAMismatchAtTheNextHash) {
  Recording recording = record_coop();
  recording.ticks[130].changes.at(0).input = Input::moving({1, 0});
  const Verification found = verify_trusting_server(recording.file());
  EXPECT_THAT(found, is_judged(Verdict::mismatch, "state hash"));
  EXPECT_EQ(found.first_bad_tick, Tick{179});
}

TEST(Verify, AnotherSeedIsAMismatchOfTheScene) {
  Recording recording = record_coop();
  recording.header.options.seed = {6};
  EXPECT_THAT(verify_trusting_server(recording.file()),
              is_judged(Verdict::mismatch, "scene hash differs at tick 59"));
}

TEST(Verify, MissingHashesAreAMismatch) {
  for (const int tick : {119, 649}) {
    Recording recording = record_coop();
    recording.ticks.at(tick).hashes.reset();
    const Verification found = verify_trusting_server(recording.file());
    EXPECT_THAT(found, is_judged(Verdict::mismatch, "missing"));
    EXPECT_EQ(found.first_bad_tick, Tick{tick});
  }
}

TEST(Verify, AFlatteringResultIsAMismatchAndIsNotReported) {
  Recording recording = record_coop();
  const MatchResult honest = recording.result;
  ASSERT_GT(honest.standings[0].hits, 0);
  recording.result.standings[0].hits = 0;
  const Verification found = verify_trusting_server(recording.file());
  EXPECT_THAT(found, is_judged(Verdict::mismatch, "stored result"));
  EXPECT_EQ(found.result, honest);
}

TEST(Verify, TheLogMustEndWhereTheMatchDoes) {
  Recording recording = record_coop();
  recording.ticks.push_back({{650}});
  EXPECT_THAT(verify_trusting_server(recording.file()),
              is_judged(Verdict::mismatch, "after 650 ticks"));
  recording.ticks.resize(600);
  EXPECT_THAT(verify_trusting_server(recording.file()),
              is_judged(Verdict::mismatch, "does not finish"));
}

TEST(Verify, NothingHidesAfterTheLogOrTheFile) {
  const Recording recording = record_coop();
  const auto verdict_of_log = [&](const Bytes& packed) {
    return verify_trusting_server(file_with_log(recording, packed));
  };
  Bytes log = plain_log(recording);
  Bytes packed = compress(log);
  ASSERT_EQ(verdict_of_log(packed).verdict, Verdict::consistent);
  packed.push_back(0);
  log.push_back(0);
  Bytes file = recording.file();
  file.push_back(0);
  EXPECT_THAT(verdict_of_log(packed), is_judged(Verdict::malformed, "bytes follow"));
  EXPECT_THAT(verdict_of_log(compress(log)), is_judged(Verdict::malformed, "last seal"));
  EXPECT_THAT(verdict_of_log(compress(plain_log(recording, {InputChange{{650}}}))),
              is_judged(Verdict::malformed, "last seal"));
  EXPECT_THAT(verify_trusting_server(file), is_judged(Verdict::malformed, "goes on"));
}

TEST(Verify, ALogThatUnpacksWithoutEndIsRefused) {
  // A zstd frame of blocks that each repeat one zero 131,072 times. Three zeros are an input.
  Bytes rewritten_inputs{0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x38};
  for (int block = 0; block < 10'000; ++block) append(rewritten_inputs, Bytes{0x02, 0x00, 0x10, 0});
  EXPECT_THAT(verify_trusting_server(file_with_log(record_coop(), rewritten_inputs)),
              is_judged(Verdict::malformed, "rewritten"));

  Bytes empty_seals;
  LogEncoder{}.encode(Seal{}, empty_seals);
  while (empty_seals.size() < std::size_t{2} << 20) append(empty_seals, Bytes{empty_seals});
  EXPECT_THAT(verify_trusting_server(file_with_log(record_coop(), compress(empty_seals))),
              is_judged(Verdict::malformed, "unpacks to more than"));
}

TEST(Verify, EverySingleByteChangeIsMalformed) {
  Bytes file = record_coop().file();
  for (std::uint8_t& byte : file) {
    const std::uint8_t genuine = byte;
    while (++byte != genuine) {
      ASSERT_EQ(verify_replay(file, find_sweep).verdict, Verdict::malformed) << &byte - file.data();
    }
  }
}

// Checksums stop accidents only: a forger computes them again.
TEST(Verify, NoChangedByteIsWitnessedWithItsChecksumsMended) {
  Bytes file = record_coop().file();
  const std::vector<Chunk> chunks = *split_chunks(file);
  const auto mended = [&] {
    ChunkWriter forger{kNewestReplayFormat};
    for (const Chunk& chunk : chunks) forger.add(chunk.kind, chunk.payload);
    return verify_trusting_server(forger.take_bytes()).verdict;
  };
  ASSERT_EQ(mended(), Verdict::witnessed);
  for (const Chunk& chunk : chunks) {
    for (const std::uint8_t& stored : chunk.payload) {
      const std::ptrdiff_t at = &stored - file.data();
      for (const int flip : {0x01, 0x80}) {
        file[at] ^= static_cast<std::uint8_t>(flip);
        ASSERT_LE(mended(), Verdict::bad_signature) << at;
        file[at] ^= static_cast<std::uint8_t>(flip);
      }
    }
  }
}

TEST(Verify, TooManyBytesTicksOrPlayersAreRefusedUnplayed) {
  const auto judged = [](ByteView file) { return verify_trusting_server(file, find_nothing); };
  const auto untouched = std::make_unique_for_overwrite<std::uint8_t[]>(kMaxReplayBytes + 1);
  EXPECT_THAT(judged({untouched.get(), kMaxReplayBytes + 1}),
              is_judged(Verdict::malformed, "256 MiB"));

  Recording recording = record_coop();
  const auto sealed_up_to = [&](Tick end) {
    Bytes log;
    LogEncoder encoder;
    for (Tick tick; tick < end;) {
      tick = std::min(tick + kMaxRecordLead, end);
      encoder.encode(Seal{tick}, log);
    }
    return judged(file_with_log(recording, compress(log)));
  };
  EXPECT_EQ(sealed_up_to(kMaxMatchTicks).verdict, Verdict::missing_level);
  EXPECT_THAT(sealed_up_to(kMaxMatchTicks + TickCount{1}), is_judged(Verdict::malformed, "tick"));

  recording.header.players.resize(kMaxPlayers);
  EXPECT_EQ(sealed_up_to({1}).verdict, Verdict::missing_level);
  recording.header.players.emplace_back();
  EXPECT_THAT(sealed_up_to({1}), is_judged(Verdict::malformed, "players"));
}

TEST(Verify, EveryTruncationAfterTheHeaderIsIncompleteAndKeepsItsWholeChunks) {
  const Recording recording = record_coop();
  const Bytes file = recording.file();
  const std::size_t header_end = ReplayWriter{recording.header}.take_bytes().size();
  std::vector<int> ticks;
  for (std::size_t size = 0; size < file.size(); ++size) {
    const Verification found = verify_trusting_server(ByteView{file}.first(size));
    ASSERT_EQ(found.verdict, size < header_end ? Verdict::malformed : Verdict::incomplete) << size;
    if (found.result && (ticks.empty() || ticks.back() != found.result->ticks.index)) {
      ticks.push_back(found.result->ticks.index);
    }
  }
  EXPECT_THAT(ticks, testing::ElementsAre(0, 300, 600, 650));
}

TEST(Verify, ASignatureMovedToOtherContentIsBad) {
  Recording recording = record_coop();
  const Bytes genuine = recording.file();
  recording.header.players[0].name = "Eve";
  const Bytes renamed = recording.file();
  std::vector<Chunk> chunks = *split_chunks(renamed);
  chunks.back() = split_chunks(genuine)->back();
  ChunkWriter forger;
  for (const Chunk& chunk : chunks) forger.add(chunk.kind, chunk.payload);
  const Verification found = verify_trusting_server(forger.take_bytes(), find_nothing);
  EXPECT_EQ(found.verdict, Verdict::bad_signature);
  EXPECT_FALSE(found.signer);
}

TEST(Verify, ANewerFormatOrNewerRulesAreUnsupported) {
  EXPECT_THAT(
      verify_trusting_server(ChunkWriter{kNewestReplayFormat + 1}.take_bytes()),
      is_judged(Verdict::unsupported, "format version " + std::to_string(kNewestReplayFormat + 1)));
  Bytes file = replay_stating(record_coop().file(), {.rules = kRulesVersion + 1}, server_key());
  EXPECT_THAT(verify_trusting_server(file), is_judged(Verdict::unsupported, "rules version"));
  file.back() ^= 1;
  EXPECT_EQ(verify_trusting_server(file).verdict, Verdict::malformed);
}

TEST(Verify, AReplayStatesTheSecondFormatAndEveryFormatUpToOursIsRead) {
  const Bytes file = record_coop().file();
  const auto stating = [&](std::uint32_t format) {
    return replay_stating(file, {.format = format}, server_key());
  };
  EXPECT_EQ(file, stating(2));
  for (std::uint32_t format = 1; format <= kNewestReplayFormat; ++format) {
    EXPECT_EQ(verify_trusting_server(stating(format)).verdict, Verdict::witnessed);
  }
  EXPECT_EQ(verify_trusting_server(stating(0)).verdict, Verdict::malformed);
}

TEST(Verify, APrivateReplayStatesAFormatThatTheFirstReleaseRefuses) {
  Recording recording = record_coop();
  recording.header.ranking.is_private = true;
  const Bytes file = recording.file();
  EXPECT_EQ(file, replay_stating(file, {.format = 2}, server_key()));
  EXPECT_EQ(verify_trusting_server(file).verdict, Verdict::witnessed);
}

TEST(Verify, TheFirstVerdictThatAppliesIsGiven) {
  Recording recording = record_coop();
  recording.ticks[59].hashes.reset();
  Bytes cut = recording.file();
  cut.pop_back();
  EXPECT_EQ(verify_trusting_server(cut).verdict, Verdict::mismatch);
  EXPECT_THAT(verify_trusting_server(cut, find_nothing),
              is_judged(Verdict::missing_level, "no such level"));
  recording.ticks[400].changes = {{{400}, {9}}};
  EXPECT_THAT(verify_trusting_server(recording.file(), find_nothing),
              is_judged(Verdict::malformed, "no player"));
}

TEST(Verify, AResultDoesNotDependOnTheReplayBefore) {
  const Recording a = record_coop(5);
  const Recording b = record_coop(6);
  ASSERT_NE(a.result, b.result);
  std::vector<std::string> reports;
  for (const Recording* recording : {&a, &b, &a}) {
    const Verification found = verify_trusting_server(recording->file());
    EXPECT_EQ(found.verdict, Verdict::witnessed);
    EXPECT_EQ(found.result, recording->result);
    reports.push_back(
        inspection_json(verify_replay(recording->file(), find_sweep, {}, {.hits = true}), "file"));
  }
  EXPECT_EQ(reports[0], reports[2]);
}

LevelFinder always_finding(const Result<std::shared_ptr<const BakedLevel>>& found) {
  return [found](const LevelId& /*id*/) { return found; };
}

OfflineMatch offline_with(const std::shared_ptr<const BakedLevel>& baked, Mode mode, int players,
                          BotStyle style) {
  MatchHeader header{.options = {.mode = mode, .seed = {1}}};
  std::vector<std::unique_ptr<Bot>> bots;
  for (int slot = 0; slot < players; ++slot) {
    header.players.push_back(
        {"player " + std::to_string(slot), {sha256(bytes_of(std::to_string(slot))).bytes}});
    bots.push_back(make_bot(style, slot));
  }
  return {header, baked, std::move(bots), default_time_limit(baked->level(), header.options)};
}

TEST(ReplayFile, ThreeMinutesTakeAtMost8kBPlus4kBForEachKeyboardPlayer) {
  const auto baked = bake_fields(R"("length": 10800, "objects": [
      {"rotation": [{"frame": 0, "value": 0}, {"frame": 10800, "value": 9}]}])");
  for (const int players : {1, 8, 256}) {
    OfflineMatch offline = offline_with(baked, Mode::survival, players, BotStyle::wander);
    while (!offline.match().finished) offline.step();
    const Bytes file = offline.take_replay();
    EXPECT_LE(file.size(), 8000 + 4000 * players);
    EXPECT_EQ(verify_replay(file, always_finding(baked)).verdict, Verdict::consistent);
    RecordProperty("bytes_of_" + std::to_string(players), static_cast<int>(file.size()));
  }
}

TEST(OfflineMatch, HopelessCoopEndsAtItsTimeLimitAndVerifies) {
  const auto baked =
      bake_fields(R"("length": 600, "objects": [{"collider": "square", "size": [99, 99]}])");
  OfflineMatch offline = offline_with(baked, Mode::coop, 2, BotStyle::idle);
  while (!offline.match().finished) offline.step();
  EXPECT_TRUE(offline.ran_out_of_time());
  EXPECT_EQ(offline.result().ticks, Tick{5 * 600 + 3600});
  EXPECT_EQ(verify_replay(offline.take_replay(), always_finding(baked)).result, offline.result());
}

}  // namespace
}  // namespace tutti
