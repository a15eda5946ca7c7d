#include <fstream>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "server/records/level_archive.hpp"
#include "shared/builtin/builtin.hpp"
#include "shared/packed/packed.hpp"
#include "shared/replay/replay_reader.hpp"
#include "shared/system/files.hpp"
#include "tests/support/process.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

class VerifyCommand : public testing::Test {
 protected:
  void SetUp() override {
    played = run_program("tuttictl",
                         {"simulate", level, "--bots", "2", "--save-replay", replay, "--json"});
    ASSERT_EQ(played.status, 0) << played.err;
  }

  static Finished verify(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "verify");
    return run_program("tuttictl", arguments);
  }

  [[nodiscard]] Bytes replay_bytes() const { return *read_file(replay, kMaxReplayBytes); }

  ScratchFolder folder;
  std::string level = folder.write(
      "level.json", R"({"tutti": 1, "length": 400, "objects": [{"collider": "circle"}]})");
  std::string replay = folder.path() / "data/replays/a.tuttireplay";
  Finished played;
};

TEST_F(VerifyCommand, GivesTheResultOfSimulateWithItsVerdict) {
  const Finished run = verify({replay, "--level", level, "--json"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, testing::StartsWith(R"({"file":")" + replay +
                                           R"(","verdict":"consistent","reason":)"));
  EXPECT_THAT(run.out, HasSubstr(R"("first_bad_tick":null,"flags":[])"));
  EXPECT_THAT(run.out, testing::EndsWith(played.out.substr(1)));
}

TEST_F(VerifyCommand, FindsTheLevelInTheDataFolderThatTheReplayLiesIn) {
  const std::string edited = folder.write("edited.json", R"({"tutti": 1, "length": 400})");
  const Finished without = verify({replay, "--level", edited});
  EXPECT_EQ(without.status, 1);
  EXPECT_THAT(without.out, HasSubstr("missing-level"));

  const LoadedLevel loaded = *load_level(level);
  ASSERT_TRUE(archive_level(folder.path() / "data", loaded.id, pack_level(*loaded.level, {})));
  EXPECT_EQ(verify({replay, "--level", edited}).status, 0);
  const std::string elsewhere = folder.write("b.tuttireplay", text_of(replay_bytes()));
  EXPECT_EQ(verify({elsewhere}).status, 1);
  EXPECT_EQ(verify({elsewhere, "--data", folder.path() / "data"}).status, 0);
}

TEST_F(VerifyCommand, FindsABuiltInLevel) {
  const std::string name = builtin_level_names().front();
  ASSERT_EQ(run_program("tuttictl", {"simulate", name, "--bots", "1", "--style", "idle",
                                     "--save-replay", replay})
                .status,
            0);
  EXPECT_THAT(verify({replay}).out, HasSubstr(": consistent: "));
}

TEST_F(VerifyCommand, WithTrustOnlyAWitnessedReplayPasses) {
  const KeyPair server = KeyPair::generate();
  const std::vector<std::string> trusting{replay, "--level", level, "--trust",
                                          server.public_key().hex()};
  EXPECT_EQ(verify(trusting).status, 1);

  const Bytes file = replay_bytes();
  const std::vector<Chunk> chunks = *split_chunks(file);
  ChunkWriter writer;
  for (const Chunk& chunk : std::span{chunks}.first(chunks.size() - 1))
    writer.add(chunk.kind, chunk.payload);
  writer.close(&server);
  ASSERT_TRUE(write_file(replay, writer.take_bytes()));
  const Finished run = verify(trusting);
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, HasSubstr(": witnessed: "));
}

