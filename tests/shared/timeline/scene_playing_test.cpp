// Timeline keeps a scene and changes it. These tests hold it to the reference, to the bit.

#include <bit>

#include "shared/core/random.hpp"
#include "shared/level_io/load.hpp"
#include "shared/timeline/reference.hpp"
#include "shared/timeline/scene_hash.hpp"
#include "shared/timeline/simd/kernels.hpp"
#include "tests/shared/timeline/scene_allocations.hpp"
#include "tests/shared/timeline/scenes.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/random_level.hpp"
#include "tests/support/workloads.hpp"

namespace tutti {
namespace {

std::shared_ptr<const BakedLevel> bake(Level level) {
  return std::make_shared<BakedLevel>(std::make_shared<Level>(std::move(level)));
}

// `==` would take -0 for +0.
bool have_the_same_bits(const SceneObject& a, const SceneObject& b) {
  using Words = std::array<std::uint32_t, 6>;
  return std::bit_cast<Words>(a.box) == std::bit_cast<Words>(b.box);
}

class ScenePlaying : public testing::TestWithParam<std::string_view> {
 protected:
  void SetUp() override {
    use_instruction_set(GetParam());
    ASSERT_EQ(instruction_set(), GetParam());
  }
  void TearDown() override { use_instruction_set(instruction_sets().front()); }

  testing::AssertionResult equals_reference(Timeline& timeline, LevelTime time, Vec2 viewer = {}) {
    sample_reference(expected_, timeline.baked(), timeline.seed(), time, viewer);
    const Scene found = in_file_order(timeline.sample(time, viewer));
    if (found != expected_ ||
        !std::ranges::equal(found.objects, expected_.objects, have_the_same_bits)) {
      return testing::AssertionFailure() << "the scenes differ at unit " << time.units;
    }
    // Not every time, since a hash would sample again and so might mend what the scene missed.
    if (time.units % 7 == 0 &&
        timeline.scene_hash(time) != hash_scene(expected_, timeline.baked().instances())) {
      return testing::AssertionFailure() << "the hashes differ at unit " << time.units;
    }
    return testing::AssertionSuccess();
  }

  // In frames. The step may be negative.
  testing::AssertionResult plays_like_reference(Timeline& timeline, double from, double until,
                                                double step) {
    for (int i = 0; i <= (until - from) / step; ++i) {
      const Vec2 viewer{static_cast<float>(i % 3), 1};
      testing::AssertionResult same = equals_reference(timeline, frames(from + i * step), viewer);
      if (!same) return same;
    }
    return testing::AssertionSuccess();
  }

