#include <fmt/core.h>

#include "protocol/session/server/hub.hpp"
#include "shared/core/hash.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr Duration kUploadPatience = std::chrono::minutes{5};

Error not_in_a_room() { return {"you are not in a room"}; }

}  // namespace

Status Hub::make_way_for_a_room(const Origin& creator) {
  const HubConfig& config = context_.config;
  const auto is_full = [&](std::size_t limit, const auto& counts) {
    if (static_cast<std::size_t>(std::ranges::count_if(rooms_, counts)) < limit) return false;
    return std::erase_if(rooms_, [&](const auto& entry) {
             return counts(entry) && entry.second.is_vacant();
           }) == 0;
  };
  const auto is_theirs = [&](const auto& entry) { return entry.second.creator() == creator; };
  if (!creator.empty() && is_full(config.max_rooms_per_origin, is_theirs)) {
    return context_.refusal(
        RefusalCause::room_limit,
        fmt::format("your address has its limit of {} rooms", config.max_rooms_per_origin));
  }
  if (is_full(config.max_rooms, [](const auto& entry) { return !entry.second.is_standing(); })) {
    return context_.refusal(RefusalCause::room_limit,
                            fmt::format("the server has its limit of {} rooms", config.max_rooms));
  }
  return Ok{};
}

// This holds for a room that is only kept for its members' return, too. Otherwise a stranger could
// put an open room in its place, and they would come back to that without noticing.
Status Hub::unlock_room(const Peer& peer, const JoinRoom& join, Instant now) {
  const std::string name = room_name_from(join.room);
  const auto found = rooms_.find(name);
  if (found == rooms_.end() || found->second.has_member(peer.player.key)) return Ok{};
  const Room& room = found->second;
  if (join.create == Create::always && !room.is_vacant()) return Ok{};  // Its name is taken.
  const Lock lock{room.password(), RefusalCause::room_password,
                  fmt::format("room '{}' needs a password", name),
                  fmt::format("wrong password for room '{}'", name)};
  return check_password(peer, lock, join.password, now);
}

Result<Room*> Hub::find_or_create(const Peer& peer, const JoinRoom& join) {
  const std::string name = room_name_from(join.room);
  if (const auto found = rooms_.find(name); found != rooms_.end()) {
    Room& room = found->second;
    const bool returns = join.create != Create::always && room.has_member(peer.player.key);
    if (room.is_vacant() && !returns && join.create != Create::never) {
      rooms_.erase(found);  // It was only kept in case its members came back.
    } else if (join.create == Create::always) {
      return Error{fmt::format("there is a room '{}' already", name)};
    } else if (!returns && room.password().empty() && !join.password.empty() &&
               !is_same_secret(join.password, context_.config.password)) {
      return Error{fmt::format(
          "room '{}' has no password, so its matches are public; join it without one", name)};
    } else {
      return &room;
    }
  }
  if (join.create == Create::never) return Error{fmt::format("there is no room '{}'", name)};
  Result<Playlist> playlist = Playlist::resolve(join.settings, context_.config, nullptr);
  if (!playlist) return playlist.error();
  if (const Status made = make_way_for_a_room(peer.address.origin); !made) return made.error();
  return &rooms_
              .try_emplace(name, name, join.password, peer.address.origin, *std::move(playlist),
                           context_)
              .first->second;
}

Status Hub::handle(Peer& peer, JoinRoom& join, Instant now) {
  // Whatever comes of this, the client no longer counts itself in the room that it was in.
  if (peer.room != nullptr) std::exchange(peer.room, nullptr)->lose_connection(peer.id, now);
  peer.upload.reset();
  if (!peer.joins.take(now)) {
    return context_.refusal(RefusalCause::join_rate, "too many attempts to join; wait a moment");
  }
  if (context_.is_draining) {
    const auto asked = rooms_.find(room_name_from(join.room));
    const bool returns = asked != rooms_.end() && asked->second.has_member(peer.player.key);
    if (!returns) return context_.draining_refusal();
  }

  if (Status unlocked = unlock_room(peer, join, now); !unlocked) return unlocked;
  const Result<Room*> room = find_or_create(peer, join);
  if (!room) return room.error();
  Room* const earlier = room_of(peer.player.key);
  if (Status admitted = (*room)->admit(peer.id, peer.player, peer.address.bytes, join); !admitted) {
    return admitted;
  }
  if (earlier != nullptr && earlier != *room) earlier->remove(peer.player.key);
  peer.room = *room;
  context_.output.note(fmt::format("'{}' ({}) joins room '{}' as peer {}", peer.player.name,
                                   fingerprint_of(peer.player.key).hex(), room_name_from(join.room),
                                   peer.id.value));
  return Ok{};
}

RoomList Hub::list_rooms() const {
  RoomList list;
  for (const auto& [name, room] : rooms_) {
    if (room.is_vacant()) continue;
    RoomSummary& listed = list.rooms.emplace_back(room.summary());
    if (listed.locked) listed.level_title.clear();
  }
  std::ranges::stable_sort(list.rooms, std::greater{}, &RoomSummary::members);
  if (list.rooms.size() > kMaxListedRooms) list.rooms.resize(kMaxListedRooms);
  return list;
}

Status Hub::handle(Peer& peer, Request request, Instant /*now*/) {
  if (request == Request::ping) {
    send(peer.id, Pong{});
  } else if (request == Request::list_rooms) {
    send(peer.id, list_rooms());
  } else if (request == Request::leave_room) {
    if (peer.room != nullptr) std::exchange(peer.room, nullptr)->remove(peer.player.key);
    peer.upload.reset();
  } else {
    return peer.room != nullptr ? peer.room->handle(peer.id, request) : not_in_a_room();
  }
  return Ok{};
}

