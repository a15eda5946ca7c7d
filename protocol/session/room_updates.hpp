#pragma once

// A room's state travels as changes, since that of a large room would not fit one message.

#include <optional>
#include <span>
#include <vector>

#include "protocol/messages/messages.hpp"

namespace tutti {

// Gives the encoded parts of the update that leads to `room` from the members that a client knows,
// or from nothing.
[[nodiscard]] std::vector<Bytes> encode_room_update(
    const RoomState& room, std::optional<std::span<const MemberState>> known);

// Gathers the parts of each update, so that a client never sees half of one.
class RoomUpdateReader {
 public:
  // Gives the whole update once `part` is its last.
  Result<std::optional<RoomUpdate>> add(RoomUpdate part);

 private:
  std::optional<RoomUpdate> gathered_;
};

// Fails if the room would have too many members.
Status apply_room_update(RoomUpdate update, RoomState& room);

}  // namespace tutti
