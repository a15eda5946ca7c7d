#include <gmock/gmock.h>

#include "server/store/level_archive.hpp"
#include "shared/core/files.hpp"
#include "shared/level_io/packed.hpp"
#include "shared/levels/builtin.hpp"
#include "shared/replay/replay_reader.hpp"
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
