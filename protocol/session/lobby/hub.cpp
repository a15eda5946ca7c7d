#include "protocol/session/hub.hpp"

#include "protocol/session/lobby/admission.hpp"
#include "protocol/session/lobby/conduct.hpp"
#include "protocol/session/lobby/record_requests.hpp"
#include "protocol/session/lobby/uploads.hpp"

namespace tutti {
namespace {

template <class... Kinds>
bool is_any_of(const ClientMessage& message) {
  return (std::holds_alternative<Kinds>(message) || ...);
}

RefusalScope scope_of_refusing(const ClientMessage& message) {
  if (is_any_of<ListBoards, WantBoardPage, WantRunChunk>(message)) return RefusalScope::records;
  return is_any_of<JoinRoom>(message) ? RefusalScope::room : RefusalScope::request;
}

bool is_within_rate(Peer& peer, const ClientMessage& message, Instant now) {
  // These are dropped when over their own rate, since a stalled connection delivers them in bursts.
  if (std::holds_alternative<Tunnelled>(message)) return true;
  if (is_any_of<WantChunk, LevelChunk, WantRunChunk>(message)) return peer.chunks.take(now);
  const auto* request = std::get_if<Request>(&message);
  const bool is_dear = std::holds_alternative<DesyncNotice>(message) ||
                       (request != nullptr && *request == Request::list_rooms);
  return peer.requests.take(now, is_dear ? 10 : 1);
}

}  // namespace

struct Hub::Parts {
  Parts(HubConfig config, HubOutput& output) : context{std::move(config), output} {}

  // Hands a message to the one part that has a `handle` for its kind.
  Status handle(Peer& peer, auto& body, Instant now) {
    if constexpr (requires { CentreQuestion{body}; }) {
      return answer_and_hang_up(peer, body, now);
    } else if constexpr (requires { admission.handle(peer, body, now); }) {
      return admission.handle(peer, body, now);
    } else if constexpr (requires { uploads.handle(peer, body, now); }) {
      return uploads.handle(peer, body, now);
    } else if constexpr (requires { records.handle(peer, body, now); }) {
      return records.handle(peer, body, now);
    } else if constexpr (requires { conduct.handle(peer, body, now); }) {
      return conduct.handle(peer, body, now);
    } else {
      return rooms.handle(peer, body, now);
    }
  }

  // Finding a game needs no admission. Anyone may ask, so nothing of it reaches the log.
  Status answer_and_hang_up(const Peer& peer, const CentreQuestion& question, Instant now) {
    const Status answered = context.output.answer(peer.id, peer.address, question);
    if (!answered) peers.refuse(peer.id, RefusalScope::connection, answered.error().message);
    peers.hang_up(peer.id, now);
    return Ok{};
  }

  RoomContext context;
  Peers peers{context, [this](PeerId id) { admission.connection_closed(id); }};
  PasswordGuard passwords{context};
  Rooms rooms{context, peers, passwords};
  Admission admission{context, peers, rooms, passwords};
  Uploads uploads{context, peers, rooms};
  RecordRequests records{context, peers};
  Conduct conduct{context, peers};
  HubOperator operation{context, peers, rooms, admission, conduct};
};

Hub::Hub(HubConfig config, HubOutput& output)
    : parts_(std::make_unique<Parts>(std::move(config), output)) {
  [[maybe_unused]] const HubConfig& given = parts_->context.config;
  assert(!given.levels.empty() && given.max_room_members <= kMaxRoomMembers);
  parts_->rooms.follow_config();
}

Hub::~Hub() = default;

void Hub::open(PeerId id, const PublicKey& key, PeerAddress address, Instant now) {
  parts_->peers.open(id, key, std::move(address), now);
}

void Hub::close(PeerId id, Instant now) { parts_->peers.close(id, now); }

void Hub::receive(PeerId id, ByteView message, Instant now) {
  Peers& peers = parts_->peers;
  Peer* peer = peers.find(id);
  if (peer == nullptr) return;
  peer->heard_at = now;

  Result<ClientMessage> decoded = decode_client_message(message);
  const bool is_first = decoded && is_any_of<Hello, FindServers, FindRoom>(*decoded);
  if (!decoded || is_first == peer->is_welcome || peer->waiting_hello) {
    ++parts_->context.counters.malformed_messages;
    return peers.expel(id, decoded ? "a hello must come first, and once" : decoded.error().message,
                       now);
  }
  if (!is_within_rate(*peer, *decoded, now)) {
    ++parts_->context.counters.floods;
    return peers.expel(id, "too many requests", now);
  }

  // A new name is announced to the room, so it is a way to speak.
  Status handled = is_any_of<Say, Rename>(*decoded)
                       ? parts_->conduct.check_may_speak(peer->player.key, now)
                       : Ok{};
  if (handled)
    handled = std::visit([&](auto& body) { return parts_->handle(*peer, body, now); }, *decoded);
  if (is_first && is_welcome(id)) parts_->conduct.tell_strikes(*peer);
  if (handled) return;
  if (is_first) return peers.expel(id, handled.error().message, now);
  peers.refuse(id, scope_of_refusing(*decoded), handled.error().message);
}

void Hub::advance_to(Instant now) {
  parts_->admission.attend_door(now);
  parts_->passwords.advance_to(now);
  parts_->uploads.advance_to(now);
  parts_->peers.drop_the_silent(now);
  parts_->operation.report_faults_of_config();
  parts_->admission.enforce_allow_list(now);  // Before a room can seat them in its next match.
  parts_->rooms.advance_to(now);
}

void Hub::match_ended(MatchNumber match, const MatchOutcome& outcome, bool saved) {
  parts_->admission.recheck_allow_list();
  for (auto& [name, room] : parts_->rooms.all()) {
    if (room.match_number() == match) room.match_ended(outcome, saved);
  }
}

void Hub::upload_checked(PeerId from, Result<std::shared_ptr<const OfferedLevel>> level) {
  parts_->uploads.upload_checked(from, std::move(level));
}

void Hub::looked_up(PeerId asker, Result<RecordsAnswer> answer) {
  parts_->records.looked_up(asker, std::move(answer));
}

void Hub::run_ranked(const PublicKey& player, const RunRank& rank) {
  if (Room* room = parts_->rooms.room_of(player)) return room->tell_rank(player, rank);
  if (const Peer* peer = parts_->peers.find(player)) parts_->peers.send(peer->id, rank);
}

HubOperator& Hub::operate() { return parts_->operation; }

bool Hub::is_welcome(PeerId id) const {
  const Peer* peer = parts_->peers.find(id);
  return peer != nullptr && peer->is_welcome;
}

std::size_t Hub::connections() const { return parts_->peers.all().size(); }
std::size_t Hub::rooms() const { return parts_->rooms.all().size(); }
const HubCounters& Hub::counters() const { return parts_->context.counters; }

std::size_t Hub::running_matches() const {
  return std::ranges::count_if(parts_->rooms.all(), [](const auto& entry) {
    return entry.second.match_number().has_value();
  });
}

}  // namespace tutti
