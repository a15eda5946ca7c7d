#pragma once

#include "client/screens/state/replay_player.hpp"

namespace tutti {

// An earlier run to race against. It is shown by the level's time, so that it keeps pace through
// either side's rewinds: of a part that it played twice, the later attempt counts.
class Rival {
 public:
  // `run.followed` must be one of its players.
  Rival(ReplayToWatch run, std::string name) : name_(std::move(name)), player_(std::move(run)) {}

  // Works out some more of its path. Call it once a frame, from the countdown on.
  void prepare();
  // Nothing while it was not alive.
  [[nodiscard]] std::optional<Vec2> position_at(LevelTime playhead) const;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const ReplayToWatch& run() const { return player_.watched(); }

 private:
  struct Point {
    LevelTime playhead;
    std::optional<Vec2> position;
  };

  std::string name_;
  ReplayPlayer player_;
  std::vector<Point> path_;  // In rising order of time.
};

}  // namespace tutti
