#pragma once

#include <deque>
#include <map>

#include "shared/replay/verify.hpp"

namespace tutti {

// How many of a level's latest runs each new one is compared with.
inline constexpr std::size_t kMaxComparedRuns = 4096;

// Compares the runs of many replays, in the order in which it is given them.
class CopyFinder {
 public:
  // Adds a `near_copy` flag to each person's run that is nearly the same as an earlier one by
  // another player on that level. `source` names the replay in later flags. A replay that fails is
  // left out.
  void compare(std::string_view source, Verification& found);

  // Whether some level has had more than kMaxComparedRuns.
  [[nodiscard]] bool has_forgotten_runs() const { return has_forgotten_runs_; }

 private:
  struct Run {
    PlayerInfo player;
    std::string source;
    InputSignature signature;
  };

  static std::optional<ReviewFlag> flag_among(const std::deque<Run>& earlier, const Run& run,
                                              Slot slot);

  std::map<LevelId, std::deque<Run>> runs_;
  bool has_forgotten_runs_ = false;
};

}  // namespace tutti
