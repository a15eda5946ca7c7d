#pragma once

#include "protocol/session/ready_level.hpp"
#include "protocol/session/token_bucket.hpp"

namespace tutti {

struct UploadLimits {
  std::size_t max_bytes = 0;  // As sent. 0 refuses all uploads.
  std::size_t max_objects = 50'000;
  std::size_t max_held = 8;  // Under way or in use, over all rooms.
};

// Where a connection comes from, as limits count it. Empty for one that they do not apply to.
using Origin = std::string;

struct HubConfig {
  std::string name = "Tutti server";
  std::string message_of_the_day;
  std::string password;
  std::size_t max_connections = 4000;
  std::size_t max_rooms = 512;
  std::size_t max_rooms_per_origin =
      8;                               // A room counts against its creator for as long as it lasts.
  std::size_t max_room_members = 300;  // At most kMaxRoomMembers.
  Rate chat{1, 5};
  UploadLimits uploads;

  // How long a room waits for the rest, once half of its players are ready, and once one is.
  Duration wait_for_few = std::chrono::seconds{20};
  Duration wait_for_most = std::chrono::seconds{60};

  std::vector<std::shared_ptr<const OfferedLevel>> levels;  // At least one.
};

// Unpacks and bakes a host's level, unless it breaks a rule or is too much for a shared server.
Result<std::shared_ptr<const OfferedLevel>> check_upload(ByteView packed,
                                                         const UploadLimits& limits);

}  // namespace tutti
