#include "protocol/session/hub_operator.hpp"

#include <fmt/format.h>

#include "protocol/session/lobby/admission.hpp"
#include "shared/core/text.hpp"

namespace tutti {

void HubOperator::reconfigure(HubConfig config) {
  assert(!config.levels.empty() && config.max_room_members <= kMaxRoomMembers);
  const Welcome before = welcome_for({}, context_.config);
  context_.config = std::move(config);
  is_config_new_ = true;
  admission_.recheck_allow_list();
  rooms_.follow_config();

  Welcome welcome = welcome_for({}, context_.config);
  const bool is_news = welcome != before;
  for (auto& [id, peer] : peers_.all()) {
    peer.chat.set_rate(context_.config.chat);
    welcome.you = id;
    if (is_news && peer.is_welcome) peers_.send(id, welcome);
  }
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
  HubSnapshot snapshot{.name = config.name,
                       .message_of_the_day = config.message_of_the_day,
                       .locked = !config.password.empty() || !config.allowed_keys.empty() ||
                                 config.doorkeeper.has_value(),
                       .draining = context_.is_draining,
                       .max_players = config.max_connections,
                       .max_rooms = config.max_rooms,
                       .players = rooms_.players(now),
                       .counters = context_.counters};
  for (const auto& level : config.levels) snapshot.levels.push_back(level->summary);
  for (const auto& [name, room] : rooms_.all()) {
    if (!room.is_vacant()) snapshot.rooms.push_back(room.snapshot(now));
  }
  return snapshot;
}

}  // namespace tutti
