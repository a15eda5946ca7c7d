#include "protocol/session/lobby/record_requests.hpp"

namespace tutti {

Status RecordRequests::admit_look_up(const Peer& peer, bool is_within_rate) {
  if (!context_.config.keeps_boards) return Error{"this server keeps no leaderboards"};
  if (!is_within_rate || peer.look_ups >= Hub::kMaxLookUpsOfOnePeer ||
      look_ups_ >= Hub::kMaxLookUps) {
    return context_.refusal(RefusalCause::records_busy,
                            "the server's records are busy; try again in a moment");
  }
  return Ok{};
}

void RecordRequests::look_up(Peer& peer, RecordsQuery query) {
  ++peer.look_ups;
  ++look_ups_;
  context_.output.look_up(peer.id, peer.player.key, query);
}

Status RecordRequests::ask_about_boards(Peer& peer, RecordsQuery query, Instant now) {
  Status admitted = admit_look_up(peer, peer.board_queries.take(now));
  if (admitted) look_up(peer, query);
  return admitted;
}

Status RecordRequests::handle(Peer& peer, ListBoards& list, Instant now) {
  return ask_about_boards(peer, list, now);
}

Status RecordRequests::handle(Peer& peer, WantBoardPage& want, Instant now) {
  return ask_about_boards(peer, want, now);
}

Status RecordRequests::handle(Peer& peer, WantRunChunk& want, Instant now) {
  Status admitted = admit_look_up(peer, peer.run_chunks.take(now) && run_chunks_.take(now));
  if (!admitted) return admitted;
  // The records hold a level without its song, so one that is still on offer is the better copy.
  for (const auto& level : context_.config.levels) {
    if (want.file.level != level->summary.id) continue;
    const Result<RunChunk> chunk = run_chunk_of(want, level->packed(true));
    if (!chunk) return chunk.error();
    peers_.send(peer.id, *chunk);
    return Ok{};
  }
  look_up(peer, want);
  return Ok{};
}

void RecordRequests::looked_up(PeerId asker, Result<RecordsAnswer> answer) {
  --look_ups_;
  Peer* peer = peers_.find(asker);
  if (peer == nullptr) return;
  --peer->look_ups;
  if (!answer) return peers_.refuse(asker, RefusalScope::records, answer.error().message);
  if (auto* list = std::get_if<ListedBoards>(&*answer)) {
    list->boards.resize(std::min(list->boards.size(), kMaxListedBoards));
  }
  std::visit([&](auto& body) { peers_.send(asker, std::move(body)); }, *answer);
}

}  // namespace tutti
