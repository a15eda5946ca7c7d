#pragma once

#include <set>

#include "protocol/session/lobby/rooms.hpp"

namespace tutti {

// Takes levels from the hosts of rooms, within the server's limits.
class Uploads {
 public:
  Uploads(RoomContext& context, Peers& peers, Rooms& rooms)
      : context_(context), peers_(peers), rooms_(rooms) {}

  Status handle(Peer& peer, OfferLevel& offer, Instant now);
  Status handle(Peer& peer, LevelChunk& chunk, Instant now);
  void advance_to(Instant now);
  void upload_checked(PeerId from, Result<std::shared_ptr<const OfferedLevel>> level);

 private:
  [[nodiscard]] std::size_t uploads_held() const;
  void advance_upload(Peer& peer, Instant now);

  RoomContext& context_;
  Peers& peers_;
  Rooms& rooms_;
  std::set<PeerId> uploaders_;  // Some may have finished or gone.
  std::size_t uploads_being_checked_ = 0;
};

}  // namespace tutti
