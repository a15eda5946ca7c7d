// Shows that loading a level is linear in its size, in time and in memory.

#include <algorithm>
#include <chrono>
#include <fstream>

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "shared/level_io/load.hpp"
#include "tests/bench/median.hpp"
#include "tests/support/paths.hpp"

namespace tutti {
namespace {

struct LoadCost {
  double seconds = 0;
  double peak_megabytes = 0;
};

// Groups of eight animated hazards, of which the first is the others' parent.
void write_bench_level(const std::filesystem::path& path, int objects) {
  std::ofstream file{path};
  file << R"({"tutti": 1, "length": 36000, "objects": [)";
  for (int i = 0; i < objects; ++i) {
    const std::string parent = i % 8 == 0 ? "" : fmt::format("o{}", i - i % 8);
    file << fmt::format(R"(
{{"id": "o{0}", "parent": "{1}", "start": {2}, "duration": 240, "salt": {0}, "shape": "circle",
 "collider": "circle", "color": "#ff3366", "size": [0.5, 0.5],
 "position": [{{"frame": 0, "value": {{"rect": [[-10, -4], [-10, 4]]}}}},
  {{"frame": 120, "value": [{3}.25, 1.5], "ease": "OutQuad"}}, {{"frame": 240, "value": [10, 0]}}],
 "rotation": [{{"frame": 0, "value": 0}}, {{"frame": 240, "value": 6.283, "ease": "InOutSine"}}]}},)",
                        i, parent, i / 8 * 7 % 35'000, i % 9);
  }
  file << "]}";
}

// In a process of its own, whose peak memory is then this load's.
std::optional<LoadCost> load_in_child(const std::filesystem::path& path) {
  const auto began = std::chrono::steady_clock::now();
  const pid_t child = fork();
  if (child == 0) {
    const Result<LoadedLevel> loaded = load_level(path);
    _exit(loaded ? 0 : 1);
  }
  int status = 0;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0) return std::nullopt;
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
  return LoadCost{taken.count(), static_cast<double>(usage.ru_maxrss) * 1024 / 1e6};
}

std::optional<LoadCost> median_load_of(int objects) {
  constexpr int kRounds = 5;
  const ScratchFolder scratch;
  const std::filesystem::path path = scratch.path() / "level.json";
  write_bench_level(path, objects);
  std::vector<double> seconds;
  std::vector<double> megabytes;
  for (int round = 0; round < kRounds; ++round) {
    const std::optional<LoadCost> cost = load_in_child(path);
    if (!cost) return std::nullopt;
    seconds.push_back(cost->seconds);
    megabytes.push_back(cost->peak_megabytes);
  }
  const LoadCost median{.seconds = median_of(seconds), .peak_megabytes = median_of(megabytes)};
  fmt::print("load {:>7} objects, {:5.1f} MB: {:.3f} s, peak {:.0f} MB\n", objects,
             static_cast<double>(std::filesystem::file_size(path)) / 1e6, median.seconds,
             median.peak_megabytes);
  return median;
}

}  // namespace
}  // namespace tutti

int main() {
  const auto small = tutti::median_load_of(10'000);
  const auto large = tutti::median_load_of(100'000);
  const auto fifty_megabytes = tutti::median_load_of(116'000);
  if (!small || !large || !fifty_megabytes) {
    fmt::print(stderr, "a level did not load\n");
    return 1;
  }
  fmt::print("10 times the objects: {:.1f} times the time, {:.1f} times the memory\n",
             large->seconds / small->seconds, large->peak_megabytes / small->peak_megabytes);
}
