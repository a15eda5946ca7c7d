#include "shared/bot/bot.hpp"

#include <set>

#include <gmock/gmock.h>

#include "shared/bot/difficulty.hpp"
#include "shared/builtin/builtin.hpp"
#include "tests/shared/sim/small_match.hpp"

namespace tutti {
namespace {

void let_play(SmallMatch& game, Bot& bot, int ticks = INT32_MAX) {
  for (; ticks > 0 && !game.match.finished; --ticks) {
    game.inputs[0] = bot.decide(game.match, game.timeline, {});
    game.run_one();
  }
}

Avatar after_playing(const std::string& level, BotStyle style, std::uint64_t temperament = 1) {
  SmallMatch game{level, {.lives = 0}};
  let_play(game, *make_bot(style, temperament));
  return game.avatar();
}

// The level must hurt one who stands still, and none of several dodgers.
void expect_cleared(const std::string& level, int most_dashes = INT32_MAX) {
  EXPECT_GT(after_playing(level, BotStyle::idle).hits, 0);
  for (std::uint64_t temperament = 1; temperament <= 5; ++temperament) {
    const Avatar dodger = after_playing(level, BotStyle::dodge, temperament);
    EXPECT_EQ(dodger.hits, 0) << "temperament " << temperament;
    EXPECT_LE(dodger.dashes, most_dashes) << "temperament " << temperament;
  }
}

std::string rain(int drops) {
  std::string objects;
  for (int drop = 0; drop < drops; ++drop) {
    objects += R"({"collider": "circle", "duration": 120, "start": )" +
               std::to_string(drop * 900 / drops) +
               R"(, "position": [{"frame": 0, "value": {"rect": [[-10, 6], [10, 6]]}},
                                 {"frame": 120, "value": {"rect": [[-10, -6], [10, -6]]}}]},)";
  }
  return R"("length": 1000, "objects": [)" + objects + "]";
}

TEST(Bots, AreKnownByName) {
  EXPECT_EQ(*parse_bot_style("dodge"), BotStyle::dodge);
  EXPECT_EQ(*parse_bot_style("wander"), BotStyle::wander);
  EXPECT_EQ(*parse_bot_style("idle"), BotStyle::idle);
  EXPECT_THAT(parse_bot_style("dance").error().message, testing::HasSubstr("'dance'"));
}

TEST(Bots, WanderChangesKeysAboutSixTimesASecond) {
  SmallMatch game{R"("length": 6000)"};
  const auto bot = make_bot(BotStyle::wander, 1);
  std::set<std::uint32_t> keys;
  int changes = 0;
  while (!game.match.finished) {
    const Input before = game.inputs[0];
    let_play(game, *bot, 1);
    changes += game.inputs[0] != before ? 1 : 0;
    keys.insert(game.inputs[0].bits());
  }
  EXPECT_NEAR(changes, 600, 30);
  EXPECT_EQ(keys.size(), 9);
}

TEST(Bots, AScriptsCursorStaysPutInTheWorldWhileTheCameraMoves) {
  SmallMatch game{
      R"("length": 200, "camera": {"position": [{"frame": 0, "value": [0, 0]}, {"frame": 200, "value": [5, 0]}]})"};
  let_play(game, *make_scripted_bot({{{20}, {0, -1}}, {{30}, {}, Vec2{2, 1}}}));
  EXPECT_LT(length(game.avatar().position - Vec2{2, 1}), 0.001F);
}

TEST(Dodge, WalksThroughRain) { expect_cleared(rain(200), 3); }

TEST(Dodge, DashesThroughWallsThatHaveNoGap) {
  const std::string wall = R"({"collider": "square", "size": [1.5, 30], "duration": 90,
      "position": [{"frame": 0, "value": [-12, 0]}, {"frame": 90, "value": [12, 0]}], "start": )";
  expect_cleared(R"("length": 400, "objects": [)" + wall + "30}," + wall + "120}," + wall + "170}]",
                 4);
}

TEST(Dodge, ReachesTheOneSafeCornerInTime) {
  expect_cleared(R"("length": 400, "objects": [
      {"collider": "square", "size": [30, 30], "position": [-8, 0], "start": 150, "duration": 120},
      {"collider": "square", "size": [30, 30], "position": [0, -12], "start": 150, "duration": 120}])");
}

