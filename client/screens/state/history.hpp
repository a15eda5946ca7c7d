#pragma once

#include <future>
#include <map>

#include "protocol/session/client/live_match.hpp"

namespace tutti {

struct BestResult {
  int per_mille = 0;  // Of the level.
  int hits = 0;

  friend bool operator==(BestResult, BestResult) = default;
};

// Best results count only where the rules are no easier than by default.
[[nodiscard]] bool counts_for_best(const MatchOptions& options);

// The matches that a player has seen to their end. Its folder is laid out like a server's data
// folder, so that `tuttictl verify` finds each replay's level.
class History {
 public:
  explicit History(std::filesystem::path folder);

  // The match must have an end. Files are written on another thread.
  void add(const LiveMatch& match);
  // Why the latest match could not be saved, once.
  [[nodiscard]] std::optional<Error> take_failure();

  [[nodiscard]] std::optional<BestResult> best(const LevelId& level) const;
  // Whether that match bettered an earlier result.
  [[nodiscard]] bool set_a_record(const MatchId& match) const { return record_ == match; }
  // The newest first.
  [[nodiscard]] std::vector<std::filesystem::path> replays() const;

 private:
  void note_result(const LiveMatch& match);

  std::filesystem::path folder_;
  std::map<LevelId, BestResult> best_;
  std::optional<MatchId> record_;
  std::future<Status> saving_;
};

}  // namespace tutti
