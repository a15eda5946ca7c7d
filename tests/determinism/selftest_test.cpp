#include "shared/selftest/selftest.hpp"

#include <gtest/gtest.h>

#include "shared/replay/playback.hpp"
#include "shared/replay/replay_reader.hpp"
#include "shared/selftest/samples.hpp"
#include "shared/timeline/simd/kernels.hpp"

namespace tutti {
namespace {

Level sample_named(std::string_view name) {
  const std::vector<Sample> samples = sample_levels();
  return *std::ranges::find(samples, name, &Sample::name)->loaded.level;
}

Hash64 scenes_of(const Level& level) {
  const auto baked = std::make_shared<const BakedLevel>(std::make_shared<const Level>(level));
  return hash_of_scenes(baked, Evaluator::plain);
}

// The golden hashes cover a thing only if a change to it would show in them.
class GoldenHashes : public testing::Test {
 protected:
  bool notice(const auto& change) const {
    Level changed = level;
    change(changed);
    return scenes_of(changed) != unchanged;
  }

  template <class Value>
  bool notice_the_loss_of(Track<Value> Object::* track) const {
    return notice([&](Level& changed) {
      for (Object& object : changed.objects) (object.*track).clear();
    });
  }

  // `visit_values` calls its second argument with each value of the level that may be a `Kind`.
  template <class Kind>
  bool notice_the_fixing_of(const auto& visit_values) const {
    return notice([&](Level& changed) {
      visit_values(changed, [](auto& value) {
        if (std::holds_alternative<Kind>(value)) value = {};
      });
    });
  }

