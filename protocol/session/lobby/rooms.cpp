#include "protocol/session/lobby/rooms.hpp"

#include <fmt/format.h>

#include "shared/core/hash.hpp"

namespace tutti {

Status Rooms::make_way_for_a_room(const Origin& creator) {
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
Status Rooms::unlock_room(const Peer& peer, const JoinRoom& join, Instant now) {
  const std::string name = room_name_from(join.room);
  const auto found = rooms_.find(name);
  if (found == rooms_.end() || found->second.has_member(peer.player.key)) return Ok{};
  const Room& room = found->second;
  if (join.create == Create::always && !room.is_vacant()) return Ok{};  // Its name is taken.
  const Lock lock{room.password(), RefusalCause::room_password,
                  fmt::format("room '{}' needs a password", name),
                  fmt::format("wrong password for room '{}'", name)};
  return passwords_.check(peer, lock, join.password, now);
}

Result<Room*> Rooms::find_or_create(const Peer& peer, const JoinRoom& join, Instant now) {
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
  Room& room = rooms_
                   .try_emplace(name, name, join.password, peer.address.origin,
                                *std::move(playlist), context_)
                   .first->second;
  room.take_up(join.past, now);
  return &room;
}

Status Rooms::handle(Peer& peer, JoinRoom& join, Instant now) {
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
  const Result<Room*> room = find_or_create(peer, join, now);
  if (!room) return room.error();
  Room* const earlier = room_of(peer.player.key);
  if (Status admitted = (*room)->admit(peer.id, peer.player, peer.address.ip, join); !admitted) {
    return admitted;
  }
  if (earlier != nullptr && earlier != *room) earlier->remove(peer.player.key);
  peer.room = *room;
  context_.output.note(fmt::format("'{}' ({}) joins room '{}' as peer {}", peer.player.name,
                                   fingerprint_of(peer.player.key).hex(), room_name_from(join.room),
                                   peer.id.value));
  return Ok{};
}

RoomList Rooms::list_rooms() const {
  RoomList list;
  for (const auto& [name, room] : rooms_) {
    if (room.is_vacant() || room.is_unlisted()) continue;
    RoomSummary& listed = list.rooms.emplace_back(room.summary());
    if (listed.locked) listed.level_title.clear();
  }
  std::ranges::stable_sort(list.rooms, std::greater{}, &RoomSummary::members);
  if (list.rooms.size() > kMaxListedRooms) list.rooms.resize(kMaxListedRooms);
  return list;
}

void Rooms::follow_config() {
  const HubConfig& config = context_.config;
  std::map<std::string, RoomSettings> standing;
  for (const StandingRoom& room : config.standing_rooms) {
    const std::string name = room_name_from(room.name);
    RoomSettings settings = room.settings;
    if (settings.playlist.empty()) {
      for (const auto& level : config.levels) settings.playlist.push_back(level->summary.name);
    }
    if (!check_options(settings.options)) continue;
    rooms_.try_emplace(name, name, "", Origin{},
                       Playlist::of_what_exists(settings, config, nullptr), context_);
    standing.emplace(name, std::move(settings));
  }
  for (auto& [name, room] : rooms_) {
    const auto found = standing.find(name);
    room.follow_config(found != standing.end() ? std::optional{found->second} : std::nullopt);
  }
}

void Rooms::advance_to(Instant now) {
  for (auto& [name, room] : rooms_) {
    for (const PeerId id : room.remove_the_kicked(now)) turn_out_of_room(id, room);
    room.advance_to(now);
  }
  std::erase_if(rooms_, [](const auto& entry) { return entry.second.is_deserted(); });
}

void Rooms::turn_out_of_room(PeerId id, const Room& room) {
  Peer* peer = peers_.find(id);
  if (peer == nullptr || peer->room != &room) return;
  peer->room = nullptr;
  peers_.refuse(id, RefusalScope::room, "the host kicked you from the room");
}

Room* Rooms::room_of(const PublicKey& key) {
  for (auto& [name, room] : rooms_) {
    if (room.has_member(key)) return &room;
  }
  return nullptr;
}

bool Rooms::is_playing(const PublicKey& key) {
  Room* const room = room_of(key);
  return room != nullptr && room->is_playing(key);
}

std::vector<PlayerSnapshot> Rooms::players(Instant now) {
  std::vector<PlayerSnapshot> all;
  all.reserve(peers_.all().size());
  const auto add = [&](PlayerSnapshot present, const Peer* peer) {
    present.connected = peer != nullptr;
    if (peer != nullptr) {
      present.address = peer->address.ip;
      present.connected_for = now - peer->opened_at;
    }
    all.push_back(std::move(present));
  };
  std::set<PublicKey> awaited;  // They have a place in a room, and may be on their way back to it.
  for (const auto& [name, room] : rooms_) {
    for (const Member& member : room.members()) {
      if (!member.is_connected()) awaited.insert(member.player.key);
      add({.player = member.player,
           .address = member.address,
           .room = name,
           .score = member.score,
           .spectator = member.spectator,
           .playing = member.seated},
          member.is_connected() ? peers_.find(member.peer) : peers_.find(member.player.key));
    }
  }
  for (const auto& [id, peer] : peers_.all()) {
    if (peer.is_welcome && peer.room == nullptr && !awaited.contains(peer.player.key)) {
      add({.player = peer.player}, &peer);
    }
  }
  return all;
}

}  // namespace tutti
