// All of a build that `compare_builds.py` needs, linking nothing outside shared/.
//   determinism_probe record FOLDER   runs the self-test, and writes the samples' replays there
//   determinism_probe pack FOLDER     writes the samples and the built-in levels there, packed
//   determinism_probe verify FOLDER   verifies every replay below the folder

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "shared/builtin/builtin.hpp"
#include "shared/packed/packed.hpp"
#include "shared/replay/replay_reader.hpp"
#include "shared/replay/verify.hpp"
#include "shared/selftest/samples.hpp"
#include "shared/selftest/selftest.hpp"
#include "shared/system/files.hpp"
#include "shared/timeline/simd/kernels.hpp"

namespace tutti {
namespace {

bool record(const std::filesystem::path& folder) {
  const std::vector<SelfCheck> checks = run_selftest();
  for (const SelfCheck& check : checks) {
    if (!check.passed()) fmt::print(stderr, "{} {} on {}\n", check.subject, check.found, check.way);
  }
  const auto right = std::ranges::count_if(checks, &SelfCheck::passed);
  fmt::print("{} of {} hashes are right, on {}\n", right, checks.size(),
             fmt::join(instruction_sets(), ", "));
  for (const Sample& sample : sample_levels()) {
    for (const Mode mode : kModes) {
      const std::string name = fmt::format("{}-{}.tuttireplay", sample.name, mode_name(mode));
      const Status written = write_file(folder / name, play_sample(sample, mode).replay);
      if (!written) throw std::runtime_error(written.error().message);
    }
  }
  return right == std::ssize(checks);
}

bool pack(const std::filesystem::path& folder) {
  std::vector<Sample> levels = sample_levels();
  for (const std::string& name : builtin_level_names())
    levels.push_back({name, *builtin_level(name)});
  return std::ranges::all_of(levels, [&](const Sample& one) {
    return static_cast<bool>(
        write_file(folder / (one.name + ".packed"), pack_level(*one.loaded.level, {})));
  });
}

bool verify(const std::filesystem::path& folder) {
  const std::vector<Sample> samples = sample_levels();
  const LevelFinder find = [&](const LevelId& id) -> Result<std::shared_ptr<const BakedLevel>> {
    for (const Sample& sample : samples) {
      if (sample.loaded.id == id) return sample.baked;
    }
    return Error{"no sample has that id here"};
  };
  int count = 0;
  int sound = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
    if (!entry.is_regular_file()) continue;
    const Result<Bytes> file = read_file(entry.path(), kMaxReplayBytes);
    if (!file) throw std::runtime_error(file.error().message);
    const Verification outcome = verify_replay(*file, find);
    ++count;
    if (outcome.verdict == Verdict::consistent) {
      ++sound;
    } else {
      fmt::print(stderr, "{}: {}\n", entry.path().string(), outcome.reason);
    }
  }
  fmt::print("{} of {} replays verify\n", sound, count);
  return count > 0 && sound == count;
}

}  // namespace
}  // namespace tutti

int main(int argc, char** argv) try {
  const std::vector<std::string_view> words{argv + 1, argv + argc};
  if (words.size() == 2 && words[0] == "record") return tutti::record(words[1]) ? 0 : 1;
  if (words.size() == 2 && words[0] == "pack") return tutti::pack(words[1]) ? 0 : 1;
  if (words.size() == 2 && words[0] == "verify") return tutti::verify(words[1]) ? 0 : 1;
  std::fputs("usage: determinism_probe (record | pack | verify) FOLDER\n", stderr);
  return 2;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
