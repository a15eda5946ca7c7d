#include "shared/system/command_line.hpp"

#include <gmock/gmock.h>

namespace tutti {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Arguments : public testing::Test {
 protected:
  Arguments() {
    line.root().action([] { return ExitStatus::failed; });
    play.option("level", "LEVEL", level, "");
    play.option("--trust", "KEY", keys, "");
    play.option("--lives", {0, 16}, lives, "");
    play.option("--time", seconds, "");
    play.flag("--zen", zen, "");
    play.exclude("--zen", "--lives");
    play.action([] { return ExitStatus::fine; });
  }

  int run(std::vector<const char*> words) {
    words.insert(words.begin(), "program");
    testing::internal::CaptureStderr();
    const int status = line.run(static_cast<int>(words.size()), words.data());
    said = testing::internal::GetCapturedStderr();
    return status;
  }

  CommandLine line{"program", ""};
  Command play = line.root().subcommand("play", "");
  std::string level;
  std::vector<std::string> keys;
  int lives = 3;
  std::optional<double> seconds;
  bool zen = false;
  std::string said;
};

TEST_F(Arguments, RunTheInnermostCommandThatWasNamed) { EXPECT_EQ(run({"play", "a"}), 0); }

TEST_F(Arguments, RunTheRootWhenNoCommandWasNamed) { EXPECT_EQ(run({}), 1); }

TEST_F(Arguments, ARepeatedOptionLeavesThePositionalAlone) {
  ASSERT_EQ(run({"play", "--trust", "a", "--trust", "b", "overture"}), 0);
  EXPECT_THAT(keys, ElementsAre("a", "b"));
  EXPECT_EQ(level, "overture");
}

TEST_F(Arguments, ALeadingZeroDoesNotMeanOctal) {
  ASSERT_EQ(run({"play", "a", "--lives", "010"}), 0);
  EXPECT_EQ(lives, 10);
}

TEST_F(Arguments, AWholeNumberMustBeOneAndInItsRange) {
  for (const char* value : {"17", "-1", "1.5", "3x", "99999999999999999999"}) {
    EXPECT_EQ(run({"play", "a", "--lives", value}), 2) << value;
    EXPECT_THAT(said, HasSubstr("--lives takes a whole number from 0 to 16"));
  }
}

TEST_F(Arguments, ANumberMustBeFinite) {
  for (const char* value : {"nan", "inf", "1e999", "soon"}) {
    EXPECT_EQ(run({"play", "a", "--time", value}), 2) << value;
  }
}

TEST_F(Arguments, AMissingPositionalOrAClashIsWrongUsage) {
  EXPECT_EQ(run({"play"}), 2);
  EXPECT_EQ(run({"play", "a", "--zen", "--lives", "2"}), 2);
}

TEST_F(Arguments, AnExceptionBecomesAMessageAndAFailure) {
  play.action([]() -> ExitStatus { throw std::runtime_error("out of luck"); });
  EXPECT_EQ(run({"play", "a"}), 1);
  EXPECT_EQ(said, "error: out of luck\n");
}

TEST_F(Arguments, AnUnreadablePathExitsLikeWrongUsage) {
  play.action([] { return report({"no such file", ErrorKind::unreadable}); });
  EXPECT_EQ(run({"play", "a"}), 2);
}

}  // namespace
}  // namespace tutti
