// Shows what a scene costs for each live object, beside the plain evaluator on the same frames.
// An argument picks the rows whose name holds it.

#include <algorithm>

#include <fmt/format.h>
#include <malloc.h>

#include "shared/builtin/builtin.hpp"
#include "shared/level_io/level_source.hpp"
#include "shared/timeline/reference.hpp"
#include "shared/timeline/scene_hash.hpp"
#include "shared/timeline/simd/kernels.hpp"
#include "tests/bench/median.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/workloads.hpp"

namespace tutti {
namespace {

using Baked = std::shared_ptr<const BakedLevel>;

constexpr Seed kBenchSeed{1};
constexpr int kSceneRounds = 5;

// Instants at even steps, in seconds.
struct Playing {
  double from = 0;
  double until = 0;
  double step = 1.0 / 60;
};

template <class Work>
double seconds_taken(const Work& work) {
  const double began = thread_seconds();
  work();
  return thread_seconds() - began;
}

// `sample` returns the number of live objects.
template <class Sample>
double nanoseconds_an_object(const Baked& baked, Playing playing, const Sample& sample) {
  std::size_t objects = 0;
  const double seconds = seconds_taken([&] {
    for (int frame = 1; playing.from + frame * playing.step < playing.until; ++frame) {
      objects += sample(from_seconds(playing.from + frame * playing.step, baked->level().fps));
    }
  });
  return seconds * 1e9 / static_cast<double>(objects);
}

template <class Measure>
double median_of_rounds(const Measure& measure) {
  std::vector<double> rounds(kSceneRounds);
  std::ranges::generate(rounds, measure);
  return median_of(rounds);
}

// The first frame is a seek, and is not timed.
double nanoseconds_in_timeline(const Baked& baked, Playing playing) {
  Timeline timeline{baked, kBenchSeed};
  timeline.sample(from_seconds(playing.from, baked->level().fps));
  return nanoseconds_an_object(
      baked, playing, [&](LevelTime time) { return timeline.sample(time).objects.size(); });
}

// The reference plays only the first `share`.
void compare_scenes(std::string_view name, const Baked& baked, Playing playing, double share) {
  const LevelTime first = from_seconds(playing.from, baked->level().fps);
  const double ours = median_of_rounds([&] { return nanoseconds_in_timeline(baked, playing); });
  Scene scene;
  sample_reference(scene, *baked, kBenchSeed, first);
  const Playing part{playing.from, playing.from + (playing.until - playing.from) * share};
  const double plain = median_of_rounds([&] {
    return nanoseconds_an_object(baked, part, [&](LevelTime time) {
      sample_reference(scene, *baked, kBenchSeed, time);
      return scene.objects.size();
    });
  });
  fmt::print("{:<26} {:<6} {:6.1f} ns an object, reference {:7.1f}: {:5.1f} times faster\n", name,
             instruction_set(), ours, plain, plain / ours);
}

// As a verifier takes them: once a second, from a fresh timeline. Returns whether they agree.
bool compare_hashes(std::string_view name, const Baked& baked) {
  const Level& level = baked->level();
  const auto sum_of = [&](const auto& hash_at) {
    std::uint64_t sum = 0;
    for (LevelTime time; time < level.length; time = time + frames(level.fps)) {
      sum += hash_at(time).value;
    }
    return sum;
  };
  std::uint64_t our_sum = 0;
  const double ours = median_of_rounds([&] {
    return seconds_taken([&] {
      Timeline timeline{baked, kBenchSeed};
      our_sum = sum_of([&](LevelTime time) { return timeline.scene_hash(time); });
    });
  });
  std::uint64_t plain_sum = 0;
  const double plain = median_of_rounds([&] {
    return seconds_taken([&] {
      Scene scene;
      plain_sum = sum_of([&](LevelTime time) {
        sample_reference(scene, *baked, kBenchSeed, time);
        return hash_scene(scene, baked->instances());
      });
    });
  });
  fmt::print("{:<26} {:<6} {:6.1f} ms in all,    reference {:7.1f}: {:5.1f} times faster\n", name,
             instruction_set(), ours * 1e3, plain * 1e3, plain / ours);
  return our_sum == plain_sum;
}

void report_memory(std::string_view name, const Baked& baked) {
  const auto megabytes_in_use = [] {
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
  };
  const double before = megabytes_in_use();
  Timeline timeline{baked, kBenchSeed};
  for (LevelTime time; time < baked->level().length; time = time + frames(60))
    timeline.sample(time);
  fmt::print("{:<26} {:.2f} MB for a timeline\n", name, megabytes_in_use() - before);
}

Baked baked_crowd(CrowdOptions options) {
  return std::make_shared<BakedLevel>(std::make_shared<Level>(crowd_level(1, options)));
}

// The two take turns, so that both meet the same load on the computer.
void compare_with_ten_thousand(std::string_view name, const Baked& baked, Playing playing) {
  const Baked plain_crowd = baked_crowd({});
  std::vector<double> baselines;
  const double ours = median_of_rounds([&] {
    baselines.push_back(nanoseconds_in_timeline(plain_crowd, {2, 8}));
    return nanoseconds_in_timeline(baked, playing);
  });
  const double baseline = median_of(baselines);
  fmt::print("{:<26} {:<6} {:6.1f} ns an object, at 10,000 {:7.1f}: {:5.2f} times the cost\n", name,
             instruction_set(), ours, baseline, ours / baseline);
}

void compare_on_each_instruction_set(std::string_view name) {
  const Baked baked = baked_crowd({});
  for (const std::string_view set : instruction_sets()) {
    use_instruction_set(set);
    compare_scenes(name, baked, {2, 8}, 0.025);
  }
  use_instruction_set(instruction_sets().front());
}

void compare_on_level(std::string_view name, const std::optional<std::string>& source) {
  if (!source) return fmt::print("{:<26} is not at hand\n", name);
  const Result<LoadedLevel> loaded = open_level(*source);
  if (!loaded) return fmt::print("{:<26} {}\n", name, loaded.error().message);
  const Level& level = *loaded->level;
  compare_scenes(name, std::make_shared<BakedLevel>(loaded->level),
                 {0, to_seconds(level.length, level.fps)}, 1);
}

bool compare_all(std::string_view wanted) {
  std::string_view name;
  const auto is_next = [&](std::string_view row) {
    name = row;
    return row.find(wanted) != std::string_view::npos;
  };
  if (is_next("200 live")) compare_scenes(name, baked_crowd({.live = 200}), {2, 10}, 1);
  if (is_next("10,000 live, rigid")) compare_on_each_instruction_set(name);
  if (is_next("10,000 live, affine")) {
    compare_scenes(name, baked_crowd({.hierarchy = Hierarchy::affine}), {2, 8}, 0.025);
  }
  if (is_next("100,000 live")) {
    compare_with_ten_thousand(name, baked_crowd({.live = 100'000}), {2, 8});
  }
  if (is_next("10,000 of 1,000,000")) {
    compare_with_ten_thousand(name, baked_crowd({.generations = 100, .seconds = 300}), {100, 106});
  }
  for (const std::string& builtin : builtin_level_names()) {
    if (is_next(builtin)) compare_on_level(name, builtin);
  }
  for (const std::string_view imported : {"levels/flurry", "levels/logo"}) {
    if (is_next(imported)) compare_on_level(name, outside_data(imported));
  }
  if (!is_next("180 hashes of 2,000")) return true;
  const Baked swarm = baked_crowd({.live = 2000, .generations = 18, .seconds = 180});
  report_memory("2,000 of 36,000", swarm);
  return compare_hashes(name, swarm);
}

}  // namespace
}  // namespace tutti

int main(int count, char** words) try {
  const bool has_filter = count > 1 && words[1][0] != '-';
  if (tutti::compare_all(has_filter ? words[1] : "")) return 0;
  fmt::print(stderr, "the hashes differ from the reference's\n");
  return 1;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
