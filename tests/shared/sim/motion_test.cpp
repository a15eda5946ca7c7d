#include "shared/sim/motion.hpp"

#include <gmock/gmock.h>

#include "shared/core/random.hpp"
#include "tests/shared/sim/small_match.hpp"

namespace tutti {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const std::string kWide = R"("length": 600, "camera": {"zoom": 200})";
const std::string kFlooded = kWide + R"(, "objects": [{"collider": "square", "size": [900, 900]}])";
constexpr MatchOptions kZen{.lives = 0};

MATCHER_P2(is_at, x, y, "") {
  *result_listener << "at (" << arg.position.x << ", " << arg.position.y << ")";
  return length(arg.position - Vec2{static_cast<float>(x), static_cast<float>(y)}) < 0.01F;
}

// The avatar after it has held `input` for its first `ticks` in control.
Avatar after_holding(const std::string& fields, Input input, int ticks) {
  SmallMatch game{fields};
  game.inputs[0] = input;
  game.run_through(17 + ticks);
  return game.avatar();
}

TEST(Input, EveryBitPatternStaysWithinTheRules) {
  Random random{1};
  const View view{.size = {16, 10}};
  for (int i = 0; i < 100'000; ++i) {
    const Input input = Input::from_bits(static_cast<std::uint32_t>(random.bits()));
    ASSERT_LE(length(input.direction()), 1.000001F);
    ASSERT_LE(std::abs(input.cursor(view).x), 8);
    ASSERT_LE(std::abs(input.cursor(view).y), 5);
  }
}

TEST(Input, SimpleFractionsComeBackExactlyAndNonsenseStandsStill) {
  EXPECT_EQ(Input::moving({0.5F, -0.25F}).direction(), (Vec2{0.5F, -0.25F}));
  EXPECT_EQ(Input::moving({-7, 0}).direction(), (Vec2{-1, 0}));
  EXPECT_EQ(Input::moving({NAN, NAN}), Input{});
  EXPECT_EQ(Input::moving({1, 0}, true).without_dash(), Input::moving({1, 0}));
}

TEST(Input, ACursorComesBackThroughATurnedView) {
  const View view{{3, 4}, {0, 1}, {16, 10}};
  EXPECT_LT(length(Input::pointing_at({5, 1}, view).cursor(view) - Vec2{5, 1}), 0.001F);
}

TEST(Walk, BeginsOnTick18AtAQuarterOfAUnit) {
  EXPECT_EQ(after_holding(kWide, Input::moving({1, 0}), 0).position, Vec2{});
  EXPECT_EQ(after_holding(kWide, Input::moving({1, 0}), 1).position, (Vec2{0.25F, 0}));
  EXPECT_EQ(after_holding(kWide, Input::moving({0, -1}), 60).position, (Vec2{0, -15}));
}

TEST(Walk, ADiagonalIsNoFasterAndHalfAStickIsHalfAsFast) {
  EXPECT_NEAR(length(after_holding(kWide, Input::moving({1, 1}), 60).position), 15, 1e-3);
  EXPECT_THAT(after_holding(kWide, Input::moving({0.5F, 0}), 60), is_at(7.5, 0));
}

TEST(Walk, StopsOnTheCursor) {
  const Input cursor = Input::pointing({0, 0.22F});
  EXPECT_THAT(after_holding(R"("length": 600)", cursor, 4), is_at(0, 1));
  EXPECT_THAT(after_holding(R"("length": 600)", cursor, 5), is_at(0, 1.1));
  EXPECT_THAT(after_holding(R"("length": 600)", cursor, 50), is_at(0, 1.1));
}

TEST(Walk, SizeAndSpeedBothScaleIt) {
  const std::string level = kWide + R"(, "player": {"size": 2, "speed": 3})";
  EXPECT_THAT(after_holding(level, Input::moving({1, 0}), 4), is_at(6, 0));
  EXPECT_THAT(after_holding(level, Input::moving({1, 0}, true), 9), is_at(45, 0));
}

TEST(Walk, InputIsIgnoredWithoutControlOrWhileHidden) {
  for (const char* level : {R"("length": 600, "player": {"control": false})",
                            R"("length": 600, "player": {"visible": false})"}) {
    EXPECT_THAT(after_holding(level, Input::moving({1, 0}, true), 20), is_at(0, 0));
  }
}

TEST(View, KeepsTheAvatarInLessHalfItsBody) {
  EXPECT_THAT(after_holding(R"("length": 600)", Input::moving({1, 1}), 99),
              is_at(80.0 / 9 - 0.25, 4.75));
  EXPECT_THAT(after_holding(R"("length": 600, "player": {"size": 4})", Input::moving({0, -1}), 99),
              is_at(0, -4));
}

TEST(View, DragsAnAvatarAlongAndTurnsItsKeys) {
  EXPECT_THAT(after_holding(R"("length": 600, "camera": {"position": [0, 20]})", {}, 0),
              is_at(0, 15.25));
  EXPECT_THAT(after_holding(R"("length": 600, "camera": {"rotation": 1.5707964})",
                            Input::moving({1, 0}), 99),
              is_at(0, 80.0 / 9 - 0.25));
}

TEST(View, NoValueOfTheLevelPoisonsAnAvatar) {
  const std::vector<float> values{NAN, INFINITY, -INFINITY, -3, 0, 1e-42F, 1, 3e38F};
  Random random{2};
  const auto any = [&] { return values[random.whole(0, 7)]; };
  Avatar avatar;
  for (int tick = 0; tick < 50'000; ++tick) {
    const Arena arena =
        make_arena({{any(), any()}, {any(), any()}, {any(), any()}}, {any(), any()});
    move_avatar(avatar, Input::from_bits(static_cast<std::uint32_t>(random.bits())), arena);
    if (random.chance(0.02F)) knock_back(avatar, {any(), any()});
    if (random.chance(0.002F)) appear(avatar, {any(), any()}, 3);
    ASSERT_TRUE(std::isfinite(length(avatar.position))) << tick;
    ASSERT_GE(arena.hitbox_radius, 0);
  }
}

TEST(Dash, CoversSevenAndAHalfUnitsInNineTicksEvenAfterATap) {
  SmallMatch game{kWide};
  game.run_through(29);
  game.inputs[0] = Input::moving({0.5F, 0}, true);
  game.run_one();
  game.inputs[0] = {};
  game.run_through(37);
  EXPECT_THAT(game.avatar(), is_at(7.5 * 8 / 9, 0));
  game.run_through(60);
  EXPECT_THAT(game.avatar(), is_at(7.5, 0));
}

TEST(Dash, IsSteerable) {
  SmallMatch game{kWide};
  game.inputs[0] = Input::moving({1, 0}, true);
  game.run_through(20);
  game.inputs[0] = Input::moving({0, 1});
  game.run_through(26);
  EXPECT_THAT(game.avatar(), is_at(2.5, 5));
}

TEST(Dash, WithNoDirectionCostsNothing) {
  SmallMatch game{kWide};
  game.inputs[0] = Input::moving({}, true);
  EXPECT_THAT(game.rises_through(30, &Avatar::dashes), IsEmpty());
  game.inputs[0] = Input::moving({1, 0}, true);
  EXPECT_THAT(game.rises_through(35, &Avatar::dashes), ElementsAre(31));
}

TEST(Dash, HeldRepeatsEvery19TicksWithOneVulnerableTickBetween) {
  SmallMatch game{kWide};
  game.inputs[0] = Input::moving({1, 0}, true);
  EXPECT_THAT(game.rises_through(80, &Avatar::dashes), ElementsAre(18, 37, 56, 75));

  const Arena arena = make_arena({.size = {900, 900}}, {});
  Avatar avatar;
  std::vector<int> exposed;
  for (int tick = 0; tick < 60; ++tick) {
    if (move_avatar(avatar, game.inputs[0], arena)) exposed.push_back(tick);
  }
  EXPECT_THAT(exposed, ElementsAre(18, 37, 56));
}

TEST(Dash, ToANearerCursorEndsOnItAndProtectsInProportion) {
  SmallMatch game{R"("length": 600, "objects": [{"collider": "square", "size": [99, 99]}])"};
  game.inputs[0] = Input::pointing({0, 0.75F}, true);
  game.run_through(22);
  EXPECT_THAT(game.avatar(), is_at(0, 3.75));
  EXPECT_THAT(game.rises_through(30, &Avatar::hits), ElementsAre(18 + 9));
  EXPECT_EQ(game.avatar().dashes, 1);
}

TEST(Hit, ComesOnTick18AtTheEarliestAndThenNotFor60Ticks) {
  SmallMatch game{kFlooded, kZen};
  EXPECT_THAT(game.rises_through(150, &Avatar::hits), ElementsAre(18, 79, 140));
  EXPECT_TRUE(game.avatar().is_alive());
  EXPECT_THAT(game.avatar(), is_at(0, 0)) << "at the hazard's centre there is no way to push";
}

TEST(Hit, PushesFromTheFirstHazardsBoxForNineTicksWithoutControl) {
  SmallMatch game{kWide + R"(, "objects": [
      {"collider": "square", "size": [4, 4], "position": [0, 0], "pivot": [0.5, 0.25]},
      {"collider": "square", "size": [4, 4], "position": [1, 0]}])"};
  game.run_through(18);
  EXPECT_EQ(game.avatar().lives, 2);
  EXPECT_EQ(game.avatar().last_hazard, 0);
  game.inputs[0] = Input::moving({1, 0});
  game.run_through(27);
  EXPECT_THAT(game.avatar(), is_at(0, -7.5));
  game.run_one();
  EXPECT_THAT(game.avatar(), is_at(0.25, -7.5));
}

