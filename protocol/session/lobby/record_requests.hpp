#pragma once

#include "protocol/session/lobby/rooms.hpp"

namespace tutti {

// Limits players' questions about leaderboards and ranked runs, and passes them on to whoever keeps
// the records.
class RecordRequests {
 public:
  RecordRequests(RoomContext& context, Peers& peers) : context_(context), peers_(peers) {}

  Status handle(Peer& peer, ListBoards& list, Instant now);
  Status handle(Peer& peer, WantBoardPage& want, Instant now);
  Status handle(Peer& peer, WantRunChunk& want, Instant now);
  void looked_up(PeerId asker, Result<RecordsAnswer> answer);

 private:
  Status admit_look_up(const Peer& peer, bool is_within_rate);
  Status ask_about_boards(Peer& peer, RecordsQuery query, Instant now);
  void look_up(Peer& peer, RecordsQuery query);

  RoomContext& context_;
  Peers& peers_;
  std::size_t look_ups_ = 0;
  TokenBucket run_chunks_{Hub::kRunChunkRateOfAll};
};

}  // namespace tutti
