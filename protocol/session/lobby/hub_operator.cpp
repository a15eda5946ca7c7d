#include "protocol/session/hub_operator.hpp"

#include <fmt/format.h>

#include "protocol/session/lobby/admission.hpp"
#include "protocol/session/lobby/conduct.hpp"
#include "shared/core/text.hpp"

namespace tutti {

void HubOperator::reconfigure(HubConfig config) {
  assert(!config.levels.empty() && config.max_room_members <= kMaxRoomMembers);
  const Welcome before = welcome_for({}, context_);
  context_.config = std::move(config);
  is_config_new_ = true;
  admission_.recheck_allow_list();
  rooms_.follow_config();

  for (auto& [id, peer] : peers_.all()) peer.chat.set_rate(context_.config.chat);
  welcome_again_unless_like(before);
}

void HubOperator::welcome_again_unless_like(const Welcome& before) {
  if (welcome_for({}, context_) == before) return;
  for (const auto& [id, peer] : peers_.all()) {
    if (peer.is_welcome) peers_.send(id, welcome_for(id, context_));
  }
}

void HubOperator::set_community(std::optional<NamedServer> community) {
  if (community == context_.community) return;
  const Welcome before = welcome_for({}, context_);
  context_.community = std::move(community);
  welcome_again_unless_like(before);
}

void HubOperator::set_codes(const std::map<std::uint64_t, RoomCode>& codes) {
  for (auto& [name, room] : rooms_.all()) {
    const auto given = codes.find(room.number());
    if (given != codes.end()) {
      room.set_code(given->second);
    } else if (!room.is_vacant()) {  // A vacant one asks for its code again if its members return.
      room.set_code(std::nullopt);
    }
  }
}

int HubOperator::move_room(std::uint64_t number, const RoomFound& refuge, Movers movers,
                           Instant now) {
  MoveOn move{refuge.server};
  const Room* moving = nullptr;
  for (const auto& [name, room] : rooms_.all()) {
    if (room.number() == number) moving = &room;
  }
  if (number != 0) {
    if (moving == nullptr || !moving->is_idle()) return 0;
    move.room = moving->reopened_as(refuge.room);
  }
  std::vector<PeerId> leaving;
  for (const auto& [id, peer] : peers_.all()) {
    if (!peer.is_welcome || peer.room != moving) continue;
    if (movers == Movers::host && (moving == nullptr || moving->host() != id)) continue;
    // Someone who has a place in a room may be on their way back to it.
    if (moving != nullptr || rooms_.room_of(peer.player.key) == nullptr) leaving.push_back(id);
  }
  const Bytes message = encode_server_message(move);
  for (const PeerId id : leaving) {
    context_.output.send(id, message);
    peers_.hang_up(id, now);
  }
  return static_cast<int>(leaving.size());
}

// This is not done in the hub's constructor, where the output may not be whole yet.
void HubOperator::report_faults_of_config() {
  if (!std::exchange(is_config_new_, false)) return;
  const Status sound = check_standing_rooms(context_.config);
  if (!sound) context_.output.note(sound.error().message);
}

void HubOperator::set_bans(std::vector<HubBan> bans, Instant now) {
  admission_.set_bans(std::move(bans), now);
}

void HubOperator::kick(const PublicKey& key, std::string_view reason, Instant now) {
  admission_.put_out(key, RefusalCause::kicked,
                     fmt::format("the operator kicked you{}{}", reason.empty() ? "" : ": ", reason),
                     now);
}

void HubOperator::set_draining(bool draining) {
  if (is_winding_down_ || std::exchange(context_.is_draining, draining) == draining) return;
  for (auto& [name, room] : rooms_.all()) {
    room.announce(draining ? "The server is closing: running matches finish, and no new one starts"
                           : "The server stays open after all");
  }
}

bool HubOperator::is_draining() const { return context_.is_draining; }

void HubOperator::wind_down() {
  context_.is_draining = is_winding_down_ = true;
  for (const auto& [name, room] : rooms_.all()) {
    if (room.match_number()) context_.output.command(*room.match_number(), EndMatch{true});
  }
}

void HubOperator::dismiss_all(const std::string& reason, Instant now) {
  while (!peers_.all().empty()) {
    const PeerId id = peers_.all().begin()->first;
    peers_.refuse(id, RefusalScope::connection, reason);
    peers_.hang_up(id, now);
  }
}

Result<int> HubOperator::say(std::string_view text, const std::optional<std::string>& room) {
  const Room* audience = nullptr;
  if (room) {
    const auto found = rooms_.all().find(room_name_from(*room));
    if (found == rooms_.all().end())
      return Error{fmt::format("there is no room '{}'", printable(*room))};
    audience = &found->second;
  }
  if (trimmed(text).empty()) return Error{"there is nothing to say"};
  if (text.size() > kMaxChatBytes) {
    return Error{fmt::format("the text is {} bytes; the limit is {}", text.size(), kMaxChatBytes)};
  }
  const Bytes line = encode_server_message(ChatLine{.text = printable(text, kMaxChatBytes)});
  int listeners = 0;
  for (const auto& [id, peer] : peers_.all()) {
    if (!peer.is_welcome || (audience != nullptr && peer.room != audience)) continue;
    context_.output.send(id, line);
    ++listeners;
  }
  return listeners;
}

HubSnapshot HubOperator::snapshot(Instant now) const {
  const HubConfig& config = context_.config;
  const bool has_password = !config.password.empty() || !config.allowed_keys.empty();
  HubSnapshot snapshot{.name = config.name,
                       .message_of_the_day = config.message_of_the_day,
                       .locked = has_password || config.doorkeeper.has_value(),
                       .has_password = has_password,
                       .hosted = config.is_hosted,
                       .draining = context_.is_draining,
                       .max_players = config.max_connections,
                       .max_rooms = config.max_rooms,
                       .max_upload_bytes = config.uploads.max_bytes,
                       .players = rooms_.players(now),
                       .counters = context_.counters};
  for (PlayerSnapshot& present : snapshot.players)
    present.muted = conduct_.is_muted(present.player.key, now);
  for (const auto& level : config.levels) snapshot.levels.push_back(level->summary);
  for (const auto& [name, room] : rooms_.all()) {
    if (!room.is_vacant()) snapshot.rooms.push_back(room.snapshot(now));
  }
  return snapshot;
}

}  // namespace tutti
