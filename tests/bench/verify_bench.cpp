// Times verifying a replay, bake included, against testing every hazard on every tick.
// An argument keeps only the workloads whose name holds it.

#include <algorithm>

#include <fmt/format.h>

#include "shared/builtin/builtin.hpp"
#include "shared/core/random.hpp"
#include "shared/level_io/load.hpp"
#include "shared/math/trig.hpp"
#include "shared/replay/offline_match.hpp"
#include "shared/replay/verify.hpp"
#include "shared/sim/motion.hpp"
#include "shared/timeline/reference.hpp"
#include "tests/bench/median.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/workloads.hpp"

namespace tutti {
namespace {

constexpr int kPlayers = 4;
constexpr int kSeconds = 180;
constexpr int kHazardsAlive = 2000;
constexpr Seed kSeed{1};
constexpr Vec2 kHalfView{35.5F, 20};

// Position, rotation and scale are each keyed about once a second, with mixed eases, and a quarter
// of the hazards have a parent. All stay in or about the view.
class SwarmMaker {
 public:
  // One that dies is followed by another.
  SwarmMaker(int lifetime_seconds, bool is_random)
      : lifetime_(frames(lifetime_seconds * 60)), is_random_(is_random) {}

  LoadedLevel make() && {
    level_.length = frames(kSeconds * 60);
    level_.camera.zoom = {{.value = 2 * kHalfView.y}};
    for (int family = 0; family < kHazardsAlive / 4; ++family) {
      const bool is_staggered = lifetime_ < level_.length;
      LevelTime start = frames(is_staggered ? -random_.unit() * to_frames(lifetime_) : 0);
      for (; start < level_.length; start = start + lifetime_) {
        for (int free = 0; free < 3; ++free) add_hazard(start, "");
        add_hazard(start, level_.objects.back().id);
      }
    }
    return *adopt_level(std::move(level_));
  }

 private:
  Vec2 point_within(Vec2 half) {
    return Vec2{random_.between(-1, 1), random_.between(-1, 1)} * half;
  }

  template <class Value, class Draw>
  Track<Value> keys(const Draw& draw) {
    Track<Value> track;
    for (LevelTime time; track.empty() || track.back().time < lifetime_;
         time = time + frames(random_.whole(45, 75))) {
      track.push_back({time, draw(), {static_cast<EaseKind>(random_.whole(0, kNamedEases - 1))}});
    }
    return track;
  }

  // From 3 to 7 units on, turning back at the edge of the view.
  Vec2 next_stop(Vec2 from) {
    const Vec2 way = heading(random_.between(0, 2 * kPi));
    const Vec2 stride = way * random_.between(3, 7);
    return {from.x + (std::abs(from.x + stride.x) < kHalfView.x ? stride.x : -stride.x),
            from.y + (std::abs(from.y + stride.y) < kHalfView.y ? stride.y : -stride.y)};
  }

  void add_hazard(LevelTime start, const std::string& parent) {
    const auto number = static_cast<std::int32_t>(level_.objects.size());
    Object object{.id = std::to_string(number), .parent = parent, .start = start};
    object.duration = lifetime_;
    object.salt = number;
    object.collider = object.shape;
    object.size = {{.value = Vec2{0.25F, 0.25F}}};
    Vec2 stop = point_within(kHalfView);
    object.position = keys<VectorValue>([&]() -> VectorValue {
      if (!parent.empty()) return point_within({2, 2});
      if (is_random_) return RandomRect{-kHalfView, kHalfView};
      return stop = next_stop(stop);
    });
    object.rotation = keys<NumberValue>([&] { return random_.between(-kPi, kPi); });
    object.scale = keys<VectorValue>([&] { return Vec2{1, 1} + point_within({0.4F, 0.4F}); });
    level_.objects.push_back(std::move(object));
  }

