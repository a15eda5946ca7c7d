#include <gmock/gmock.h>

#include "shared/sim/standings.hpp"
#include "tests/shared/sim/small_match.hpp"

namespace tutti {
namespace {

constexpr MatchOptions kRescue{.mode = Mode::rescue, .lives = 1};

// The first player falls at (0, 0) on tick 99, while the second waits at (3, 0).
SmallMatch with_a_ghost(MatchOptions options = kRescue, const std::string& checkpoints = "") {
  SmallMatch game{level_with(strike(99), checkpoints), options, 2};
  game.match.avatars[0].lives = 1;
  game.match.avatars[1].position = {3, 0};
  game.run_through(99);
  return game;
}

// The second player walks left from tick 100, so their body touches the ghost's on tick 109.
void walk_to_the_ghost(SmallMatch& game) {
  game.inputs[1] = Input::moving({-1, 0});
  game.run_through(108);
  ASSERT_FALSE(game.avatar().is_returning());
  game.run_through(109);
  ASSERT_TRUE(game.avatar().is_returning());
}

TEST(Rescue, AGhostSteersAtAQuarterOfTheWalkAndNeitherDashesNorIsHit) {
  SmallMatch game{level_with(strike(99) + strike(170, "-4")), kRescue, 2};
  game.match.avatars[1].position = {3, 3};
  game.run_through(99);
  ASSERT_TRUE(game.avatar().is_down());
  game.inputs[0] = Input::moving({-1, 0}, true);
  game.run_through(179);
  EXPECT_EQ(game.avatar().position, (Vec2{-80 * 0.25F / 4, 0}));
  EXPECT_EQ(game.avatar().hits, 1);
  EXPECT_EQ(game.avatar().dashes, 0);
  EXPECT_EQ(game.avatar().furthest, frames(100));
  game.run_through(400);
  EXPECT_NEAR(game.avatar().position.x, -8.64, 0.01) << "it stays in view";
}

TEST(Rescue, ATouchBringsItBackSixtyTicksLaterWithOneLifeWhereItIsThen) {
  SmallMatch game = with_a_ghost({.mode = Mode::rescue, .lives = 3});
  walk_to_the_ghost(game);
  game.inputs[0] = Input::moving({0, 1});
  game.run_through(168);
  EXPECT_TRUE(game.avatar().is_down());
  game.run_through(169);
  EXPECT_TRUE(game.avatar().is_alive());
  EXPECT_EQ(game.avatar().lives, 1);
  EXPECT_EQ(game.avatar().position, (Vec2{0, 60 * 0.25F / 4}));
}

TEST(Rescue, NothingOfItHappensInCoop) {
  SmallMatch game = with_a_ghost({.mode = Mode::coop, .lives = 1});
  game.inputs = {Input::moving({0, 1}), Input::moving({-1, 0})};
  game.run_through(300);
  EXPECT_TRUE(game.avatar().is_down());
  EXPECT_EQ(game.avatar().position, Vec2{});
}

TEST(Rescue, ABodyThatPassesJustAboveDoesNotTouch) {
  SmallMatch game = with_a_ghost();
  game.match.avatars[1].position.y = 0.51F;
  game.inputs[1] = Input::moving({-1, 0});
  game.run_through(300);
  EXPECT_TRUE(game.avatar().is_down());
}

TEST(Rescue, OneThatIsUnderWayHoldsOffAWipe) {
  SmallMatch game{level_with(strike(99) + strike(125, "-3")), kRescue, 2};
  game.match.avatars[1].position = {3, 0};
  game.run_through(99);
  walk_to_the_ghost(game);
  game.run_through(125);
  ASSERT_TRUE(game.avatar(1).is_down());
  game.run_through(300);
  EXPECT_EQ(game.match.playhead, frames(301));
  EXPECT_TRUE(game.avatar().is_alive());
}

TEST(Rescue, ACheckpointMeanwhileStillGivesAllLives) {
  SmallMatch game =
      with_a_ghost({.mode = Mode::rescue, .lives = 3}, R"({"frame": 130, "position": [5, 2]})");
  walk_to_the_ghost(game);
  game.run_through(188);
  EXPECT_EQ(game.avatar().lives, 1);
  game.run_through(189);
  EXPECT_EQ(game.avatar().lives, 3);
  EXPECT_EQ(game.avatar().position, Vec2{});
}

TEST(Rescue, SomeoneWhoLeavesIsNotBroughtBack) {
  SmallMatch game = with_a_ghost();
  walk_to_the_ghost(game);
  game.run_one({{RosterChange::leave, Slot{0}}});
  game.run_through(300);
  EXPECT_EQ(game.avatar().status, AvatarStatus::out);
}

TEST(Rules, OnlyRescueAndPracticeNeedTheSecondVersion) {
  EXPECT_EQ(rules_version_of({.mode = Mode::survival}), 1U);
  EXPECT_EQ(rules_version_of({.mode = Mode::coop}), 1U);
  EXPECT_EQ(rules_version_of({.mode = Mode::rescue}), 2U);
  EXPECT_EQ(rules_version_of({.practice_from = LevelTime{}}), 2U);
}

LevelTime playhead_after_the_wipe(SmallMatch& game) {
  while (game.match.rewind != Rewind::speeding && !game.match.finished) game.run_one();
  return game.match.playhead;
}

TEST(Practice, StartsThereIsUnrankedAndGoesBackNoFurtherEvenInSurvival) {
  const std::string checkpoints =
      R"({"frame": 60, "position": [5, 2]}, {"frame": 300, "position": [6, 0]})";
  SmallMatch game{level_with(strike(199), checkpoints), {.lives = 1, .practice_from = frames(120)}};
  EXPECT_EQ(game.match.playhead, frames(120));
  EXPECT_EQ(game.avatar().position, Vec2{});
  EXPECT_EQ(playhead_after_the_wipe(game), frames(120));
  EXPECT_TRUE(game.avatar().is_alive());
  EXPECT_EQ(standings(game.match, frames(600))[0].rank, 0);
}

TEST(Practice, FromACheckpointStartsAtItsPlaceAndALaterOneTakesOver) {
  const std::string checkpoints =
      R"({"frame": 60, "position": [5, 2]}, {"frame": 300, "position": [6, 0]})";
  SmallMatch game{
      level_with(R"({"collider": "square", "size": [30, 30], "start": 400, "duration": 1})",
                 checkpoints),
      {.lives = 1, .practice_from = frames(60)}};
  EXPECT_EQ(game.avatar().position, (Vec2{5, 2}));
  EXPECT_EQ(playhead_after_the_wipe(game), frames(300));
  EXPECT_EQ(game.avatar().position, (Vec2{6, 0}));
}

}  // namespace
}  // namespace tutti
