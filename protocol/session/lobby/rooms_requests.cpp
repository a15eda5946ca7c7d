#include <fmt/format.h>

#include "protocol/session/lobby/rooms.hpp"
#include "shared/core/text.hpp"

namespace tutti {

Status Rooms::handle(Peer& peer, Request request, Instant now) {
  if (request == Request::ping) {
    peers_.send(peer.id, Pong{});
  } else if (request == Request::list_rooms) {
    peers_.send(peer.id, list_rooms());
  } else if (request == Request::leave_room) {
    if (peer.room != nullptr) std::exchange(peer.room, nullptr)->remove(peer.player.key);
    peer.upload.reset();
  } else {
    return peer.room != nullptr ? peer.room->handle(peer.id, request, now) : not_in_a_room();
  }
  return Ok{};
}

Status Rooms::handle(Peer& peer, Configure& configure, Instant /*now*/) {
  if (peer.room == nullptr) return not_in_a_room();
  return peer.room->configure(peer.id, std::move(configure.settings));
}

Status Rooms::handle(Peer& peer, Say& say, Instant now) {
  if (peer.room == nullptr) return not_in_a_room();
  if (!peer.chat.take(now)) {
    return context_.refusal(RefusalCause::chat_rate,
                            "you are chatting too fast; that line was not sent");
  }
  const std::string text{trimmed(say.text)};
  return text.empty() ? Ok{} : peer.room->say(peer.id, text, now);
}

Status Rooms::handle(Peer& peer, Rename& rename, Instant now) {
  if (peer.room == nullptr) return not_in_a_room();
  // Everyone is told, so it counts as a line of chat.
  if (!peer.chat.take(now))
    return context_.refusal(RefusalCause::chat_rate, "wait a moment before you change your name");
  std::string name = player_name_from(std::move(rename.name));
  if (Status renamed = peer.room->rename(peer.id, name, now); !renamed) return renamed;
  peer.player.name = std::move(name);
  return Ok{};
}

Status Rooms::handle(Peer& peer, VoteForLevel& vote, Instant now) {
  if (peer.room == nullptr) return not_in_a_room();
  // A vote can make everyone fetch a level.
  if (!peer.chat.take(now))
    return context_.refusal(RefusalCause::chat_rate, "wait a moment before you vote again");
  return peer.room->vote_for_level(peer.id, vote.level, now);
}

// The next three may cross a kick or a change of level on the way, which is nobody's fault.
Status Rooms::handle(Peer& peer, HaveLevel& have, Instant /*now*/) {
  if (peer.room != nullptr) peer.room->has_level(peer.id, have.level);
  return Ok{};
}

Status Rooms::handle(Peer& peer, WantChunk& want, Instant /*now*/) {
  if (peer.room == nullptr || peer.room->level().summary.id != want.level) return Ok{};
  const std::optional<LevelChunk> chunk =
      chunk_for(want, peer.room->level().packed(want.with_media));
  if (!chunk) return Error{"the level has no such chunk"};
  peers_.send(peer.id, *chunk);
  return Ok{};
}

Status Rooms::handle(Peer& peer, Tunnelled& tunnelled, Instant now) {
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

Status Rooms::handle(Peer& peer, DesyncNotice& notice, Instant /*now*/) {
  ++context_.counters.desyncs_reported;
  context_.output.note(fmt::format(
      "'{}' (peer {}) reports that {} differs at tick {}", peer.player.name, peer.id.value,
      notice.scene_differs ? "the scene" : "an avatar", notice.tick.index));
  return Ok{};
}

}  // namespace tutti
