#include "shared/levels/builtin.hpp"

#include <gmock/gmock.h>

#include "shared/bot/bot.hpp"
#include "shared/level/validate.hpp"
#include "shared/levels/overture.hpp"
#include "shared/timeline/timeline.hpp"
#include "tests/support/paths.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

TEST(OpenLevel, FindsEachBuiltInLevelByName) {
  ASSERT_THAT(builtin_level_names(), testing::Contains("overture"));
  for (const std::string& name : builtin_level_names()) {
    EXPECT_EQ(open_level(name)->id, builtin_level(name).value().id);
  }
}

TEST(OpenLevel, PrefersAPathToABuiltInLevelOfTheSameName) {
  const ScratchFolder scratch;
  scratch.write("overture", R"({"tutti": 1, "name": "Mine", "length": 60})");
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(scratch.path());
  const Result<LoadedLevel> opened = open_level("overture");
  std::filesystem::current_path(before);
  EXPECT_EQ(opened->title, "Mine");
}

TEST(OpenLevel, AnUnknownNameIsUnreadableAndListsTheKnownOnes) {
  Diagnostics found;
  const Error error = open_level("overtrue", found).error();
  EXPECT_EQ(error.kind, ErrorKind::unreadable);
  EXPECT_THAT(error.message, HasSubstr("'overtrue'"));
  EXPECT_THAT(error.message, HasSubstr("overture"));
  EXPECT_EQ(found.errors.at(0).message, error.message);
}

class Overture : public testing::Test {
 protected:
  // Plays a survival match alone, with the default three lives.
  [[nodiscard]] Avatar played_by(BotStyle style, std::uint32_t seed) const {
    Timeline timeline{baked, Seed{seed}};
    Match match = start_match({.seed = Seed{seed}}, 1);
    const std::unique_ptr<Bot> bot = make_bot(style, seed);
    while (!match.finished) step(match, timeline, std::array{bot->decide(match, timeline, {})});
    return match.avatars[0];
  }

  const std::shared_ptr<const Level> level = builtin_level("overture").value().level;
  const std::shared_ptr<const BakedLevel> baked = std::make_shared<BakedLevel>(level);
  const LevelTime beat = from_seconds(60.0 / staging::kOvertureBpm, level->fps);
};

TEST_F(Overture, IsValidWithNoWarningsAndLastsAMinuteAndAHalf) {
  Diagnostics found;
  validate(*level, found);
  for (const Diagnostic& warning : found.warnings) ADD_FAILURE() << warning.message;
  EXPECT_TRUE(found.errors.empty());
  EXPECT_NEAR(to_seconds(level->length, level->fps), 95, 5);
}

TEST_F(Overture, EveryHazardStrikesOnAHalfBeatAndItsPatternWarnsABeatAhead) {
  const std::span<const Instance> all = baked->instances();
  std::map<InstanceIndex, LevelTime> first_warning;  // By parent.
  for (InstanceIndex i = 0; i < all.size(); ++i) {
    if (baked->shape(i) && !baked->collider(i)) first_warning.emplace(all[i].parent, all[i].start);
  }
  int hazards = 0;
  for (InstanceIndex i = 0; i < all.size(); ++i) {
    if (!baked->collider(i)) continue;
    ++hazards;
    ASSERT_NE(all[i].parent, kNoInstance);
    ASSERT_EQ(all[i].start.units % (beat.units / 2), 0) << i;
    ASSERT_LE(first_warning.at(all[i].parent) + beat, all[i].start) << i;
  }
  EXPECT_GT(hazards, 100);
}

TEST_F(Overture, EachSeedPutsTheHazardsElsewhere) {
  const auto hazard_boxes = [this](std::uint32_t seed, double seconds) {
    Timeline timeline{baked, Seed{seed}};
    std::map<InstanceIndex, Vec2> places;
    for (const SceneObject& object : timeline.sample(from_seconds(seconds, level->fps)).objects) {
      if (object.hurts) places[object.instance] = object.box.origin;
    }
    return places;
  };
  for (const double seconds : {10.0, 22.0, 35.0, 52.0, 68.0, 82.0}) {
    EXPECT_EQ(hazard_boxes(1, seconds), hazard_boxes(1, seconds));
    EXPECT_NE(hazard_boxes(1, seconds), hazard_boxes(2, seconds)) << seconds;
  }
}

TEST_F(Overture, NothingHitsAPlayerWhoHasJustReturnedAtACheckpoint) {
  ASSERT_GE(level->checkpoints.size(), 3);
  for (std::uint32_t seed = 1; seed <= 20; ++seed) {
    Timeline timeline{baked, Seed{seed}};
    for (std::size_t i = 0; i < level->checkpoints.size(); ++i) {
      const Circle hitbox{timeline.checkpoint_position(i), kHitboxRadius};
      // Appearing protects for the first 18 frames.
      for (int frame = 18; frame < 60; ++frame) {
        ASSERT_FALSE(
            timeline.first_hazard_touching(level->checkpoints[i].time + frames(frame), hitbox))
            << level->checkpoints[i].name << ", seed " << seed;
      }
    }
  }
}

TEST_F(Overture, StandingStillLoses) {
  for (std::uint32_t seed = 1; seed <= 20; ++seed) {
    EXPECT_EQ(played_by(BotStyle::idle, seed).status, AvatarStatus::out) << "seed " << seed;
  }
}

TEST_F(Overture, TheDodgingBotClearsIt) {
  for (std::uint32_t seed = 1; seed <= 4; ++seed) {
    const Avatar avatar = played_by(BotStyle::dodge, seed);
    EXPECT_EQ(avatar.status, AvatarStatus::alive) << "seed " << seed;
    EXPECT_GE(avatar.furthest, level->length) << "seed " << seed;
  }
}

}  // namespace
}  // namespace tutti
