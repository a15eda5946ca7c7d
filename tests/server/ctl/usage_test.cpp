#include <gmock/gmock.h>

#include "tests/support/process.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

TEST(Usage, HelpShowsExamples) {
  const Finished run = run_program("tuttictl", {"--help"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, HasSubstr("Examples:"));
}

TEST(Usage, VersionNamesTheRules) {
  EXPECT_THAT(run_program("tuttictl", {"--version"}).out, HasSubstr("(rules 2)"));
}

TEST(Usage, NoCommandOrAnUnknownOneIsWrongUsage) {
  EXPECT_EQ(run_program("tuttictl", {}).status, 2);
  const Finished run = run_program("tuttictl", {"juggle"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("juggle"));
}

}  // namespace
}  // namespace tutti
