#include "shared/builtin/builtin.hpp"

#include <gmock/gmock.h>

#include "shared/bot/bot.hpp"
#include "shared/level/format_version.hpp"
#include "shared/level/tracks.hpp"
#include "shared/level/traps.hpp"
#include "shared/level/validate.hpp"
#include "shared/level_io/level_source.hpp"
#include "shared/sim/lethal_checkpoints.hpp"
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

TEST(BuiltinLevels, EachIsMadeOnlyOnce) {
  EXPECT_EQ(builtin_level("overture")->level, builtin_level("overture")->level);
}

// An id covers the song's bytes. If one changes, replays of the old level no longer verify without
// their server's archive.
TEST(BuiltinLevels, HaveTheSameIdsOnEveryPlatform) {
  std::vector<std::string> ids;
  for (const std::string& name : builtin_level_names()) {
    ids.push_back(name + " " + builtin_level(name)->id.hex().substr(0, 16));
  }
  EXPECT_THAT(ids, testing::ElementsAre("overture 542e029510d77d7d", "undertow c98a62edec9a19a4",
                                        "overdrive 9cb15891af4197c6", "lanterns 0aa49b14d6639829",
                                        "maestro d4de1e5bc2d5c888"));
}

TEST(BuiltinLevels, TogetherUseEveryKindOfTrack) {
  std::map<std::string, bool> is_used;
  const auto note_tracks = [&is_used]<class Record>(const std::string& owner,
                                                    const Record& record) {
    TracksOf<Record>::list([&](std::string_view name, auto member, const auto& fallback) {
      is_used[owner + std::string{name}] |= !is_default(record.*member, fallback);
    });
  };
  for (const std::string& name : builtin_level_names()) {
    const std::shared_ptr<const Level> level = builtin_level(name)->level;
    note_tracks("", *level);
    note_tracks("camera.", level->camera);
    note_tracks("player.", level->player);
    for (const Object& object : level->objects) note_tracks("object.", object);
    for (std::size_t i = 0; i < kPostEffects; ++i) {
      is_used[std::string{spec_of(static_cast<PostEffect>(i)).name}] |=
          std::ranges::any_of(level->post[i], [](const auto& key) { return key.value.enabled; });
    }
  }
  EXPECT_THAT(is_used, testing::Each(testing::Pair(testing::_, true)));
}

class EachBuiltinLevel : public testing::TestWithParam<std::string> {
 protected:
  // Plays a survival match alone, with the default three lives.
  [[nodiscard]] Avatar played_by(BotStyle style, std::uint32_t seed) const {
    Timeline timeline{baked, Seed{seed}};
    Match match = start_match({.seed = Seed{seed}}, 1);
    const std::unique_ptr<Bot> bot = make_bot(style, seed);
    while (!match.finished) step(match, timeline, std::array{bot->decide(match, timeline, {})});
    return match.avatars[0];
  }

  const std::shared_ptr<const Level> level = builtin_level(GetParam()).value().level;
  const std::shared_ptr<const BakedLevel> baked = std::make_shared<BakedLevel>(level);
  const LevelTime beat = from_seconds(60.0 / level->music.value().bpm, level->fps);
};

INSTANTIATE_TEST_SUITE_P(, EachBuiltinLevel, testing::ValuesIn(builtin_level_names()),
                         [](const auto& test) { return test.param; });

TEST_P(EachBuiltinLevel, HasNothingToWarnOfAndLastsFrom90To150Seconds) {
  Diagnostics found;
  validate(*level, found);
  for (const Diagnostic& warning : found.warnings) ADD_FAILURE() << warning.message;
  for (const Diagnostic& trap : find_traps(*level)) ADD_FAILURE() << trap.path << trap.message;
  for (const Diagnostic& lethal : find_lethal_checkpoints(baked)) ADD_FAILURE() << lethal.message;
  EXPECT_NEAR(to_seconds(level->length, level->fps), 120, 30);
}

