#include <fmt/core.h>

#include "shared/core/random.hpp"
#include "shared/math/trig.hpp"
#include "shared/timeline/hazard_bounds.hpp"
#include "shared/timeline/hazard_index.hpp"
#include "shared/timeline/reference.hpp"
#include "tests/shared/timeline/scenes.hpp"
#include "tests/support/random_level.hpp"

namespace tutti {
namespace {

template <class Change>
void change_objects(Level& level, const Change& change) {
  for (Object& object : level.objects) change(object);
  for (auto& [name, prefab] : level.prefabs) {
    for (Object& object : prefab.objects) change(object);
  }
}

// Small hazards are bounded as discs.
void shrink_hazards(Level& level, Random& random) {
  change_objects(level, [&](Object& object) {
    object.size = {{.value = Vec2{random.between(0, 0.6F), random.between(0, 0.6F)}}};
  });
}

// Finite values, whose sums and products cancel, overflow and underflow.
void add_extreme_values(Level& level, Random& random) {
  const auto extreme = [&] {
    constexpr std::array kSizes{0.0F, 1e-42F, 1e-20F, 1e-6F, 1e3F, 1e5F, 1e8F, 1e19F, 3e38F};
    const float size = kSizes[random.bits() % kSizes.size()];
    return random.chance(0.5F) ? size : -size;
  };
  const auto spoil = [&](Track<NumberValue>& numbers, auto&... vectors) {
    for (auto& key : numbers) key.value = random.chance(0.15F) ? extreme() : key.value;
    for (Track<VectorValue>* track : {&vectors...}) {
      for (auto& key : *track) {
        if (random.chance(0.1F)) key.value = Vec2{extreme(), extreme()};
      }
    }
  };
  change_objects(level, [&](Object& object) {
    spoil(object.rotation, object.position, object.scale, object.size, object.pivot,
          object.anchor_min, object.anchor_max);
  });
  spoil(level.camera.rotation, level.camera.position);
  spoil(level.camera.zoom, level.camera.pivot);
}

std::shared_ptr<const BakedLevel> varied_level(std::uint32_t seed) {
  Random random{seed};
  Level level = random_level(seed, {.most_keys = seed % 5 == 0 ? 40 : 4});
  if (seed % 4 == 1) shrink_hazards(level, random);
  if (seed % 4 == 2) add_extreme_values(level, random);
  return std::make_shared<BakedLevel>(std::make_shared<Level>(std::move(level)));
}

// Half of them lie where slices and beats meet, and some are before or after the level.
LevelTime draw_instant(Random& random, const BakedLevel& baked) {
  const LevelTime time = frames(random.between(-0.05F, 1.1F) * to_frames(baked.level().length));
  if (random.chance(0.5F)) return time;
  const int bits = baked.hazard_index().second_bits() - random.whole(0, 3);
  return {(time.units >> bits << bits) - random.whole(0, 1)};
}

// It lies just inside or just outside of touching a corner of the collider.
Circle grazing_circle(Random& random, const Mesh& collider, const Affine& box) {
  const Vec2 corner = box.point(collider.vertices[random.bits() % collider.vertices.size()]);
  const float radius = random.chance(0.8F) ? 0.15F : random.between(0, 4);
  const Vec2 away = heading(static_cast<float>(random.whole(0, 7)) * (kPi / 4));
  return {corner + away * (radius * random.between(0.99F, 1.002F)), radius};
}

testing::AssertionResult finds_as_brute_force(Timeline& timeline, const Scene& scene,
                                              const Circle& circle) {
  const std::vector<Hazard> expected = reference_hazards(scene, timeline.baked(), circle);
  std::vector<Hazard> found;
  timeline.hazards_touching(scene.time, circle, found);
  const std::optional<Hazard> first = timeline.first_hazard_touching(scene.time, circle);
  if (found == expected && first == (found.empty() ? std::nullopt : std::optional{found[0]})) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << fmt::format("found {} of {} at time {} around ({}, {})", found.size(), expected.size(),
                        scene.time.units, circle.center.x, circle.center.y);
}

// Gives how many of the circles touched the hazard that they were put beside.
int graze_each_hazard(Timeline& timeline, LevelTime time, Random& random, std::size_t stride = 1) {
  Scene scene;
  sample_reference(scene, timeline.baked(), timeline.seed(), time);
  int touched = 0;
  for (std::size_t i = 0; i < scene.objects.size(); i += stride) {
    const SceneObject& object = scene.objects[i];
    const Mesh* collider = timeline.baked().collider(object.instance);
    if (!object.hurts || collider->vertices.empty()) continue;
    const Circle circle = grazing_circle(random, *collider, object.box);
    EXPECT_TRUE(finds_as_brute_force(timeline, scene, circle));
    touched += touches(circle, *collider, object.box) ? 1 : 0;
  }
  return touched;
}

TEST(Hazards, EqualBruteForceForCirclesThatGrazeThemOnRandomLevels) {
  int touched = 0;
  for (std::uint32_t seed = 1; seed <= 300 && !HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    Timeline timeline{varied_level(seed), Seed{seed}};
    Random random{seed};
    for (int instant = 0; instant < 50 && !HasFailure(); ++instant) {
      touched += graze_each_hazard(timeline, draw_instant(random, timeline.baked()), random);
    }
  }
  EXPECT_GT(touched, 50'000);
}

bool covers_box(const Area& area, const Affine& box) {
  return std::ranges::none_of(
      std::array<Vec2, 4>{{{-0.5F, -0.5F}, {0.5F, -0.5F}, {-0.5F, 0.5F}, {0.5F, 0.5F}}},
      [&](Vec2 corner) { return area.is_known() && area.is_apart_from({box.point(corner)}); });
}

// In a period of one instant nothing but the slack hides a rounding.
TEST(HazardBounds, CoverEveryBoxInPeriodsOfAnyLengthWithAndWithoutTheSeed) {
  int known = 0;
  for (std::uint32_t seed = 1; seed <= 300; ++seed) {
    const auto baked = varied_level(seed);
    HazardBounds seeded{baked->level(), baked->instances(), Seed{seed}, 8};
    HazardBounds unseeded{baked->level(), baked->instances(), std::nullopt, 8};
    Random random{seed};
    Scene scene;
    for (int instant = 0; instant < 50; ++instant) {
      sample_reference(scene, *baked, Seed{seed}, draw_instant(random, *baked));
      const auto margin = [&] { return frames(random.chance(0.6F) ? 0 : random.between(0, 90)); };
      const Period period{scene.time - margin(), scene.time + margin()};
      for (const SceneObject& object : scene.objects) {
        if (!object.hurts) continue;
        const float radius = baked->hazard_index().radius(object.instance);
        const Area area = seeded.area(object.instance, radius, period);
        ASSERT_TRUE(covers_box(area, object.box) &&
                    covers_box(unseeded.area(object.instance, radius, period), object.box))
            << "seed " << seed << ", instant " << instant << ", instance " << object.instance;
        known += area.is_known() ? 1 : 0;
      }
    }
  }
  EXPECT_GT(known, 50'000);
}

TEST(HazardBounds, CoverEveryEase) {
  std::vector<Ease> eases{{EaseKind::bezier, {1, 0, 0, 1}}, {EaseKind::bezier, {0, 9, 1, -9}}};
  for (int kind = 0; kind < kNamedEases; ++kind) eases.push_back({static_cast<EaseKind>(kind)});
  constexpr int kSteps = 1 << 16;
  for (const Ease& ease : eases) {
    for (int step = 0; step < kSteps; ++step) {
      const float progress = static_cast<float>(step) / kSteps;
      const float share = eased(ease, progress);
      ASSERT_LE(eased_range(ease, progress, 0.99999F).low, share) << ease_name(ease.kind);
      ASSERT_GE(eased_range(ease, 0, progress).high, share) << ease_name(ease.kind);
    }
  }
}

TEST(HazardBounds, HugABulletAndNeedTheSeedOnlyForWhatIsRandom) {
  const auto baked = baked_from(R"("objects": [
      {"collider": "square", "size": [0.3, 0.4], "rotation": {"min": 0, "max": 6},
       "position": [{"frame": 0, "value": [0, 0]}, {"frame": 100, "value": [10, 0]}]},
      {"collider": "square", "position": {"rect": [[-9, -5], [9, 5]]}}])");
  const Period period{frames(25), frames(50)};
  HazardBounds unseeded{baked->level(), baked->instances(), std::nullopt, 1};
  const Area bullet = unseeded.area(0, unseeded.radius(0), period);
  EXPECT_NEAR(bullet.center.x, 3.75, 0.05);
  EXPECT_NEAR(bullet.reach.x, 1.5, 0.05);
  EXPECT_NEAR(bullet.reach.y, 0.25, 0.01);
  EXPECT_FALSE(unseeded.area(1, unseeded.radius(1), period).is_known());
  HazardBounds seeded{baked->level(), baked->instances(), Seed{1}, 1};
  EXPECT_LT(seeded.area(1, unseeded.radius(1), period).reach.x, 0.75);
}

TEST(HazardCells, FindWhatOverlapsAcrossTheWrapAndLeaveOutWhatIsFar) {
  HazardCells cells;
  for (InstanceIndex i = 0; i < 100; ++i) {
    cells.add(i, {{static_cast<float>(i) * 0.5F - 25, 0}, {0.1F, 0.1F}});
  }
  cells.add(100, Area::unknown());
  cells.add(101, {{0, 9}, {0.1F, 0.1F}});
  std::vector<std::uint32_t> places;
  cells.find({{0, 0}, {0.45F, 0.45F}}, places);
  std::ranges::sort(places);
  EXPECT_EQ(places, (std::vector<std::uint32_t>{49, 50, 51, 100}));
}

TEST(Hazards, EqualBruteForceForCirclesThatAreHugeOrNoNumber) {
  Timeline timeline{varied_level(3), {1}};
  Scene scene;
  sample_reference(scene, timeline.baked(), timeline.seed(),
                   {timeline.baked().level().length.units / 2});
  ASSERT_FALSE(reference_hazards(scene, timeline.baked(), {{}, 1e9F}).empty());
  for (const float x : {0.0F, 1e30F, -INFINITY, NAN}) {
    for (const float radius : {0.0F, -1.0F, 40.0F, 1e9F, INFINITY, NAN}) {
      EXPECT_TRUE(finds_as_brute_force(timeline, scene, {{x, 0}, radius}));
    }
  }
}

Object drifting_hazard(Random& random, LevelTime until) {
  Object object{.collider = CatalogueShape{}};
  object.position = {{{}, Vec2{random.between(-9, 9), random.between(-9, 9)}},
                     {until, Vec2{random.between(-9, 9), random.between(-9, 9)}}};
  return object;
}

TEST(HazardIndex, StaysWithinItsLimitOnALongLevelOfLongLivedHazards) {
  Random random{1};
  Level level{.length = from_seconds(kMaxLevelSeconds, 60)};
  for (int i = 0; i < 300; ++i) level.objects.push_back(drifting_hazard(random, level.length));
  Timeline timeline{std::make_shared<BakedLevel>(std::make_shared<Level>(level)), {1}};
  const std::size_t slices = timeline.baked().hazard_index().slice_at(level.length) + 1;
  EXPECT_LE(slices * level.objects.size(), HazardIndex::kMostEntries);
  EXPECT_GT(graze_each_hazard(timeline, from_seconds(9999, 60), random), 100);
}

TEST(Hazards, EqualBruteForceBeyondEveryLimitOfTheBounds) {
  Random random{1};
  Level level{.length = frames(600)};
  for (int i = 0; i < 9000; ++i) {
    Object& object = level.objects.emplace_back(drifting_hazard(random, level.length));
    object.id = std::to_string(i);
    object.salt = i;
    object.position[0].value = RandomRect{{-30, -30}, {30, 30}};
    if (i % 3000 > 0 && i % 3000 < 50) object.parent = std::to_string(i - 1);
    if (i % 500 != 50) continue;
    object.position.clear();
    for (int key = 0; key < 2000; ++key) {
      object.position.push_back({frames(key * 0.05), Vec2{0.01F, 0}, {}, true});
    }
  }
  Timeline timeline{std::make_shared<BakedLevel>(std::make_shared<Level>(level)), {1}};
  EXPECT_GT(graze_each_hazard(timeline, frames(70), random, 10), 400);
}

}  // namespace
}  // namespace tutti
