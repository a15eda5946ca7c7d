#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tutti {

// The limit or rule that a client ran into.
enum class RefusalCause : std::uint8_t {
  version,
  password,
  server_full,
  banned,
  not_allowed,
  draining,
  room_limit,
  room_full,
  room_password,
  kicked,
  join_rate,
  chat_rate,
  upload_limit,
  records_busy,
};

// By RefusalCause.
inline constexpr auto kRefusalCauseNames = std::to_array<std::string_view>(
    {"version", "password", "server_full", "banned", "not_allowed", "draining", "room_limit",
     "room_full", "room_password", "kicked", "join_rate", "chat_rate", "upload_limit",
     "records_busy"});
static_assert(kRefusalCauseNames.size() ==
              static_cast<std::size_t>(RefusalCause::records_busy) + 1);

struct HubCounters {
  std::uint64_t malformed_messages = 0;
  std::uint64_t floods = 0;
  std::uint64_t timeouts = 0;
  std::uint64_t packets_over_rate = 0;
  std::uint64_t desyncs_reported = 0;
  std::uint64_t matches_started = 0;
  std::uint64_t matches_ended = 0;
  // A match adds its own when it ends.
  std::uint64_t filled_ticks = 0;
  std::array<std::uint64_t, kRefusalCauseNames.size()> refusals{};  // By RefusalCause.

  [[nodiscard]] std::uint64_t refused(RefusalCause cause) const {
    return refusals[static_cast<std::size_t>(cause)];
  }
};

}  // namespace tutti