TEST(Dodge, CopesWithATurningCameraAndALargeAvatar) {
  expect_cleared(rain(60) + R"(, "player": {"size": 1.5},
      "camera": {"rotation": [{"frame": 0, "value": 0}, {"frame": 1000, "value": 6}]})");
}

TEST(Dodge, RestsAwayFromTheEdgesWhenNothingComes) {
  SmallMatch game{R"("length": 1200)"};
  game.match.avatars[0].position = {8.5F, 4.5F};
  const auto bot = make_bot(BotStyle::dodge, 1);
  let_play(game, *bot, 120);
  int resting = 0;
  while (!game.match.finished) {
    let_play(game, *bot, 1);
    ASSERT_LT(std::abs(game.avatar().position.x), 6);
    ASSERT_LT(std::abs(game.avatar().position.y), 4);
    resting += game.inputs[0] == Input{} ? 1 : 0;
  }
  EXPECT_GT(resting, 800);
  EXPECT_EQ(game.avatar().dashes, 0);
}

TEST(Dodge, FindsItsWayAgainWhenItsInputsAreLost) {
  SmallMatch game{rain(60)};
  const auto bot = make_bot(BotStyle::dodge, 1);
  while (!game.match.finished) {
    let_play(game, *bot, 25);
    if (game.match.finished) break;
    game.match.avatars[0].position = {};
    game.match.avatars[0].hit_protection = 8;
  }
  EXPECT_EQ(game.avatar().hits, 0);
}

TEST(Dodge, PlaysOnWhereNothingIsSafe) {
  const std::string flood =
      R"("length": 300, "objects": [{"collider": "square", "size": [99, 99]}])";
  EXPECT_LE(after_playing(flood, BotStyle::dodge).hits, after_playing(flood, BotStyle::idle).hits);
}

TEST(Dodge, ATemperamentAlwaysTakesTheSamePathAndAnotherDoesNot) {
  EXPECT_EQ(after_playing(rain(30), BotStyle::dodge, 1),
            after_playing(rain(30), BotStyle::dodge, 1));
  EXPECT_NE(after_playing(rain(30), BotStyle::dodge, 1),
            after_playing(rain(30), BotStyle::dodge, 2));
}

TEST(Bots, ADodgerGoesToAGhostThatStandsStillAndAGhostComesToATeammate) {
  for (const std::uint16_t bot_slot : {std::uint16_t{0}, std::uint16_t{1}}) {
    SmallMatch game{R"("length": 900)", {.mode = Mode::rescue, .lives = 1}, 2};
    game.match.avatars[0] = {.position = {-6.3F, 3.1F}, .status = AvatarStatus::down};
    game.match.avatars[1].position = {4, -2};
    const std::unique_ptr<Bot> bot = make_bot(BotStyle::dodge, 1);
    while (game.avatar(0).is_down() && game.match.tick.index < 400) {
      game.inputs[bot_slot] = bot->decide(game.match, game.timeline, Slot{bot_slot});
      game.run_one();
    }
    EXPECT_TRUE(game.avatar(0).is_alive()) << "with the bot in slot " << bot_slot;
  }
}

TEST(Bots, ACasualOneIsHitOftenEnoughToBeBeatenAndFarLessThanOneWhoStandsStill) {
  const auto baked = std::make_shared<const BakedLevel>(builtin_level("overture")->level);
  const auto hits_of = [&](BotStyle style) {
    SmallMatch game{R"("length": 1)", {.lives = 0}};
    game.timeline = Timeline{baked, Seed{1}};
    let_play(game, *make_bot(style, 1));
    return game.avatar().hits;
  };
  EXPECT_THAT(hits_of(BotStyle::casual),
              testing::AllOf(testing::Ge(3), testing::Lt(hits_of(BotStyle::idle) / 2)));
}

TEST(Difficulty, TellsTheBuiltInLevelsApartAndIsLowestWithNoHazard) {
  Timeline empty{bake_fields(R"("length": 600)"), Seed{1}};
  std::vector<int> found{difficulty_at(peril_of(empty))};
  std::vector<float> perils;
  for (const std::string& name : builtin_level_names()) {
    Timeline timeline{std::make_shared<const BakedLevel>(builtin_level(name)->level), Seed{1}};
    found.push_back(difficulty_at(perils.emplace_back(peril_of(timeline))));
  }
  EXPECT_THAT(found, testing::ElementsAre(1, 2, 3, 4, 2, 4)) << testing::PrintToString(perils);
}

}  // namespace
}  // namespace tutti
