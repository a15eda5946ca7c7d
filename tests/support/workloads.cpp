#include "tests/support/workloads.hpp"

#include <ctime>

#include "shared/core/random.hpp"
#include "shared/level/limits.hpp"

namespace tutti {
namespace {

constexpr int kCrowdFps = 60;

template <class Value, class Draw>
Track<Value> crowd_track(Random& random, int duration, const Draw& draw) {
  Track<Value> track;
  track.reserve(duration / kCrowdFps + 3);
  for (int frame = 0;; frame += random.whole(kCrowdFps / 2, kCrowdFps * 3 / 2)) {
    const auto ease = static_cast<EaseKind>(random.whole(0, kNamedEases - 1));
    track.push_back({frames(frame), draw(), {ease}});
    if (frame >= duration) return track;
  }
}

Object crowd_member(Random& random, int start, int duration, bool is_child) {
  const auto point = [&](float low, float high) {
    return Vec2{random.between(low, high), random.between(low, high)};
  };
  const Vec2 reach = is_child ? Vec2{1, 1} : Vec2{9, 5};
  Object object{.start = frames(start),
                .duration = frames(duration),
                .salt = random.whole(0, 1'000'000),
                .collider = CatalogueShape{}};
  object.position = crowd_track<VectorValue>(random, duration, [&]() -> VectorValue {
    if (random.chance(0.125F)) return RandomRect{-reach, reach};
    return point(-1, 1) * reach;
  });
  object.rotation =
      crowd_track<NumberValue>(random, duration, [&] { return random.between(-6, 6); });
  object.scale = crowd_track<VectorValue>(random, duration, [&] { return point(0.5F, 1.5F); });
  object.size = {{.value = Vec2{0.1F, 0.1F}}};
  object.color = {{.value = {.colors = {rgb(random.whole(0, 0xff'ffff))}}}};
  return object;
}

}  // namespace

Level crowd_level(std::uint64_t seed, CrowdOptions options) {
  Random random{seed};
  const int length = options.seconds * kCrowdFps;
  const int life = length / options.generations;
  Level level{.fps = kCrowdFps, .length = frames(length), .hierarchy = options.hierarchy};

  // A child changes hands together with its parent.
  std::vector<int> parents(options.live, -1);
  std::vector<int> shifts(options.live);
  for (int place = 0; place < options.live; ++place) {
    if (place % 4 == 3) parents[place] = random.whole(0, place - 1);
    shifts[place] =
        parents[place] < 0 ? random.whole(-life / 2, life / 2 - 1) : shifts[parents[place]];
  }

  level.objects.reserve(static_cast<std::size_t>(options.live) * options.generations);
  for (int generation = 0; generation < options.generations; ++generation) {
    const auto id_of = [&](int place) { return std::to_string(generation * options.live + place); };
    for (int place = 0; place < options.live; ++place) {
      const int start = generation == 0 ? 0 : generation * life + shifts[place];
      const int end =
          generation + 1 == options.generations ? length : (generation + 1) * life + shifts[place];
      level.objects.push_back(crowd_member(random, start, end - start, parents[place] >= 0));
      level.objects.back().id = id_of(place);
      if (parents[place] >= 0) level.objects.back().parent = id_of(parents[place]);
    }
  }
  return level;
}

Level deep_level(int hazards, int depth, int seconds) {
  Random random{1};
  Level level{.name = "Deep", .length = frames(seconds * kCrowdFps)};
  std::string parent;
  for (int link = 0; link < depth; ++link) {
    const float turn = random.between(0.2F, 1) * static_cast<float>(seconds);
    level.objects.push_back({.id = "link" + std::to_string(link),
                             .parent = parent,
                             .shape = NoShape{},
                             .position = {{.value = Vec2{0.05F, 0}}},
                             .rotation = {{frames(0), 0.0F}, {level.length, turn}}});
    parent = level.objects.back().id;
  }
  for (int i = 0; i < hazards; ++i) {
    level.objects.push_back(
        {.parent = parent,
         .collider = CatalogueShape{},
         .position = {{.value = Vec2{random.between(-9, 9), random.between(-9, 9)}}},
         .size = {{.value = Vec2{0.02F, 0.02F}}}});
  }
  return level;
}

Level costly_level(int hazards, int seconds) {
  Level level{.name = "Costly", .length = frames(seconds * kCrowdFps)};
  Mesh& corner = level.shapes["corner"];
  corner.vertices = {{0.5F, 0.5F}, {0.49F, 0.5F}, {0.5F, 0.49F}};
  corner.triangles.assign(kMaxMeshTriangles, {0, 1, 2});
  level.objects.assign(
      hazards,
      {.shape = NoShape{}, .collider = CustomShape{"corner"}, .size = {{.value = Vec2{100, 100}}}});
  return level;
}

double thread_seconds() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

}  // namespace tutti
