#pragma once

#include <deque>
#include <map>

#include "shared/review/flags.hpp"

namespace tutti {

// How many of a level's latest runs each new one is compared with.
inline constexpr std::size_t kMaxComparedRuns = 4096;

// Compares the runs of many replays, in the order in which it is given them.
class CopyFinder {
 public:
  struct Run {
    PublicKey key;  // All zeros offline.
    std::string name;
    std::string source;  // It names the replay in later flags.
    InputSignature signature;
  };

  // Remembers the run. Gives a flag if it is nearly the same as another player's on that level.
  std::optional<ReviewFlag> compare(const LevelId& level, Run run, Slot slot);

  // Whether some level has had more than kMaxComparedRuns.
  [[nodiscard]] bool has_forgotten_runs() const { return has_forgotten_runs_; }

 private:
  static std::optional<ReviewFlag> flag_among(const std::deque<Run>& earlier, const Run& run,
                                              Slot slot);

  std::map<LevelId, std::deque<Run>> runs_;
  bool has_forgotten_runs_ = false;
};

}  // namespace tutti
