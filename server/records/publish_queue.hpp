#pragma once

#include "server/records/records.hpp"

// Matches that wait to be sent to a central server. ingest_replay adds them.
namespace tutti {

inline constexpr int kMaxPublishQueue = 10'000;

struct Publication {
  MatchId match;
  Bytes bundle;  // The replay with its level.
  int failed_attempts = 0;
};

// The oldest that is due. It stays queued until it is finished. One whose files cannot be read is
// postponed, and gives an Error.
Result<std::optional<Publication>> next_publication(Store& store, UnixTime now);

// The central server has it, or will never take it.
Status finish_publication(Store& store, const MatchId& match);
// It is due again in 2 s, then twice as long after each failure, up to 5 minutes.
Status postpone_publication(Store& store, const MatchId& match, UnixTime now);

// Makes every match due at once.
Status hasten_publications(Store& store);

// Nothing if the match is not in the queue.
Result<std::optional<int>> failed_attempts_to_publish(Store& store, const MatchId& match);
Result<int> publish_queue_size(Store& store);

}  // namespace tutti
