#include "protocol/session/lobby/roster.hpp"

namespace tutti {

Member* Roster::find(const PublicKey& key) {
  const auto found = std::ranges::find_if(
      members_, [&](const Member& member) { return member.player.key == key; });
  return found != members_.end() ? &*found : nullptr;
}

Member* Roster::find(PeerId peer) {
  const auto found = std::ranges::find(members_, peer, &Member::peer);
  return found != members_.end() ? &*found : nullptr;
}

int Roster::places_taken() const {
  return count([](const Member& member) { return member.is_connected() || member.started; });
}

void Roster::choose_host() {
  const auto may_host = [](const Member& member) {
    return member.is_connected() && !member.kicked_until;
  };
  const auto claim = [&](const Member& member) {
    return std::tuple{may_host(member), !member.player.bot, !member.companion,
                      member.peer == host_};
  };
  // Among equal claims the first wins, which is that of whoever has been here longest.
  const auto best = std::ranges::max_element(members_, {}, claim);
  host_ = best != members_.end() && may_host(*best) ? best->peer : PeerId{};
}

std::vector<MemberState> Roster::describe(const LevelId& level) const {
  std::vector<MemberState> states;
  states.reserve(members_.size());
  for (const Member& member : members_) {
    states.push_back({.id = member.peer,
                      .name = member.player.name,
                      .fingerprint = fingerprint_of(member.player.key),
                      .score = member.score,
                      .bot = member.player.bot,
                      .spectator = member.watches(),
                      .connected = member.is_connected(),
                      .has_level = member.level == level,
                      .ready = member.ready,
                      .voted_to_end = member.voted_to_end,
                      .number = member.number,
                      .companion = member.companion,
                      .level_vote = member.level_vote});
  }
  return states;
}

}  // namespace tutti
