#pragma once

#include "protocol/messages/conduct_messages.hpp"
#include "server/records/records.hpp"

namespace tutti {

// The chat that is kept for moderators. `server` is empty for this one, and else a member's key.

inline constexpr int kMaxKeptLines = 1'000'000;  // Past it, the oldest go.

// A member's line that is there already is passed over.
Status keep_lines(Store& store, std::span<const SaidLine> lines, std::string_view server = {});
// Overwrites each line whose own time is over, or that is older than `max_age_seconds`.
Status forget_old_lines(Store& store, UnixTime now, UnixTime max_age_seconds);

// The key with that fingerprint among those who spoke or were reported, who need not have played.
Result<std::optional<PublicKey>> find_speaker(Store& store, const Fingerprint& fingerprint);

struct ChatFilter {
  std::optional<PublicKey> speaker;
  std::optional<std::string> room;
  std::optional<std::string> server;
  UnixTime from = 0;
  UnixTime to = INT64_MAX;
};
// The range counts from the latest line that fits, and the oldest within it comes first.
Result<std::vector<SaidLine>> kept_lines(Store& store, const ChatFilter& filter,
                                         const PageRange& range);

}  // namespace tutti
