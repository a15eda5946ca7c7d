#pragma once

#include <filesystem>
#include <map>

#include "shared/core/ids.hpp"
#include "shared/core/result.hpp"
#include "shared/sim/standings.hpp"

// A player's best result on each level, in a file of "level per_mille hits" lines.
namespace tutti {

struct BestResult {
  int per_mille = 0;  // How much of the level was reached.
  int hits = 0;

  friend bool operator==(BestResult, BestResult) = default;
};

[[nodiscard]] BestResult result_from(const Standing& standing);
// A level that is cleared gives S, A and B for up to two hits, C for up to five, and else D. E is
// for one that is not.
[[nodiscard]] std::string_view grade_of(BestResult result);

using BestResults = std::map<LevelId, BestResult>;

// Keeps `result` if it came further than the level's best, or as far with fewer hits, or if the
// level has none. Gives whether it did.
bool keep_if_better(BestResults& best, const LevelId& level, BestResult result);

// Skips lines that cannot be used.
Result<BestResults> load_best_results(const std::filesystem::path& file);
// Writes those of `results` that beat the file's own. Every other line stays.
Status save_best_results(const std::filesystem::path& file, const BestResults& results);

}  // namespace tutti