Status Hub::handle(Peer& peer, Configure& configure, Instant /*now*/) {
  if (peer.room == nullptr) return not_in_a_room();
  return peer.room->configure(peer.id, std::move(configure.settings));
}

Status Hub::handle(Peer& peer, Kick& kick, Instant /*now*/) {
  if (peer.room == nullptr) return not_in_a_room();
  const Result<PublicKey> kicked = peer.room->kick(peer.id, kick.member);
  if (!kicked) return kicked.error();
  if (peer.player.key == context_.config.doorkeeper) door_.forget(*kicked);
  return Ok{};
}

void Hub::turn_out_of_room(PeerId id, const Room& room) {
  const auto peer = peers_.find(id);
  if (peer == peers_.end() || peer->second.room != &room) return;
  peer->second.room = nullptr;
  refuse(id, RefusalScope::room, "the host kicked you from the room");
}

Status Hub::handle(Peer& peer, Say& say, Instant now) {
  if (peer.room == nullptr) return not_in_a_room();
  if (!peer.chat.take(now)) {
    return context_.refusal(RefusalCause::chat_rate,
                            "you are chatting too fast; that line was not sent");
  }
  const std::string text{trimmed(say.text)};
  return text.empty() ? Ok{} : peer.room->say(peer.id, text);
}

// The next four may cross a kick or a change of level on the way, which is nobody's fault.

Status Hub::handle(Peer& peer, HaveLevel& have, Instant /*now*/) {
  if (peer.room != nullptr) peer.room->has_level(peer.id, have.level);
  return Ok{};
}

Status Hub::handle(Peer& peer, WantChunk& want, Instant /*now*/) {
  if (peer.room == nullptr || peer.room->level().summary.id != want.level) return Ok{};
  const std::optional<LevelChunk> chunk =
      chunk_for(want, peer.room->level().packed(want.with_media));
  if (!chunk) return Error{"the level has no such chunk"};
  send(peer.id, *chunk);
  return Ok{};
}

Status Hub::handle(Peer& peer, Tunnelled& tunnelled, Instant now) {
  constexpr std::size_t kMaxInputPacketBytes = 1200;
  if (tunnelled.packet.size() > kMaxInputPacketBytes) {
    ++context_.counters.malformed_messages;
  } else if (!peer.packets.take(now)) {
    ++context_.counters.packets_over_rate;
  } else if (peer.room != nullptr) {
    peer.room->relay(peer.id, std::move(tunnelled));
  }
  return Ok{};
}

Status Hub::handle(Peer& peer, DesyncNotice& notice, Instant /*now*/) {
  ++context_.counters.desyncs_reported;
  context_.output.note(fmt::format(
      "'{}' (peer {}) reports that {} differs at tick {}", peer.player.name, peer.id.value,
      notice.scene_differs ? "the scene" : "an avatar", notice.tick.index));
  return Ok{};
}

std::size_t Hub::uploads_held() const {
  return uploads_being_checked_ +
         std::ranges::count_if(peers_,
                               [](const auto& entry) { return entry.second.upload.has_value(); }) +
         std::ranges::count_if(rooms_,
                               [](const auto& entry) { return entry.second.holds_upload(); });
}

Status Hub::handle(Peer& peer, OfferLevel& offer, Instant now) {
  const UploadLimits& limits = context_.config.uploads;
  if (peer.room == nullptr) return not_in_a_room();
  if (limits.max_bytes == 0) return Error{"this server takes no uploads"};
  if (Status allowed = peer.room->may_configure(peer.id); !allowed) return allowed;
  peer.upload.reset();
  if (!peer.joins.take(now, kJoinRate.burst / 2)) {
    return context_.refusal(RefusalCause::upload_limit, "too many uploads; wait a moment");
  }
  if (uploads_held() - (peer.room->holds_upload() ? 1 : 0) >= limits.max_held) {
    return context_.refusal(
        RefusalCause::upload_limit,
        fmt::format("the server holds its limit of {} uploaded levels", limits.max_held));
  }
  peer.upload.emplace(offer.level, true, limits.max_bytes);
  peer.upload_deadline = now + kUploadPatience;
  return Ok{};
}

void Hub::advance_upload(Peer& peer, Instant now) {
  if (now > peer.upload_deadline) {
    peer.upload.reset();
    return refuse(peer.id, RefusalScope::request, "the upload took over five minutes");
  }
  while (const std::optional<WantChunk> want = peer.upload->next_request(now)) send(peer.id, *want);
}

Status Hub::handle(Peer& peer, LevelChunk& chunk, Instant /*now*/) {
  if (!peer.upload) return Ok{};
  Status taken = peer.upload->receive(chunk);
  if (taken && !peer.upload->is_complete()) return taken;
  if (taken) {
    ++uploads_being_checked_;
    context_.output.check_upload(peer.id, peer.upload->take_bytes());
  }
  peer.upload.reset();
  return taken;
}

void Hub::upload_checked(PeerId from, Result<std::shared_ptr<const OfferedLevel>> level) {
  --uploads_being_checked_;
  const auto peer = peers_.find(from);
  if (peer == peers_.end() || peer->second.room == nullptr) return;
  const Status played =
      level ? peer->second.room->play_upload(from, *std::move(level)) : Status{level.error()};
  if (!played)
    refuse(from, RefusalScope::request, "the level was refused: " + played.error().message);
}

}  // namespace tutti
