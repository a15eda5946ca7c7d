#pragma once

#include <stdexcept>

#include "shared/level_io/load.hpp"
#include "shared/sim/match.hpp"
#include "shared/timeline/timeline.hpp"

namespace tutti {

// `fields` is the inside of a level's JSON, without the format's version.
inline std::shared_ptr<const BakedLevel> bake_fields(const std::string& fields) {
  Diagnostics found;
  const Result<LoadedLevel> loaded = parse_level(R"({"tutti": 1, )" + fields + "}", found);
  if (!loaded) throw std::runtime_error(loaded.error().message);
  if (!found.warnings.empty()) throw std::runtime_error(found.warnings.front().message);
  return std::make_shared<const BakedLevel>(loaded->level);
}

// Hurts whoever stands near (x, 0) on that tick, if the playhead has run straight.
inline std::string strike(int tick, const std::string& x = "0") {
  return R"({"collider": "square", "size": [3, 3], "duration": 1, "position": [)" + x +
         R"(, 0], "start": )" + std::to_string(tick + 1) + "},";
}

inline std::string level_with(const std::string& strikes, const std::string& checkpoints = "") {
  return R"("length": 600, "objects": [)" + strikes + R"(], "checkpoints": [)" + checkpoints + "]";
}

// A match on a level written in a test, in which each player holds an input until it is changed.
struct SmallMatch {
  explicit SmallMatch(const std::string& fields, MatchOptions options = {}, int players = 1)
      : timeline(bake_fields(fields), Seed{1}), inputs(players) {
    options.seed = Seed{1};
    match = start_match(options, players);
    move_to_practice_start(match, timeline);
  }

  void run_one(const std::vector<RosterEvent>& events = {}) {
    step(match, timeline, inputs, events);
  }
  // Tick `last` runs too.
  void run_through(int last) {
    while (match.tick.index <= last) run_one();
  }
  void run_to_finish() {
    while (!match.finished) run_one();
  }
  // The ticks up to `last` on which a count of the first avatar rises.
  std::vector<int> rises_through(int last, std::int32_t Avatar::* count) {
    std::vector<int> ticks;
    while (match.tick.index <= last) {
      const std::int32_t before = avatar().*count;
      run_one();
      if (avatar().*count > before) ticks.push_back(match.tick.index - 1);
    }
    return ticks;
  }
  [[nodiscard]] const Avatar& avatar(std::size_t slot = 0) const { return match.avatars.at(slot); }

  Timeline timeline;
  Match match;
  std::vector<Input> inputs;
};

}  // namespace tutti
