#include "client/screens/state/room_news.hpp"

#include <fmt/ranges.h>

namespace tutti {
namespace {

// A match knows of a silence after seconds, long before the connection is given up.
bool is_silent_in_match(const LiveMatch* match, const Fingerprint& player) {
  if (match == nullptr || match->is_over()) return false;
  const Playback& confirmed = match->confirmed();
  for (std::size_t slot = confirmed.match().avatars.size(); slot-- > 0;) {
    if (fingerprint_of(confirmed.players()[slot].key) != player) continue;
    const Avatar& avatar = confirmed.match().avatars[slot];
    return !avatar.connected && !match->is_catching_up();
  }
  return false;
}

}  // namespace

std::optional<std::string> RoomNews::follow(const ClientSession& session) {
  const MemberState* self = session.self();
  std::map<Fingerprint, Presence> before = std::exchange(known_, {});
  if (self == nullptr || session.room()->members.size() > kMaxMembers) return std::nullopt;
  const std::pair place{session.room()->name, self->id};
  if (std::exchange(place_, place) != place) before.clear();
  for (const MemberState& member : session.room()->members) {
    if (&member == self || member.bot) continue;
    known_[member.fingerprint] = {
        member.name, member.connected && !is_silent_in_match(session.match(), member.fingerprint)};
  }

  std::vector<std::string> news;
  for (const auto& [player, was] : before) {
    const auto is = known_.find(player);
    if (is == known_.end()) {
      if (was.is_here) news.push_back(was.name + " left");
    } else if (is->second.is_here != was.is_here) {
      news.push_back(was.name + (was.is_here ? " dropped out" : " is back"));
    }
  }
  if (news.empty()) return std::nullopt;
  return fmt::format("{}", fmt::join(news, ", "));
}

}  // namespace tutti