 private:
  Scene expected_;
};

INSTANTIATE_TEST_SUITE_P(On, ScenePlaying, testing::ValuesIn(instruction_sets()),
                         [](const auto& set) { return std::string{set.param}; });

TEST_P(ScenePlaying, RandomLevelsPlayForwardsAndBackwards) {
  for (std::uint32_t seed = 1; seed <= 30; ++seed) {
    Timeline timeline{bake(random_level(seed, {.objects = 60, .most_keys = 8})), Seed{seed}};
    const double length = to_frames(timeline.baked().level().length);
    ASSERT_TRUE(plays_like_reference(timeline, -2, length + 2, std::ceil(length / 100))) << seed;
    ASSERT_TRUE(plays_like_reference(timeline, length, 0, -length / 23)) << seed;
  }
}

TEST_P(ScenePlaying, SeekingAnywhereIsAsExactAsPlaying) {
  for (std::uint32_t seed = 31; seed <= 60; ++seed) {
    // The long ones have segments, and jumps, that do not fit 32 bits.
    const int seconds = seed % 2 == 0 ? 10 : 3000;
    const auto baked =
        bake(random_level(seed, {.objects = 60, .most_keys = 12, .seconds = seconds}));
    Timeline timeline{baked, Seed{seed}};
    Random random{seed};
    for (int jump = 0; jump < 20; ++jump) {
      const Instance& instance = baked->instances()[random.bits() % baked->instances().size()];
      const Track<VectorValue>& keys = instance.object->position;
      const LevelTime key = keys.empty() ? LevelTime{} : keys[random.bits() % keys.size()].time;
      for (const int units : {-1, 0, 1, 0, -1}) {
        ASSERT_TRUE(equals_reference(timeline, instance.start + key + LevelTime{units})) << seed;
      }
    }
  }
}

TEST_P(ScenePlaying, ACrowdWithEveryEaseComesAndGoes) {
  for (const Hierarchy hierarchy : {Hierarchy::rigid, Hierarchy::affine}) {
    const Result<LoadedLevel> crowd =
        adopt_level(crowd_level(1, {.live = 600, .generations = 3, .hierarchy = hierarchy}));
    ASSERT_TRUE(crowd);
    Timeline timeline{std::make_shared<BakedLevel>(crowd->level), {2}};
    ASSERT_TRUE(plays_like_reference(timeline, 0, 620, 9.7));
    ASSERT_TRUE(plays_like_reference(timeline, 660, 0, -60));
    EXPECT_EQ(timeline.sample(frames(321)).objects.size(), 600);
  }
}

TEST_P(ScenePlaying, ABoxThatOverflowsAndReturnsIsDrawnAndHurtsAgain) {
  Timeline timeline{baked_from(R"("objects": [
      {"id": "a", "collider": "square", "size": [1e30, 1],
       "scale": [{"frame": 10, "value": [1, 1]}, {"frame": 20, "value": [1e30, 1]},
                 {"frame": 30, "value": [1, 1]}]},
      {"parent": "a", "text": "b", "size": [1e30, 1]},
      {"rotation": [{"frame": 0, "value": -3e38}, {"frame": 9, "value": 3e38, "ease": "Constant"}]}])"),
                    {1}};
  EXPECT_TRUE(plays_like_reference(timeline, 0, 40, 1));
  EXPECT_FALSE(in_file_order(timeline.sample(frames(20))).objects.at(0).hurts);
  EXPECT_TRUE(in_file_order(timeline.sample(frames(31))).objects.at(0).hurts);
}

TEST_P(ScenePlaying, TheLastInstantOfALongSegmentStaysShortOfItsKey) {
  Timeline timeline{baked_from(R"("objects": [
      {"position": [{"frame": 0, "value": [0, 0]}, {"frame": 500, "value": [1, 1]}]}])"),
                    {1}};
  EXPECT_EQ(timeline.sample(frames(500) - LevelTime{1}).objects.at(0).box.origin.x, 0x1.fffffep-1F);
}

TEST_P(ScenePlaying, ImportedLevelsPlayLikeTheReference) {
  for (const char* name : {"levels/flurry", "levels/logo"}) {
    const auto path = outside_data(name);
    if (!path) GTEST_SKIP() << name << " is not beside the checkout";
    const Result<LoadedLevel> loaded = load_level(*path);
    ASSERT_TRUE(loaded);
    Timeline timeline{std::make_shared<BakedLevel>(loaded->level), {3}};
    const double length = to_frames(loaded->level->length);
    EXPECT_TRUE(plays_like_reference(timeline, 0, length, length / 500)) << name;
  }
}

TEST(SceneMemory, FramesAllocateNothingOnceTheCrowdHasGathered) {
  Level level = crowd_level(1, {.live = 300, .generations = 10, .seconds = 20});
  const auto dressed = baked_from(R"(
      "themes": {"a": ["#102030"], "b": ["#405060"]},
      "theme": [{"frame": 0, "value": "a"}, {"frame": 2000, "value": "b"}],
      "post": {"bloom": {}, "color_curves": {"red": [[0, 0], [1, 1]]}},
      "objects": [{"text": "a", "color": {"theme": 0}}])");
  level.themes = dressed->level().themes;
  level.theme = dressed->level().theme;
  level.post = dressed->level().post;
  level.objects.push_back(dressed->level().objects.front());
  Timeline timeline{bake(std::move(level)), {1}};
  const auto allocations_playing = [&](int from, int until) {
    const std::size_t before = allocations_so_far().count;
    for (int frame = from; frame < until; ++frame) (void)timeline.scene_hash(frames(frame));
    return allocations_so_far().count - before;
  };
  EXPECT_GT(allocations_playing(0, 400), 0);
  EXPECT_EQ(allocations_playing(400, 1000), 0);
}

TEST(SceneMemory, FollowsTheLiveObjectsAndNotTheLevel) {
  const auto bytes_for = [](int generations) {
    const auto baked =
        bake(crowd_level(1, {.live = 100, .generations = generations, .seconds = generations}));
    const std::size_t before = allocations_so_far().bytes;
    Timeline timeline{baked, {1}};
    timeline.sample({});
    return allocations_so_far().bytes - before;
  };
  EXPECT_LT(bytes_for(200), bytes_for(2) + 10'000);
}

}  // namespace
}  // namespace tutti
