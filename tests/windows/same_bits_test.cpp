#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tests/windows/under_wine.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

const std::array kBuiltInLevels{"overture", "undertow", "overdrive", "lanterns", "maestro"};

TEST_F(UnderWine, TheTestsOfSharedAndProtocolPass) {
  // Wine drops the source address of a datagram, and lets an exclusive port block all addresses.
  const std::string beyond_wine =
      "--gtest_filter=-*AnswersFromTheAddress*:Connection.GetsPastARefusingAndASilentAddress";
  const auto programs = list_folder(source_path("build-windows/tutti/tests/bin"));
  ASSERT_GE(programs.size(), 19U);
  for (const auto& program : programs) {
    const Finished run = windows.run({program.path, "--gtest_brief=1", beyond_wine});
    EXPECT_EQ(run.status, 0) << program.path << run.out << run.err;
  }
}

TEST_F(UnderWine, TheSelfTestPassesOnTheSameInstructionSets) {
  const Finished run = windows.tuttictl({"selftest"});
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.out, run_program("tuttictl", {"selftest"}).out);
}

TEST_F(UnderWine, EachSystemVerifiesTheOthersReplays) {
  for (const char* level : kBuiltInLevels) {
    const auto match = [&](const std::string& file) {
      return std::vector<std::string>{"simulate", level,    "--bots",        "3", "--seed", "7",
                                      "--mode",   "rescue", "--save-replay", file};
    };
    const std::string ours = scratch.path() / "ours.tuttireplay";
    const std::string theirs = scratch.path() / "それ ら.tuttireplay";
    ASSERT_EQ(run_program("tuttictl", match(ours)).status, 0);
    ASSERT_EQ(windows.tuttictl(match(theirs)).status, 0);

    const Finished there = windows.tuttictl({"verify", "--json", ours});
    const Finished here = run_program("tuttictl", {"verify", "--json", theirs});
    for (const Finished& run : {there, here})
      ASSERT_EQ(run.status, 0) << level << run.out << run.err;
    EXPECT_EQ(nlohmann::json::parse(there.out).at("players"),
              nlohmann::json::parse(here.out).at("players"));
  }
}

TEST_F(UnderWine, ALevelWithASongOfEachFormatHasOneIdInItsFolderAndExported) {
  const auto id_in = [](const Finished& run) {
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.out, HasSubstr(" 0 warnings")) << run.err;
    return run.out.substr(run.out.find("id: "), 68);
  };
  for (const std::string format : {"ogg", "flac", "wav", "mp3"}) {
    const std::string song = "песня 1." + format;
    const std::filesystem::path level =
        scratch
            .write(
                "μου " + format + "/level.json",
                fmt::format("{{\"tutti\": 1,\r\n\"length\": 120, \"music\": {{\"file\": \"{}\"}}}}",
                            song))
            .parent_path();
    ASSERT_EQ(Process({"ffmpeg", "-f", "lavfi", "-i", "sine=duration=2", level / song})
                  .await_exit()
                  .status,
              0);
    const std::string id = id_in(run_program("tuttictl", {"check", level}));
    EXPECT_EQ(id_in(windows.tuttictl({"check", level})), id);

    const std::string theirs = level.string() + " theirs.zip";
    const std::string ours = level.string() + " ours.zip";
    windows.tuttictl({"export", level, "--out", theirs});
    run_program("tuttictl", {"export", level, "--out", ours});
    EXPECT_EQ(id_in(run_program("tuttictl", {"check", theirs})), id);
    EXPECT_EQ(id_in(windows.tuttictl({"check", ours})), id);
  }
}

TEST_F(UnderWine, AShareOnTheNetworkIsNotTakenForAFolderOfTheDrive) {
  windows.share(scratch.path(), "nas/levels");
  EXPECT_EQ(windows.tuttictl({"new", R"(\\nas\levels\mine)"}).err, "");
  EXPECT_EQ(
      windows.tuttictl({"export", R"(\\nas\levels\mine)", "--out", R"(\\nas\levels\mine.zip)"}).err,
      "");
  EXPECT_EQ(run_program("tuttictl", {"check", scratch.path() / "mine.zip"}).status, 0);
  EXPECT_THAT(windows.tuttictl({"export", "overture", "--out", scratch.path() / "aux.zip"}).err,
              HasSubstr("for a device"));
}

TEST_F(UnderWine, TheFrozenDataFolderGivesTheSameAnswers) {
  const std::filesystem::path data = scratch.path() / "données";
  std::filesystem::copy(source_path("tests/compatibility/v1/data"), data,
                        std::filesystem::copy_options::recursive);
  for (const char* list : {"boards", "matches", "bans", "audit"}) {
    const Finished run = windows.tuttictl({list, "--data", data, "--json"});
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(run.out, run_program("tuttictl", {list, "--data", data, "--json"}).out);
  }
  EXPECT_EQ(windows.tuttictl({"verify", data / "replays"}).status, 0);
  const std::filesystem::path copy = scratch.path() / "copie";
  EXPECT_EQ(windows.tuttictl({"backup", "--data", data, copy}).err, "");
  EXPECT_EQ(run_program("tuttictl", {"matches", "--data", copy}).out,
            run_program("tuttictl", {"matches", "--data", data}).out);
}

}  // namespace
}  // namespace tutti
