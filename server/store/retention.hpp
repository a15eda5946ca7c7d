#pragma once

#include "server/store/store.hpp"

namespace tutti {

struct RetentionPolicy {
  std::optional<std::int64_t> max_age_seconds;
  std::optional<std::int64_t> max_bytes;  // Of all of DATA/replays.
};

struct RetentionReport {
  int removed = 0;
  std::int64_t removed_bytes = 0;
  std::int64_t kept_bytes = 0;  // Over the limit if that much is spared.
};

// Removes replay files, the oldest first; their matches stay as history. It spares a replay that
// holds a ranked run, an undecided flag, a struck run or a run of a key that is banned for good,
// one whose witness is withdrawn, one that waits to be published or ingested, and a running
// match's. While a backup is being made it removes nothing.
Result<RetentionReport> apply_retention(Store& store, const RetentionPolicy& policy, UnixTime now);

}  // namespace tutti
