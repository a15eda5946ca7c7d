#include <fmt/format.h>

#include "protocol/session/hub_operator.hpp"
#include "protocol/session/lobby/admission.hpp"
#include "protocol/session/lobby/conduct.hpp"
#include "shared/core/text.hpp"

namespace tutti {

// What a hub does for moderators.
namespace {

std::string with_reason(std::string_view deed, std::string_view reason) {
  return fmt::format("{}{}{}", deed, reason.empty() ? "" : ": ", reason);
}

}  // namespace

void HubOperator::tell(const PublicKey& key, const std::string& text) {
  if (const Peer* peer = peers_.find(key)) peers_.send(peer->id, ChatLine{.text = text});
}

void HubOperator::set_strikes(const std::vector<RunStruck>& strikes) {
  conduct_.set_strikes(strikes);
}

Result<std::string> HubOperator::obey(const Order& order, Instant now) {
  if (order.kind == OrderKind::end || order.kind == OrderKind::close) return obey_on_room(order);
  if (order.kind != OrderKind::say) return obey_on_player(order, now);
  const Result<int> told =
      say(order.text, order.target.empty() ? std::nullopt : std::optional{order.target});
  if (!told) return told.error();
  return fmt::format("told {} players", *told);
}

Result<std::string> HubOperator::obey_on_player(const Order& order, Instant now) {
  const std::optional<PublicKey> key = PublicKey::parse(order.target);
  if (!key)
    return Error{fmt::format("'{}' is not a key of 64 hex digits", printable(order.target))};
  const std::string whom = fingerprint_of(*key).hex();
  if (order.kind == OrderKind::unmute) {
    if (const Status lifted = conduct_.unmute(*key); !lifted) return lifted.error();
    tell(*key, "A moderator has let you chat again");
    return "unmuted " + whom;
  }
  if (peers_.find(*key) == nullptr && rooms_.room_of(*key) == nullptr)
    return Error{"that player is not here"};
  if (order.kind == OrderKind::kick) {
    admission_.put_out(*key, RefusalCause::kicked,
                       with_reason("a moderator kicked you", order.text), now);
    return "kicked " + whom;
  }
  const std::chrono::seconds length{std::clamp(order.seconds, 1, kMaxMuteSeconds)};
  if (const Status muted = conduct_.mute(*key, now + length, now); !muted) return muted.error();
  const auto minutes = std::chrono::ceil<std::chrono::minutes>(length).count();
  tell(*key, with_reason(fmt::format("A moderator has muted you for {} min", minutes), order.text));
  return fmt::format("muted {} for {} min", whom, minutes);
}

Result<std::string> HubOperator::obey_on_room(const Order& order) {
  const auto found = rooms_.all().find(room_name_from(order.target));
  if (order.target.empty() || found == rooms_.all().end())
    return Error{fmt::format("there is no room '{}'", printable(order.target))};
  auto& [name, room] = *found;
  const std::optional<MatchNumber> match = room.match_number();
  if (match) context_.output.command(*match, EndMatch{});
  if (order.kind == OrderKind::end) {
    if (!match) return Error{"no match runs in that room"};
    room.announce(with_reason("A moderator has ended the match", order.text));
    return fmt::format("ended the match in '{}'", name);
  }
  while (!room.members().empty()) room.remove(room.members().back().player.key);
  for (auto& [id, peer] : peers_.all()) {
    if (peer.room != &room) continue;
    peer.room = nullptr;
    peer.upload.reset();
    peers_.refuse(id, RefusalScope::room, with_reason("a moderator closed the room", order.text));
  }
  return fmt::format("{} '{}'", room.is_standing() ? "emptied the standing room" : "closed", name);
}

std::vector<LiveRoom> HubSnapshot::live_rooms(std::size_t most_rooms,
                                              std::size_t most_players) const {
  std::vector<LiveRoom> live;
  std::map<std::string_view, std::size_t> places;
  for (const RoomSnapshot& room : std::span{rooms}.first(std::min(rooms.size(), most_rooms))) {
    places[room.summary.name] = live.size();
    live.push_back(
        {room.summary.name, room.summary.level_title, room.summary.playing, !room.is_open()});
  }
  for (const PlayerSnapshot& present :
       std::span{players}.first(std::min(players.size(), most_players))) {
    const auto place = places.find(present.room);
    if (place != places.end())
      live[place->second].players.push_back({present.player, present.muted});
  }
  return live;
}

}  // namespace tutti