TEST_P(EachBuiltinLevel, EachSeedPutsTheHazardsOfEachSectionElsewhere) {
  const auto hazard_places = [this](std::uint32_t seed, LevelTime start) {
    Timeline timeline{baked, Seed{seed}};
    std::vector<Vec2> places;
    for (int beats = 0; beats < 16; ++beats) {
      const Scene& scene = timeline.sample(start + LevelTime{beats * beat.units});
      for (const SceneObject& object : scene.objects) {
        if (object.hurts) places.push_back(object.box.origin);
      }
    }
    return places;
  };
  for (const Checkpoint& checkpoint : level->checkpoints) {
    EXPECT_EQ(hazard_places(1, checkpoint.time), hazard_places(1, checkpoint.time));
    EXPECT_NE(hazard_places(1, checkpoint.time), hazard_places(2, checkpoint.time))
        << checkpoint.name;
  }
}

class EachLevelInCode : public EachBuiltinLevel {};
class EachLevelFile : public EachBuiltinLevel {};

INSTANTIATE_TEST_SUITE_P(, EachLevelInCode, testing::Values("overture", "undertow", "overdrive"),
                         [](const auto& test) { return test.param; });
INSTANTIATE_TEST_SUITE_P(, EachLevelFile, testing::Values("lanterns", "maestro"),
                         [](const auto& test) { return test.param; });

TEST_P(EachLevelFile, EveryHazardStrikesOnASixteenthAndItsPatternWarnsABeatAhead) {
  const std::span<const Instance> all = baked->instances();
  std::multimap<InstanceIndex, LevelTime> warnings;  // By parent.
  for (InstanceIndex i = 0; i < all.size(); ++i) {
    if (all[i].object->id.starts_with("warning") && baked->shape(i) && !baked->collider(i))
      warnings.emplace(all[i].parent, all[i].start);
  }
  int hazards = 0;
  for (InstanceIndex i = 0; i < all.size(); ++i) {
    if (!baked->collider(i)) continue;
    ++hazards;
    bool is_warned_of = false;
    for (InstanceIndex above = all[i].parent; above != kNoInstance; above = all[above].parent) {
      const auto [first, last] = warnings.equal_range(above);
      is_warned_of |= std::any_of(first, last, [&](const auto& warning) {
        const std::int64_t lead = (all[i].start - warning.second).units;
        return lead >= beat.units && lead <= 17 * beat.units;
      });
    }
    ASSERT_TRUE(is_warned_of) << instance_id(all, i);
    ASSERT_EQ(all[i].start.units % (beat.units / 4), 0) << instance_id(all, i);
  }
  EXPECT_GT(hazards, 100);
}

TEST_P(EachLevelFile, IsMadeOfRepeatedPrefabsWhoseObjectsAllHaveNames) {
  EXPECT_EQ(lowest_version_for(*level), 2);
  EXPECT_GT(baked->instances().size(), 20 * level->objects.size());
  EXPECT_GT(level->editor.markers.size(), level->checkpoints.size());
  for (const Instance& instance : baked->instances())
    ASSERT_TRUE(instance.copy != kNoCopy || !instance.object->id.empty());
}

TEST_P(EachLevelInCode, EveryHazardStrikesOnAHalfBeatAndItsPatternWarnsABeatAhead) {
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

TEST_P(EachBuiltinLevel, NothingHitsAPlayerWhoHasJustReturnedAtACheckpoint) {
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

TEST_P(EachBuiltinLevel, StandingStillLoses) {
  for (std::uint32_t seed = 1; seed <= 20; ++seed) {
    EXPECT_EQ(played_by(BotStyle::idle, seed).status, AvatarStatus::out) << "seed " << seed;
  }
}

TEST_P(EachBuiltinLevel, TheDodgingBotClearsIt) {
  for (std::uint32_t seed = 1; seed <= 4; ++seed) {
    const Avatar avatar = played_by(BotStyle::dodge, seed);
    EXPECT_EQ(avatar.status, AvatarStatus::alive) << "seed " << seed;
    EXPECT_GE(avatar.furthest, level->length) << "seed " << seed;
  }
}

}  // namespace
}  // namespace tutti
