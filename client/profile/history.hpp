#pragma once

#include <future>

#include "client/profile/best_results.hpp"
#include "protocol/session/live_match.hpp"

namespace tutti {

// Such as "2026-03-14 21.05.59 Overture", with the present time.
[[nodiscard]] std::string dated_file_name(const MatchHeader& header);

// Best results count only where the rules are no easier than by default.
[[nodiscard]] bool counts_for_best(const MatchOptions& options);

// The matches that a player has seen to their end. Its folder is laid out like a server's data
// folder, so that `tuttictl verify` finds each replay's level. Several windows may share it.
class History {
 public:
  explicit History(std::filesystem::path folder);

  // The match must have an end. Its replay is made and written on another thread.
  void add(const LiveMatch& match);
  // What could not be read or saved, once. It is also printed on standard error.
  [[nodiscard]] std::optional<Error> take_failure();

  [[nodiscard]] std::optional<BestResult> best(const LevelId& level) const;
  // Whether that match bettered an earlier result.
  [[nodiscard]] bool set_a_record(const MatchId& match) const { return record_ == match; }
  // The newest first.
  [[nodiscard]] std::vector<std::filesystem::path> replays() const;

 private:
  Status read_best();
  void note_result(const LiveMatch& match);

  std::filesystem::path folder_;
  BestResults best_;
  std::optional<Error> reading_failure_;
  std::optional<MatchId> record_;
  std::future<Status> saving_;
};

}  // namespace tutti