  LevelTime lifetime_;
  bool is_random_;
  Random random_{kSeed.value};
  Level level_;
};

struct Recording {
  Bytes file;
  std::vector<LevelTime> times;                        // By tick.
  std::vector<std::array<Circle, kPlayers>> hitboxes;  // By tick.
  int protected_ticks = 0;                             // Summed over the avatars.
};

// Hits cost no life, so all four play to the end.
Recording record(const LoadedLevel& level) {
  MatchHeader header{.level = level.id, .options = {.lives = 0, .seed = kSeed}};
  header.players.resize(kPlayers, {.name = "bot"});
  std::vector<std::unique_ptr<Bot>> bots(kPlayers);
  for (int i = 0; i < kPlayers; ++i) bots[i] = make_bot(BotStyle::wander, i);
  const auto baked = std::make_shared<BakedLevel>(level.level);
  OfflineMatch played{header, baked, std::move(bots), {kSeconds * kTicksPerSecond}};
  Timeline timeline{baked, kSeed};
  Recording recording;
  while (!played.match().finished) {
    played.step();
    const Match& match = played.match();
    const float radius = arena_at(timeline, match.playhead).hitbox_radius;
    recording.times.push_back(match.playhead);
    std::array<Circle, kPlayers>& hitboxes = recording.hitboxes.emplace_back();
    for (int i = 0; i < kPlayers; ++i) {
      hitboxes[i] = {match.avatars[i].position, radius};
      recording.protected_ticks += match.avatars[i].hit_protection > 0 ? 1 : 0;
    }
  }
  recording.file = played.take_replay();
  return recording;
}

// Gives the median processor time of each. They take turns, so that all meet the same load.
template <class... Works>
std::array<double, sizeof...(Works)> median_milliseconds(const Works&... works) {
  constexpr int kRounds = 5;
  std::array<std::vector<double>, sizeof...(Works)> times;
  const auto time = [](std::vector<double>& taken, const auto& work) {
    const double began = thread_seconds();
    work();
    taken.push_back(1000 * (thread_seconds() - began));
  };
  for (int round = 0; round < kRounds; ++round) {
    std::size_t next = 0;
    (time(times[next++], works), ...);
  }
  std::array<double, sizeof...(Works)> medians{};
  std::ranges::transform(times, medians.begin(), median_of);
  return medians;
}

// These two ask for every avatar on every tick, protected or not, and sum the instances found.
std::uint64_t touch_by_brute_force(const LoadedLevel& level, const Recording& recording) {
  Timeline timeline{std::make_shared<BakedLevel>(level.level), kSeed};
  std::uint64_t sum = 0;
  for (std::size_t tick = 0; tick < recording.times.size(); ++tick) {
    const Scene& scene = timeline.sample(recording.times[tick]);
    for (const Circle& hitbox : recording.hitboxes[tick]) {
      const std::vector<Hazard> found = reference_hazards(scene, timeline.baked(), hitbox);
      if (!found.empty()) sum += std::ranges::min(found, {}, &Hazard::instance).instance + 1;
    }
  }
  return sum;
}

std::uint64_t touch_by_query(Timeline timeline, const Recording& recording) {
  std::uint64_t sum = 0;
  for (std::size_t tick = 0; tick < recording.times.size(); ++tick) {
    for (const Circle& hitbox : recording.hitboxes[tick]) {
      const auto first = timeline.first_hazard_touching(recording.times[tick], hitbox);
      if (first) sum += first->instance + 1;
    }
  }
  return sum;
}

void hash_scenes(Timeline timeline, const Recording& recording) {
  for (std::size_t tick = 0; tick < recording.times.size(); tick += kSceneHashInterval.value) {
    static_cast<void>(timeline.scene_hash(recording.times[tick]));
  }
}

// Gives whether the replay verified, and the queries found what brute force did.
bool measure(std::string_view name, const LoadedLevel& level) {
  const Recording recording = record(level);
  // A built-in level is made once and kept, but its bake is not: each call does all of it.
  const auto bake = [&] { return std::make_shared<const BakedLevel>(level.level); };
  const auto baked = bake();
  Verdict verdict{};
  std::uint64_t expected = 0;
  std::uint64_t found = 0;
  const auto [baseline, verifying, baking, hashing, asking] = median_milliseconds(
      [&] { expected = touch_by_brute_force(level, recording); },
      [&] {
        verdict = verify_replay(recording.file, [&](const LevelId&) { return bake(); }).verdict;
      },
      bake, [&] { hash_scenes({baked, kSeed}, recording); },
      [&] { found = touch_by_query({baked, kSeed}, recording); });

  const auto ticks = static_cast<double>(recording.times.size());
  fmt::print("{} ({} objects, {:.0f} s, avatars protected {:.0f}% of it)\n", name,
             baked->instances().size(), ticks / kTicksPerSecond,
             100 * recording.protected_ticks / (ticks * kPlayers));
  fmt::print(
      "  verify {:.1f} ms, baseline {:.0f} ms: {:.1f} times faster, {:.0f} times real time\n",
      verifying, baseline, baseline / verifying, 1000 * ticks / kTicksPerSecond / verifying);
  fmt::print(
      "  alone: bake {:.1f} ms, scene hashes {:.1f} ms, queries if never protected {:.1f} ms\n",
      baking, hashing, asking);
  return verdict == Verdict::consistent && found == expected;
}

}  // namespace
}  // namespace tutti

int main(int argc, char** argv) try {
  using namespace tutti;
  const std::string_view filter = argc > 1 ? argv[1] : "";
  bool is_sound = true;
  const auto run = [&](std::string_view name, const auto& make) {
    if (name.find(filter) != std::string_view::npos) is_sound = measure(name, make()) && is_sound;
  };
  run("2,000 lasting hazards", [] { return SwarmMaker{kSeconds, false}.make(); });
  run("2,000 hazards of 4 s each", [] { return SwarmMaker{4, false}.make(); });
  run("2,000 hazards, each key random over the view",
      [] { return SwarmMaker{kSeconds, true}.make(); });
  for (const std::string& name : builtin_level_names()) {
    run(name, [&] { return *builtin_level(name); });
  }
  for (const std::string_view name : {"levels/flurry", "levels/logo"}) {
    if (const auto path = outside_data(name)) {
      run(name, [&] { return *load_level(*path); });
    } else {
      fmt::print("{} is skipped: it is someone else's, and does not lie beside the checkout\n",
                 name);
    }
  }
  if (!is_sound) fmt::print(stderr, "a replay did not verify, or a query missed a hazard\n");
  return is_sound ? 0 : 1;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
