#include <gmock/gmock.h>

#include "shared/sim/standings.hpp"
#include "tests/shared/sim/small_match.hpp"

namespace tutti {
namespace {

using testing::ElementsAre;
using testing::Field;

constexpr MatchOptions kOneLife{.lives = 1};
constexpr MatchOptions kCoop{.mode = Mode::coop, .lives = 1};

// The second player waits at the right edge, near x = 8.6.
SmallMatch apart(const std::string& level, MatchOptions options) {
  SmallMatch game{level, options, 2};
  game.inputs[1] = Input::moving({1, 0});
  return game;
}

TEST(Options, EachIsCheckedAgainstItsRange) {
  EXPECT_TRUE(check_options({Mode::coop, 0, 50, {kMaxSeed}}));
  EXPECT_TRUE(check_options({Mode::survival, 16, 200, {1}}));
  for (const MatchOptions bad :
       {MatchOptions{.mode = Mode{3}}, MatchOptions{.lives = -1}, MatchOptions{.lives = 17},
        MatchOptions{.speed = 49}, MatchOptions{.speed = 201},
        MatchOptions{.seed = {kMaxSeed + 1}}}) {
    EXPECT_FALSE(check_options(bad));
  }
  EXPECT_EQ(*parse_mode("coop"), Mode::coop);
  EXPECT_EQ(parse_mode("co-op").error().kind, ErrorKind::usage);
}

TEST(Playhead, ALevelTakesItsLengthOverTheSpeedWhateverItsFps) {
  const auto ticks = [](const std::string& level, int speed) {
    SmallMatch game{level, {.speed = speed}};
    game.run_to_finish();
    EXPECT_EQ(game.match.playhead, game.timeline.baked().level().length);
    return game.match.tick.index;
  };
  EXPECT_EQ(ticks(R"("length": 600)", 100), 600);
  EXPECT_EQ(ticks(R"("length": 70, "fps": 7)", 100), 600);
  EXPECT_EQ(ticks(R"("length": 600)", 50), 1200);
  EXPECT_EQ(ticks(R"("length": 600)", 133), 452);
}

TEST(Survival, EndsWhenNobodyIsLeft) {
  SmallMatch game = apart(level_with(strike(99) + strike(299, "8")), kOneLife);
  game.run_to_finish();
  EXPECT_EQ(game.match.tick, Tick{300});
  EXPECT_EQ(game.avatar().status, AvatarStatus::out);
  EXPECT_THAT(standings(game.match, frames(600)),
              ElementsAre(Field(&Standing::progress, 1.0F / 6), Field(&Standing::progress, 0.5F)));
}

TEST(Survival, RanksByProgressThenHitsThenDashes) {
  Match match = start_match({.seed = {1}}, 0);
  match.avatars = {{.hits = 0, .furthest = frames(5)},
                   {.hits = 2, .furthest = frames(9)},
                   {.hits = 1, .dashes = 7, .furthest = frames(9)},
                   {.hits = 1, .dashes = 3, .furthest = frames(9)},
                   {.hits = 1, .dashes = 7, .furthest = frames(9)},
                   {.ranked = false, .furthest = frames(9)}};
  std::vector<int> ranks;
  for (const Standing& standing : standings(match, frames(9))) ranks.push_back(standing.rank);
  EXPECT_THAT(ranks, ElementsAre(5, 4, 2, 1, 2, 0));
}

TEST(Heal, RefillsLivesOnce60TicksAfterItsCheckpoint) {
  SmallMatch game{level_with(strike(50) + strike(200), R"({"frame": 100, "heal": true})")};
  game.run_through(158);
  EXPECT_EQ(game.avatar().lives, 2);
  game.run_one();
  EXPECT_EQ(game.avatar().lives, 3);
  game.run_to_finish();
  EXPECT_EQ(game.avatar().lives, 2);
}

TEST(Heal, BringsNobodyBackInSurvival) {
  SmallMatch game = apart(level_with(strike(50), R"({"frame": 100, "heal": true})"), kOneLife);
  game.run_to_finish();
  EXPECT_EQ(game.avatar().status, AvatarStatus::out);
  EXPECT_EQ(game.avatar().lives, 0);
}

TEST(Coop, APlayerReturns60TicksAfterATeammateReachesACheckpoint) {
  SmallMatch game = apart(
      level_with(strike(60), R"({"frame": 100, "position": [-2, 3]}, {"frame": 130})"), kCoop);
  game.inputs[0] = {};
  game.run_through(158);
  EXPECT_EQ(game.avatar().status, AvatarStatus::down);
  game.inputs[0] = Input::moving({1, 0});
  game.run_one();
  EXPECT_EQ(game.avatar().lives, 1);
  game.run_through(159 + 18);
  EXPECT_EQ(game.avatar().position, (Vec2{-2, 3}));
  game.run_one();
  EXPECT_EQ(game.avatar().position, (Vec2{-1.75F, 3}));
}

TEST(Coop, AWipeSlowsRewindsAndSpeedsUpWithoutHits) {
  SmallMatch game{R"("length": 600, "checkpoints": [{"frame": 100, "position": [1, 1]}],
      "objects": [{"collider": "square", "size": [99, 99], "start": 105}])",
                  kCoop};
  game.run_through(104 + 60);
  EXPECT_EQ(game.match.playhead, frames(165));
  game.run_through(164 + 15);
  EXPECT_EQ(game.match.playhead_rate(), 0.5F);
  game.run_through(164 + 29);
  EXPECT_EQ(game.match.playhead, frames(165 + 14.5));
  EXPECT_FALSE(game.avatar().is_alive());