TEST_F(VerifyCommand, JudgesEachReplayOfAFolderInOrder) {
  const Bytes file = replay_bytes();
  folder.write("data/replays/b.tuttireplay", text_of(file).substr(0, file.size() - 1));
  folder.write("data/replays/c\xff.tuttireplay", "junk");
  folder.write("data/replays/notes.txt", "not a replay");
  const Finished run = verify({folder.path() / "data", "--level", level, "--jobs", "3", "--json"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out,
              testing::MatchesRegex(
                  "[^\n]*consistent[^\n]*\n[^\n]*incomplete[^\n]*\n[^\n]*malformed[^\n]*\n"));
}

TEST_F(VerifyCommand, ThousandsOfFilesKeepTheirOrderAndAreSummedUp) {
  const std::string content{text_of(replay_bytes())};
  for (int number = 1000; number < 3000; ++number) {
    std::ofstream{folder.path() / fmt::format("data/replays/{}.tuttireplay", number)}
        << (number % 100 == 0 ? content.substr(0, content.size() - 1) : content);
  }
  const Finished run = verify({folder.path(), "--level", level, "--jobs", "8"});
  EXPECT_EQ(run.err, "2001 replays: 20 incomplete, 1981 consistent, 0 flagged\n");
  std::istringstream lines{run.out};
  std::string line;
  for (int number = 1000; number < 3000; ++number) {
    std::getline(lines, line);
    ASSERT_THAT(line, HasSubstr(fmt::format("/{}.tuttireplay: {}", number,
                                            number % 100 == 0 ? "incomplete" : "consistent")));
  }
}

TEST_F(VerifyCommand, FlagsACopyInAnotherFileAndStillPasses) {
  std::string script;
  for (int tick = 0; tick < 400; tick += 3 + tick * tick % 7) {
    script += fmt::format(R"({{"tick": {}, "move": [{}, {}]}},)", tick, tick % 3 - 1, tick % 5 - 2);
  }
  script.back() = ']';
  ASSERT_EQ(run_program("tuttictl", {"simulate", level, "--lives", "0", "--save-replay", replay,
                                     "--inputs", folder.write("script.json", "[" + script)})
                .status,
            0);
  const Bytes original = replay_bytes();
  MatchHeader header = read_replay(original)->header;
  header.players[0] = {.name = "Eve"};  // A script counts as a bot, which is never flagged.
  const std::vector<Chunk> chunks = *split_chunks(original);
  ChunkWriter thief;
  thief.add(ChunkKind::header, encode_header(header));
  for (const Chunk& chunk : std::span{chunks}.subspan(1)) thief.add(chunk.kind, chunk.payload);
  const std::string copy = folder.write("copy.tuttireplay", text_of(thief.take_bytes()));

  const Finished run = verify({replay, copy, "--level", level, "--json"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, HasSubstr(R"("flags":[{"kind":"near-copy","slot":0,"player":"Eve",)"
                                 R"("figure":1.0,"threshold":0.7,"message":"100% )"));
  EXPECT_THAT(verify({replay, copy, "--level", level}).out,
              HasSubstr("; flag near-copy for 'Eve' (slot 0): 100% of the input changes match "
                        "those of 'script' in " +
                        replay + "\n"));
  EXPECT_THAT(verify({replay, copy, "--level", level, "--no-flags"}).out,
              testing::Not(HasSubstr("near-copy")));
}

TEST_F(VerifyCommand, NeverFlagsDeclaredBots) {
  const std::string name = builtin_level_names().front();
  ASSERT_EQ(run_program("tuttictl", {"simulate", name, "--bots", "1", "--style", "dodge",
                                     "--save-replay", replay})
                .status,
            0);
  const Bytes original = replay_bytes();
  const auto copy_by = [&](const PlayerInfo& player) {
    MatchHeader header = read_replay(original)->header;
    header.players = {player};
    const std::vector<Chunk> chunks = *split_chunks(original);
    ChunkWriter writer;
    writer.add(ChunkKind::header, encode_header(header));
    for (const Chunk& chunk : std::span{chunks}.subspan(1)) writer.add(chunk.kind, chunk.payload);
    return folder.write("copy.tuttireplay", text_of(writer.take_bytes())).string();
  };
  EXPECT_THAT(verify({replay, copy_by({"Eve"})}).out,
              testing::AllOf(HasSubstr("near-copy"), HasSubstr("precise-dodging")));
  EXPECT_EQ(verify({replay, copy_by({"bot2", {}, true})}).err,
            "2 replays: 2 consistent, 0 flagged\n");
  EXPECT_THAT(run_program("tuttictl", {"inspect", replay, "--json"}).out,
              HasSubstr(R"("flags":[])"));
}

TEST_F(VerifyCommand, APackedReplayNeedsNoOtherFile) {
  const ScratchFolder elsewhere;
  const std::string bundle = elsewhere.path() / "b.tuttireplay";
  const Finished without = run_program("tuttictl", {"pack", replay, "--out", bundle});
  EXPECT_EQ(without.status, 1);
  EXPECT_THAT(without.err, HasSubstr("give --level or --data"));
  EXPECT_EQ(run_program("tuttictl", {"pack", level, "--out", bundle}).status, 1);
  EXPECT_FALSE(std::filesystem::exists(bundle));

  ASSERT_EQ(run_program("tuttictl", {"pack", replay, "--level", level, "--out", bundle}).status, 0);
  EXPECT_EQ(run_program("tuttictl", {"pack", bundle, "--no-media", "--out", bundle}).status, 0);
  EXPECT_THAT(verify({bundle, "--json"}).out, testing::EndsWith(played.out.substr(1)));
  EXPECT_EQ(run_program("tuttictl", {"inspect", bundle}).status, 0);
}

TEST_F(VerifyCommand, InspectShowsTheHeaderAndEachHit) {
  const std::string walled = folder.write("walled.json", R"({"tutti": 1, "length": 200, "objects": [
      {"id": "wall\u001b", "start": 90, "duration": 70, "collider": "square", "size": [99, 99]}]})");
  ASSERT_EQ(run_program("tuttictl", {"simulate", walled, "--bots", "1", "--style", "idle", "--seed",
                                     "7", "--save-replay", replay})
                .status,
            0);
  const Finished run = run_program("tuttictl", {"inspect", replay, "--level", walled});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, HasSubstr("seed     7 (chosen)\n"));
  EXPECT_THAT(run.out, HasSubstr("     89      1.50 s     0  wall\uFFFD\n    150      2.52 s"));
  const std::string line =
      run_program("tuttictl", {"inspect", replay, "--level", walled, "--json"}).out;
  EXPECT_THAT(line, HasSubstr(R"("seed":7,"seed_source":"chosen")"));
  EXPECT_THAT(
      line, HasSubstr(R"("hits":[{"tick":89,"time":1.5,"slot":0,"player":"bot1","hazard":"wall)"));

  const Finished without_level = run_program("tuttictl", {"inspect", replay});
  EXPECT_EQ(without_level.status, 1);
  EXPECT_THAT(without_level.out, testing::AllOf(HasSubstr("missing-level"), HasSubstr("bot1")));
  EXPECT_THAT(run_program("tuttictl", {"inspect", walled, "--json"}).out,
              HasSubstr(R"("header":null,"hits":[])"));
}

TEST_F(VerifyCommand, WrongUsageOrAnUnreadablePathExitsWith2) {
  const ScratchFolder empty;
  EXPECT_EQ(verify({}).status, 2);
  EXPECT_EQ(verify({replay, "--trust", "abc"}).status, 2);
  EXPECT_EQ(verify({replay, "--data", empty.path() / "absent"}).status, 2);
  EXPECT_EQ(verify({empty.path()}).status, 2);
  const Finished run = verify({empty.path() / "absent", replay, "--level", level});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.out, HasSubstr("consistent"));
}

}  // namespace
}  // namespace tutti