TEST(Hit, TickNTestsTheLevelAtFrameNPlusOne) {
  SmallMatch game{kWide + R"(, "objects": [{"collider": "square", "start": 100, "duration": 1}])"};
  EXPECT_THAT(game.rises_through(200, &Avatar::hits), ElementsAre(99));
}

TEST(Hit, TheHitboxIsACircleThatScalesWithSize) {
  const auto hits = [](const std::string& x, const std::string& size) {
    const std::string level = kWide + R"(, "player": {"size": )" + size +
                              R"(}, "objects": [{"collider": "square", "position": [)" + x +
                              ", 0]}]";
    return after_holding(level, {}, 1).hits;
  };
  EXPECT_EQ(hits("0.64", "1"), 1);
  EXPECT_EQ(hits("0.66", "1"), 0);
  EXPECT_EQ(hits("0.79", "2"), 1);
  EXPECT_EQ(hits("0.81", "2"), 0);
}

TEST(Hit, OnlyTheCollisionSwitchPreventsIt) {
  EXPECT_EQ(after_holding(kFlooded + R"(, "player": {"visible": false})", {}, 1).hits, 1);
  EXPECT_EQ(after_holding(kFlooded + R"(, "player": {"collision": false})", {}, 99).hits, 0);
}

}  // namespace
}  // namespace tutti
