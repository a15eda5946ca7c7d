#include "shared/timeline/visible_text.hpp"

#include <gmock/gmock.h>

namespace tutti {
namespace {

std::string filled_to(float share, FillDirection direction, const char* content = "abcdefgh") {
  return visible_text({.content = content}, {share, direction}, {});
}

std::string hidden_to(float share, AppearingMode mode, const std::string& content = "abcdefgh") {
  return visible_text({.content = content}, {}, {share, mode});
}

TEST(VisibleText, FillLeavesOutWhatIsNotYetWritten) {
  EXPECT_EQ(filled_to(0.5F, FillDirection::forward), "abcd");
  EXPECT_EQ(filled_to(0.5F, FillDirection::backward), "efgh");
  EXPECT_EQ(filled_to(0.5F, FillDirection::from_center), "cdef");
  EXPECT_EQ(filled_to(0.5F, FillDirection::to_center), "abgh");
  EXPECT_EQ(filled_to(0.2F, FillDirection::from_center, "abcde"), "c");
  EXPECT_EQ(filled_to(0.6F, FillDirection::to_center, "abcde"), "abe");
}

TEST(VisibleText, EveryDirectionRunsFromNothingToAll) {
  for (int number = 0; number < 4; ++number) {
    const auto direction = static_cast<FillDirection>(number);
    EXPECT_EQ(filled_to(0, direction), "");
    EXPECT_EQ(filled_to(1, direction, "abcde"), "abcde");
    EXPECT_EQ(filled_to(0.5F, direction, ""), "");
  }
}

TEST(VisibleText, ACountRoundsToTheNearest) {
  EXPECT_EQ(filled_to(0.18F, FillDirection::forward), "a");
  EXPECT_EQ(filled_to(0.19F, FillDirection::forward), "ab");
}

TEST(VisibleText, CharactersAreCountedAsAReaderDoes) {
  const std::string accented = "e\u0301";
  const std::string flag = "\U0001F1F8\U0001F1EA";
  const std::string four = accented + flag + "ab";
  EXPECT_EQ(filled_to(0.5F, FillDirection::forward, four.c_str()), accented + flag);
  EXPECT_EQ(hidden_to(0.5F, AppearingMode::backward, four), "XXab");
}

TEST(VisibleText, AHiddenCharacterKeepsItsPlace) {
  EXPECT_EQ(hidden_to(0.25F, AppearingMode::forward), "abcdefXX");
  EXPECT_EQ(hidden_to(0.25F, AppearingMode::backward), "XXcdefgh");
  EXPECT_EQ(hidden_to(1, AppearingMode::random, "a b\nc"), "XXX\nX");
}

TEST(VisibleText, TheScatterHidesItsShareAndOnlyGrows) {
  std::string before(100, 'a');
  for (int percent = 1; percent <= 100; ++percent) {
    const std::string now =
        hidden_to(static_cast<float>(percent) / 100, AppearingMode::random, std::string(100, 'a'));
    EXPECT_EQ(std::ranges::count(now, 'X'), percent);
    for (std::size_t i = 0; i < now.size(); ++i) EXPECT_TRUE(before[i] != 'X' || now[i] == 'X');
    if (percent == 50) {
      EXPECT_NEAR(static_cast<double>(std::ranges::count(now.substr(50), 'X')), 25, 10);
    }
    before = now;
  }
}

TEST(VisibleText, AMaskOfSeveralCharactersUsesThemAll) {
  const std::string masked = visible_text({.content = std::string(40, 'a'), .mask = "01"}, {}, {1});
  EXPECT_THAT(masked, testing::AllOf(testing::SizeIs(40), testing::Each(testing::AnyOf('0', '1'))));
  EXPECT_THAT(masked, testing::AllOf(testing::HasSubstr("0"), testing::HasSubstr("1")));
}

TEST(VisibleText, BothSharesAreOfTheWholeText) {
  EXPECT_EQ(visible_text({.content = "abcdefgh"}, {0.75F}, {0.5F, AppearingMode::forward}),
            "abcdXX");
}

}  // namespace
}  // namespace tutti
