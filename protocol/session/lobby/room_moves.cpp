// How a room is found within its community, and how it moves to another server.
#include "protocol/session/lobby/room.hpp"

namespace tutti {

void Room::set_code(const std::optional<RoomCode>& code) {
  if (std::exchange(code_, code) != code) has_changed_ = true;
}

bool Room::is_idle() const {
  return !match_ && roster_.count([](const Member& member) {
    return member.awaited_rank && member.is_connected();
  }) == 0;
}

JoinRoom Room::reopened_as(std::string name) const {
  JoinRoom join{.room = std::move(name), .password = password_, .settings = playlist_.settings()};
  // A room begins with its playlist's first level, and this one may be further on.
  std::vector<std::string>& names = join.settings.playlist;
  std::ranges::rotate(names, std::ranges::find(names, level().summary.name));
  join.past.kicked.assign(kicked_.begin(), kicked_.end());
  for (const Member& member : roster_.members()) {
    const Fingerprint player = fingerprint_of(member.player.key);
    if (member.peer == roster_.host()) join.past.host = player;
    if (member.score > 0) join.past.scores.push_back({player, member.score});
  }
  return join;
}

void Room::take_up(const RoomPast& past, Instant now) {
  past_ = past;
  past_kept_until_ = now + kPlaceKept;
  kicked_.assign(past.kicked.begin(), past.kicked.end());
}

void Room::restore_from_past(Member& member) {
  const Fingerprint player = fingerprint_of(member.player.key);
  const auto score = std::ranges::find(past_.scores, player, &RoomPast::Score::player);
  if (score != past_.scores.end()) {
    member.score = score->points;
    past_.scores.erase(score);
  }
  if (past_.host != player) return;
  past_.host = {};
  roster_.hand_to(member.peer);
}

}  // namespace tutti
