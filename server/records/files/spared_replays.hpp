#pragma once

#include <set>

#include "server/records/database/database.hpp"

namespace tutti {

// Says which recorded replays retention must keep. docs/moderation.md lists the reasons. Each call
// belongs inside a transaction.
class SparedReplays {
 public:
  // Only the oldest `max_flagged_runs` of the runs that await a decision spare their replays.
  SparedReplays(Database& database, int max_flagged_runs);

  [[nodiscard]] std::set<std::string> file_names() const;
  // Nothing if the database does not list the file.
  [[nodiscard]] std::optional<bool> spares(std::string_view file_name) const;

 private:
  Database* database_;
  std::int64_t last_flagged_run_;  // Flags on later runs spare nothing.
};

}  // namespace tutti
