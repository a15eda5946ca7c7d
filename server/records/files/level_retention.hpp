#pragma once

#include <map>

#include "server/records/files/kept_files.hpp"
#include "shared/core/ids.hpp"

namespace tutti {

// Which files of DATA/levels the replays need, during one pass of retention. A replay needs its
// level whether it is recorded, waits to be, is still being written or has gone missing.
class NeededLevels {
 public:
  // `replays` are the files of DATA/replays.
  static Result<NeededLevels> survey(Store& store, const std::vector<KeptFile>& replays);

  // The size of the levels that are needed.
  [[nodiscard]] std::int64_t bytes() const;
  // Hears that a replay is gone. Gives the size of its level if no other replay needs that.
  std::int64_t release(const KeptFile& replay);
  // Removes the other levels, but for those that a match has archived lately. Gives their number.
  Result<int> remove_unneeded(Store& store, UnixTime now) const;

 private:
  struct Need {
    int replays = 0;
    std::int64_t bytes = 0;
  };

  Status add_recorded(Database& database);
  void add_unrecorded(const KeptFile& replay);

  std::vector<KeptFile> levels_;
  std::map<std::string, LevelId> level_of_replay_;  // By the replay's file name.
  std::map<LevelId, Need> needs_;
  bool has_unknown_need_ = false;  // A replay is too new, or cannot be read just now.
};

}  // namespace tutti
