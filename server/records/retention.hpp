#pragma once

#include "server/records/store.hpp"

namespace tutti {

struct RetentionPolicy {
  std::optional<std::int64_t> max_age_seconds;
  std::optional<std::int64_t> max_bytes;  // For the replays and the levels that they need.
  int max_flagged_runs = 1000;  // Anyone can earn flags at will, so only so many are spared.
};

struct RetentionReport {
  int removed = 0;
  std::int64_t removed_bytes = 0;
  std::int64_t kept_bytes = 0;  // What max_bytes limits. It is over that if so much is spared.
  int removed_levels = 0;
};

// Removes replay files, the oldest first, and then the levels that no replay needs. A match stays
// as history, unless it is private, purged or on no board. It keeps what SparedReplays names, and
// a file that waits to be recorded, is too new to be read or is still being written. While a backup
// is being made it removes nothing.
Result<RetentionReport> apply_retention(Store& store, const RetentionPolicy& policy, UnixTime now);

}  // namespace tutti
