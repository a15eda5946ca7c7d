#include <cstdlib>
#include <thread>

#include <fmt/format.h>

#include "shared/core/random.hpp"
#include "shared/level/limits.hpp"
#include "shared/math/trig.hpp"
#include "shared/timeline/hazards/hazard_bounds.hpp"
#include "shared/timeline/hazards/hazard_index.hpp"
#include "shared/timeline/level_cost.hpp"
#include "shared/timeline/reference.hpp"
#include "tests/shared/timeline/scene_allocations.hpp"
#include "tests/shared/timeline/scenes.hpp"
#include "tests/support/random_level.hpp"
#include "tests/support/workloads.hpp"

namespace tutti {
namespace {

// TUTTI_HAZARD_SEEDS=10000 asks for a longer campaign.
std::uint32_t last_level_seed() {
  const char* const wanted = std::getenv("TUTTI_HAZARD_SEEDS");
  return wanted == nullptr ? 300 : static_cast<std::uint32_t>(std::stoul(wanted));
}

template <class Check>
void on_each_instruction_set(const Check& check) {
  for (const std::string_view set : instruction_sets()) {
    SCOPED_TRACE(set);
    use_instruction_set(set);
    check();
  }
  use_instruction_set(instruction_sets().front());
}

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
  for (std::uint32_t seed = 1; seed <= last_level_seed() && !HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    Timeline timeline{varied_level(seed), Seed{seed}};
    Random random{seed};
    on_each_instruction_set(
        [&] { graze_each_hazard(timeline, draw_instant(random, timeline.baked()), random); });
    for (int instant = 0; instant < 50 && !HasFailure(); ++instant) {
      touched += graze_each_hazard(timeline, draw_instant(random, timeline.baked()), random);
    }
  }
  EXPECT_GT(touched, 50'000);
}

// Gives some of a random level's objects so many children that those become a flock.
std::shared_ptr<const BakedLevel> level_with_flocks(std::uint32_t seed) {
  Random random{seed};
  Level level = random_level(seed, {.objects = 8});
  const std::vector<Object> models = random_level(seed + 1000, {.objects = 64}).objects;
  for (int family = 0; family < 2; ++family) {
    const std::string parent = level.objects[random.whole(0, 7)].id;
    for (int child = 0; child < 256; ++child) {
      const Object& model = models[child % models.size()];
      level.objects.push_back({.parent = parent,
                               .salt = child,
                               .collider = CatalogueShape{},
                               .outlive_parent = true,
                               .position = model.position,
                               .rotation = model.rotation,
                               .scale = model.scale,
                               .size = model.size,
                               .pivot = model.pivot});
      if (child % 16 == 0) level.objects.back().inherit = model.inherit;
      if (child % 16 == 1) level.objects.back().anchor_min = model.anchor_min;
    }
  }
  if (seed % 3 == 1) shrink_hazards(level, random);
  if (seed % 3 == 2) add_extreme_values(level, random);
  return std::make_shared<BakedLevel>(std::make_shared<Level>(std::move(level)));
}

TEST(Hazards, EqualBruteForceInFlocks) {
  int touched = 0;
  std::size_t flocks = 0;
  for (std::uint32_t seed = 1; seed <= last_level_seed() / 5 && !HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    Timeline timeline{level_with_flocks(seed), Seed{seed}};
    for (const auto& group : timeline.baked().hazard_index().slice(0).groups) {
      flocks += group.flock != kNoInstance ? 1 : 0;
    }
    Random random{seed};
    for (int instant = 0; instant < 4; ++instant) {
      touched += graze_each_hazard(timeline, draw_instant(random, timeline.baked()), random, 7);
    }
  }
  EXPECT_GT(flocks, 30U);
  EXPECT_GT(touched, 2000);
}

TEST(Hazards, EqualBruteForceUnderALongChainOfTurningParents) {
  for (const Hierarchy hierarchy : {Hierarchy::rigid, Hierarchy::affine}) {
    Level level = deep_level(500, kMaxParentDepth - 1, 10);
    level.hierarchy = hierarchy;
    Timeline timeline{std::make_shared<BakedLevel>(std::make_shared<Level>(std::move(level))),
                      Seed{1}};
    Random random{1};
    EXPECT_GT(graze_each_hazard(timeline, frames(123), random), 200);
  }
}

LevelCost cost_of_level(Level level) {
  return cost_of(BakedLevel{std::make_shared<Level>(std::move(level))});
}

TEST(LevelCosts, ALevelThatIsOnlyDeepCostsLittleMoreThanAShallowOne) {
  const std::size_t shallow = cost_of_level(deep_level(20'000, 1, 10)).usual;
  EXPECT_LT(shallow, 100U);
  EXPECT_LT(cost_of_level(deep_level(20'000, 40, 10)).usual, 2 * shallow);
}

TEST(LevelCosts, ACrowdInOneCornerForOneSecondIsFound) {
  Level level = costly_level(10, 60);
  for (Object& hazard : level.objects) {
    hazard.start = frames(2000);
    hazard.duration = frames(60);
    hazard.position = {{.value = Vec2{-7, 3}}};
    hazard.size = {{.value = Vec2{0.2F, 0.2F}}};
  }
  const LevelCost cost = cost_of_level(level);
  EXPECT_GT(cost.usual, 3000U);
  EXPECT_GE(cost.worst(1), static_cast<double>(cost.usual));
  EXPECT_GT(cost.worst(8), 7 * cost.worst(1));
}

TEST(LevelCosts, HarmlessChildrenThatMakeTheSceneSlowAreCounted) {
  Level level = deep_level(0, 1, 10);
  level.hierarchy = Hierarchy::affine;
  for (int key = 1; key < 10'000; ++key)
    level.objects[0].position.push_back({LevelTime{key}, Vec2{}, {}, true});
  const Object late{.parent = "link0", .delay = {.position = frames(1)}};
  level.objects.insert(level.objects.end(), 1000, late);
  EXPECT_GT(cost_of_level(level).usual, kDefaultTickBudget);
}

TEST(Hazards, ASearchCanBeInterrupted) {
  Timeline timeline{std::make_shared<BakedLevel>(std::make_shared<Level>(costly_level(2, 1))),
                    Seed{1}};
  std::atomic<bool> must_stop = false;
  timeline.interrupt_when(must_stop);
  EXPECT_FALSE(timeline.first_hazard_touching({}, {{}, 1}));
  must_stop = true;
  EXPECT_THROW(static_cast<void>(timeline.first_hazard_touching({}, {{}, 1})), Interrupted);
}

bool is_known(const Areas& areas, std::size_t period) { return areas.doubts()[period] == 0; }

bool covers_box(const Areas& areas, std::size_t period, const Affine& box) {
  return std::ranges::none_of(
      std::array<Vec2, 4>{{{-0.5F, -0.5F}, {0.5F, -0.5F}, {-0.5F, 0.5F}, {0.5F, 0.5F}}},
      [&](Vec2 corner) {
        return is_known(areas, period) && areas[period].is_apart_from({box.point(corner)});
      });
}

// Many of them last a single instant. The one numbered `period` holds `time`.
Periods periods_around(LevelTime time, std::size_t period, Random& random) {
  const auto margin = [&] { return frames(random.chance(0.6F) ? 0 : random.between(0, 90)); };
  Periods periods;
  LevelTime edge = time;
  for (std::size_t i = period + 1; i-- > 0;) periods.edges[i] = edge = edge - margin();
  edge = time;
  for (std::size_t i = period + 1; i <= kPeriods; ++i) periods.edges[i] = edge = edge + margin();
  return periods;
}

// In a period of one instant nothing but the slack hides a rounding.
TEST(HazardBounds, CoverEveryBoxInPeriodsOfAnyLengthWithAndWithoutTheSeed) {
  int known = 0;
  for (std::uint32_t seed = 1; seed <= last_level_seed(); ++seed) {
    const auto baked = varied_level(seed);
    HazardBounds seeded{baked->level(), baked->instances(), Seed{seed}, 8};
    HazardBounds unseeded{baked->level(), baked->instances(), std::nullopt, 8};
    Random random{seed};
    Scene scene;
    for (int instant = 0; instant < 50; ++instant) {
      sample_reference(scene, *baked, Seed{seed}, draw_instant(random, *baked));
      const std::size_t period = random.bits() % kPeriods;
      const Periods periods = periods_around(scene.time, period, random);
      for (const SceneObject& object : scene.objects) {
        if (!object.hurts) continue;
        const float radius = baked->hazard_index().radius(object.instance);
        const Areas areas = seeded.areas(object.instance, radius, periods);
        ASSERT_TRUE(
            covers_box(areas, period, object.box) &&
            covers_box(unseeded.areas(object.instance, radius, periods), period, object.box))
            << "seed " << seed << ", instant " << instant << ", instance " << object.instance;
        known += is_known(areas, period) ? 1 : 0;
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
  Periods periods;
  for (std::size_t i = 0; i <= kPeriods; ++i) periods.edges[i] = frames(25 * static_cast<int>(i));
  HazardBounds unseeded{baked->level(), baked->instances(), std::nullopt, 1};
  const Area bullet = unseeded.areas(0, unseeded.radius(0), periods)[1];
  EXPECT_NEAR(bullet.center.x, 3.75, 0.05);
  EXPECT_NEAR(bullet.reach.x, 1.5, 0.05);
  EXPECT_NEAR(bullet.reach.y, 0.25, 0.01);
  EXPECT_FALSE(is_known(unseeded.areas(1, unseeded.radius(1), periods), 1));
  HazardBounds seeded{baked->level(), baked->instances(), Seed{1}, 1};
  EXPECT_LT(seeded.areas(1, unseeded.radius(1), periods)[1].reach.x, 0.75);
}

TEST(HazardCells, FindWhatOverlapsAcrossTheWrapAndLeaveOutWhatIsFar) {
  HazardCells cells;
  for (InstanceIndex i = 0; i < 100; ++i) {
    cells.add(cell_box({{static_cast<float>(i) * 0.5F - 25, 0}, {0.1F, 0.1F}}));
  }
  cells.add(CellBoxes{Areas::unknown()}[0]);
  cells.add(cell_box({{0, 9}, {0.1F, 0.1F}}));
  std::vector<std::uint32_t> places;
  on_each_instruction_set([&] {
    cells.find(cell_box({{0, 0}, {0.45F, 0.45F}}), 0, static_cast<std::uint32_t>(cells.size()),
               places);
    EXPECT_EQ(places, (std::vector<std::uint32_t>{49, 50, 51, 100}));
  });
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

// Every place in it is taken by a new hazard each second.
std::shared_ptr<const BakedLevel> baked_relay(int live, int seconds) {
  return std::make_shared<BakedLevel>(std::make_shared<Level>(
      crowd_level(1, {.live = live, .generations = seconds, .seconds = seconds})));
}

TEST(HazardIndex, ASliceHoldsOnlyWhatLivesInItAndFewOfThoseAreNearAPoint) {
  const auto baked = baked_relay(100, 100);
  const HazardIndex& index = baked->hazard_index();
  EXPECT_LE(index.most_in_a_slice(), 300);
  const HazardIndex::Slice& slice = index.slice(index.slice_at(frames(3000)));
  std::vector<std::uint32_t> near;
  slice.cells.find(cell_box({{9, 5}}), 0, static_cast<std::uint32_t>(slice.cells.size()), near);
  EXPECT_GT(slice.bounded.size(), 60);
  EXPECT_LT(near.size(), slice.bounded.size() / 4);
}

TEST(Hazards, AMatchBakesNothingItselfAndItsQueriesSoonStopAllocating) {
  const auto baked = baked_relay(100, 200);
  const std::size_t bytes_before = allocations_so_far().bytes;
  Timeline timeline{baked, {1}};
  int hits = 0;
  const auto allocations_playing = [&](int from, int until, float radius) {
    const std::size_t before = allocations_so_far().count;
    for (int frame = from; frame < until; ++frame) {
      hits += timeline.first_hazard_touching(frames(frame), {{}, radius}) ? 1 : 0;
    }
    return allocations_so_far().count - before;
  };
  EXPECT_GT(allocations_playing(0, 3000, 20), 0);
  EXPECT_EQ(allocations_playing(3000, 12'000, 0.15F), 0);
  EXPECT_GT(hits, 3000);
  EXPECT_LT(allocations_so_far().bytes - bytes_before, 1'000'000);
}

TEST(Hazards, MatchesWithTheirOwnSeedsShareOneBakeAcrossThreads) {
  const auto baked = baked_relay(100, 10);
  std::vector<std::jthread> rooms;
  for (std::uint32_t seed = 1; seed <= 3; ++seed) {
    rooms.emplace_back([baked, seed] {
      Timeline timeline{baked, Seed{seed}};
      Random random{seed};
      for (int frame = 0; frame < 600; frame += 20) {
        EXPECT_GT(graze_each_hazard(timeline, frames(frame), random), 0);
      }
    });
  }
}

TEST(Hazards, EqualBruteForceBeyondEveryLimitOfTheBounds) {
  Random random{1};
  Level level{.length = frames(600)};
  for (int i = 0; i < 34'000; ++i) {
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
  EXPECT_GT(graze_each_hazard(timeline, frames(70), random, 37), 400);
}

}  // namespace
}  // namespace tutti
