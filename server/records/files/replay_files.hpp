#pragma once

#include <vector>

#include "server/records/store.hpp"

namespace tutti {

// DATA/replays beside what the database says of it. Each list is in order of name.
struct ReplayFiles {
  std::vector<std::string> listed;
  std::vector<std::string> unlisted;
  int forgotten = 0;
};

// The database forgets the files that are gone. One that comes back is ingested again.
Result<ReplayFiles> survey_replay_files(Store& store);

// forget_replay_file for a missing file, in a transaction of its own.
Status forget_listed_file(Store& store, std::string_view name);

}  // namespace tutti