  const Level level = sample_named("every_value");
  const Hash64 unchanged = scenes_of(level);
};

TEST(Selftest, EveryHashIsTheGoldenOne) {
  const std::vector<SelfCheck> checks = run_selftest();
  EXPECT_GE(checks.size(), 33);
  for (const SelfCheck& check : checks) {
    EXPECT_EQ(check.found, check.expected) << check.subject << " on " << check.way;
  }
  for (const std::string_view way : instruction_sets()) {
    EXPECT_GT(std::ranges::count(checks, way, &SelfCheck::way), 0) << way;
  }
}

TEST_F(GoldenHashes, CoverEveryEase) {
  const Level eases = sample_named("every_ease");
  ASSERT_EQ(eases.objects.size(), kNamedEases + 1);
  for (std::size_t kind = 0; kind < eases.objects.size(); ++kind) {
    Level changed = eases;
    Ease& ease = changed.objects[kind].position.at(1).ease;
    EXPECT_EQ(ease.kind, static_cast<EaseKind>(kind));
    ease = {kind == 0 ? EaseKind::in_quad : EaseKind::linear};
    EXPECT_NE(scenes_of(changed), scenes_of(eases)) << kind;
  }
}

TEST_F(GoldenHashes, CoverEveryTrackOfAnObject) {
  for (const auto track : {&Object::position, &Object::scale, &Object::size, &Object::anchor_min,
                           &Object::anchor_max, &Object::pivot}) {
    EXPECT_TRUE(notice_the_loss_of(track));
  }
  EXPECT_TRUE(notice_the_loss_of(&Object::rotation));
  EXPECT_TRUE(notice_the_loss_of(&Object::color));
  EXPECT_TRUE(notice_the_loss_of(&Object::uv));
  EXPECT_TRUE(notice_the_loss_of(&Object::font_size));
  EXPECT_TRUE(notice_the_loss_of(&Object::fill));
  EXPECT_TRUE(notice_the_loss_of(&Object::appearing));
}

TEST_F(GoldenHashes, CoverEveryTrackOfTheStageAndBothHierarchies) {
  const std::vector<void (*)(Level&)> changes{[](Level& l) { l.background.clear(); },
                                              [](Level& l) { l.theme.clear(); },
                                              [](Level& l) { l.screen_limit.clear(); },
                                              [](Level& l) { l.camera.position.clear(); },
                                              [](Level& l) { l.camera.rotation.clear(); },
                                              [](Level& l) { l.camera.zoom.clear(); },
                                              [](Level& l) { l.camera.pivot.clear(); },
                                              [](Level& l) { l.camera.shake.clear(); },
                                              [](Level& l) { l.player.size.clear(); },
                                              [](Level& l) { l.player.speed.clear(); },
                                              [](Level& l) { l.player.visible.clear(); },
                                              [](Level& l) { l.player.control.clear(); },
                                              [](Level& l) { l.player.collision.clear(); },
                                              [](Level& l) { l.hierarchy = Hierarchy::affine; }};
  for (std::size_t i = 0; i < changes.size(); ++i) EXPECT_TRUE(notice(changes[i])) << i;
  for (std::size_t effect = 0; effect < kPostEffects; ++effect) {
    EXPECT_TRUE(notice([&](Level& changed) { changed.post[effect].clear(); })) << effect;
  }
}

TEST_F(GoldenHashes, CoverEveryRandomKind) {
  const auto numbers = [](Level& changed, const auto& visit) {
    for (auto& key : changed.objects[1].rotation) visit(key.value);
    for (auto& key : changed.prefabs.at("blade").objects[0].rotation) visit(key.value);
  };
  const auto vectors = [](Level& changed, const auto& visit) {
    for (auto& key : changed.objects[0].position) visit(key.value);
    for (auto& key : changed.objects[0].scale) visit(key.value);
  };
  const auto colors = [](Level& changed, const auto& visit) {
    for (auto& key : changed.background) visit(key.value);
    for (auto& key : changed.objects[1].color) std::ranges::for_each(key.value.colors, visit);
  };
  EXPECT_TRUE(notice_the_fixing_of<RandomNumber>(numbers));
  EXPECT_TRUE(notice_the_fixing_of<Either<float>>(numbers));
  EXPECT_TRUE(notice_the_fixing_of<RandomRect>(vectors));
  EXPECT_TRUE(notice_the_fixing_of<RandomDisc>(vectors));
  EXPECT_TRUE(notice_the_fixing_of<RandomLine>(vectors));
  EXPECT_TRUE(notice_the_fixing_of<Either<Vec2>>(vectors));
  EXPECT_TRUE(notice_the_fixing_of<RandomChannels>(colors));
  EXPECT_TRUE(notice_the_fixing_of<RandomBlend>(colors));
  EXPECT_TRUE(notice_the_fixing_of<Either<Color>>(colors));
}

TEST(GoldenMatches, HaveHitsDashesAndARewind) {
  const Sample sample = sample_levels().front();
  const SampleMatch survival = play_sample(sample, Mode::survival);
  EXPECT_GT(survival.result.standings.at(0).hits, 0);
  EXPECT_GT(survival.result.standings.at(0).dashes, 0);

  const Replay coop = *read_replay(play_sample(sample, Mode::coop).replay);
  Playback playback{coop.header, sample.baked};
  LogReader log{coop.packed_log};
  bool has_rewound = false;
  while (const std::optional<LogRecord> record = *log.next()) {
    ASSERT_TRUE(playback.add(*record));
    for (; playback.can_step(); playback.step()) has_rewound |= playback.match().is_rewinding();
  }
  EXPECT_TRUE(has_rewound);
}

TEST(GoldenMatches, HaveARescue) {
  bool has_rescue = false;
  for (const Sample& sample : sample_levels()) {
    const Replay replay = *read_replay(play_sample(sample, Mode::rescue).replay);
    Playback playback{replay.header, sample.baked};
    LogReader log{replay.packed_log};
    while (const std::optional<LogRecord> record = *log.next()) {
      ASSERT_TRUE(playback.add(*record));
      for (; playback.can_step(); playback.step())
        has_rescue |= std::ranges::count(playback.match().avatars, 1, &Avatar::rescuing) > 0;
    }
  }
  EXPECT_TRUE(has_rescue);
}

}  // namespace
}  // namespace tutti
