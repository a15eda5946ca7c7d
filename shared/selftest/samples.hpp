#pragma once

#include "shared/level_io/load.hpp"
#include "shared/replay/match_result.hpp"
#include "shared/selftest/scene_sums.hpp"
#include "shared/timeline/baked_level.hpp"

// Small levels that between them use every easing, random kind, track, hierarchy and importer.
namespace tutti {

struct SampleFile {
  std::string_view name;
  std::string_view text;
};

[[nodiscard]] std::span<const SampleFile> sample_files();

struct Sample {
  std::string name;
  LoadedLevel loaded;
  std::shared_ptr<const BakedLevel> baked = std::make_shared<const BakedLevel>(loaded.level);
};

// One for each file, and "every_value" in the affine hierarchy too.
[[nodiscard]] std::vector<Sample> sample_levels();

struct SampleMatch {
  MatchResult result;
  Bytes replay;
};

// Its players walk, dash, follow a cursor, dodge and are hit.
[[nodiscard]] SampleMatch play_sample(const Sample& sample, Mode mode);

}  // namespace tutti
