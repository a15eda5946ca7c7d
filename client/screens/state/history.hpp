#pragma once

#include <future>
#include <map>

#include "client/screens/place.hpp"
#include "protocol/session/client/live_match.hpp"
#include "shared/replay/replay_reader.hpp"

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

struct ReplayToWatch {
  std::shared_ptr<const Replay> replay;
  ReadyLevel level;
  std::optional<Slot> followed;  // At first. Without one it is the player, if they took part.
  Place back_to = Place::replays;
};

Result<Replay> load_replay(const std::filesystem::path& file);
// Unless the level is given, looks for it in `level_folders`, in the data folder that the file lies
// in, and among the built-in levels.
Result<ReplayToWatch> open_replay(const std::filesystem::path& file,
                                  std::vector<std::filesystem::path> level_folders,
                                  std::optional<LoadedLevel> level = {});

}  // namespace tutti