  game.run_one();
  EXPECT_EQ(game.match.playhead, frames(100));
  EXPECT_EQ(game.avatar().position, (Vec2{1, 1}));
  EXPECT_TRUE(game.match.is_rewinding());
  EXPECT_EQ(playhead_after(game.match, game.timeline.baked().level(), {40}), frames(125.5));
  game.run_through(194 + 30);
  EXPECT_EQ(game.match.playhead, frames(115.5));
  EXPECT_FALSE(game.match.is_rewinding());
  EXPECT_THAT(game.rises_through(230, &Avatar::hits), ElementsAre(225));
}

TEST(Coop, ACheckpointPassedWhileAllAreDownDoesNotCount) {
  SmallMatch game{level_with(strike(90), R"({"frame": 100})"), kCoop};
  game.run_through(90 + 60 + 30);
  EXPECT_EQ(game.match.playhead, LevelTime{});
  EXPECT_TRUE(game.avatar().is_alive());
}

TEST(Coop, APendingRevivalPreventsAWipe) {
  SmallMatch game = apart(level_with(strike(60) + strike(110, "8"), R"({"frame": 100})"), kCoop);
  game.run_to_finish();
  EXPECT_EQ(game.match.tick, Tick{600});
  EXPECT_TRUE(game.avatar(0).is_alive());
  EXPECT_EQ(game.avatar(1).status, AvatarStatus::down);
}

TEST(Coop, APendingWipePreventsTheFinish) {
  SmallMatch game{level_with(strike(590), R"({"frame": 500, "position": [5, 0]})"), kCoop};
  game.run_through(679);
  EXPECT_FALSE(game.match.finished);
  game.run_to_finish();
  EXPECT_EQ(game.match.tick, Tick{681 + 30 + 85});
  EXPECT_EQ(game.avatar().hits, 1);
}

TEST(Roster, ADisconnectedPlayerStandsStillCanBeHitAndResumes) {
  SmallMatch game{level_with(strike(50))};
  game.inputs[0] = Input::moving({1, 0});
  game.run_one({{RosterChange::disconnect}});
  game.run_through(99);
  EXPECT_EQ(game.avatar().position, Vec2{});
  EXPECT_EQ(game.avatar().hits, 1);
  game.run_one({{RosterChange::resume}});
  EXPECT_EQ(game.avatar().position, (Vec2{0.25F, 0}));
}

TEST(Roster, ANewcomerEntersCoopDownAndUnrankedButNotSurvival) {
  const std::string level = level_with("", R"({"frame": 100})");
  SmallMatch coop{level, kCoop};
  SmallMatch survival{level};
  for (SmallMatch* game : {&coop, &survival}) {
    game->run_one(
        {{RosterChange::join, {7}}, {RosterChange::leave, {9}}, {RosterChange::join, {1}}});
  }
  EXPECT_EQ(survival.match.avatars.size(), 1);
  ASSERT_EQ(coop.match.avatars.size(), 2);
  EXPECT_EQ(coop.avatar(1).status, AvatarStatus::down);
  coop.run_to_finish();
  EXPECT_TRUE(coop.avatar(1).is_alive());
  EXPECT_EQ(standings(coop.match, frames(600))[1].rank, 0);
}

TEST(Roster, AMatchEndsOnAVoteOrWhenAllHaveLeft) {
  for (const RosterChange change : {RosterChange::end, RosterChange::leave}) {
    SmallMatch game{level_with(strike(20)), kCoop};
    game.run_through(90);
    ASSERT_TRUE(game.match.is_rewinding());
    game.run_one({{change}});
    EXPECT_TRUE(game.match.finished);
    EXPECT_TRUE(has_fresh_hashes(game.match));
  }
}

}  // namespace
}  // namespace tutti
