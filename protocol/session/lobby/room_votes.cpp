// How a room's members vote: to end the running match, and on the level of the next.
#include <map>

#include "protocol/session/lobby/room.hpp"

namespace tutti {

Status Room::vote_to_end(Member& member, Instant now) {
  if (!member.started) return Error{"only those who started the match can vote to end it"};
  if (member.companion) return Error{"a window has one vote, which its first player casts"};
  const bool has_fellows = roster_.count([&](const Member& other) {
    return &other != &member && other.speaks_for_people();
  }) > 0;
  if (!std::exchange(member.voted_to_end, true) && has_fellows && lines_.take(now)) {
    announce(member.player.name + " votes to end the match");
  }
  has_changed_ = true;
  return Ok{};
}

void Room::count_votes_to_end(Instant now) {
  if (match_->is_voted_out || roster_.count(std::mem_fn(&Member::voted_to_end)) == 0) return;
  const auto is_playing = [&](const Member& member) {
    return member.started && now - member.lost_at.value_or(now) < kSayKept;
  };
  const bool has_people = roster_.count([&](const Member& member) {
    return is_playing(member) && !member.player.bot;
  }) > 0;
  const auto has_a_say = [&](const Member& member) {
    return is_playing(member) && (member.speaks_for_people() || !has_people);
  };
  const int voters = roster_.count(has_a_say);
  const int votes =
      roster_.count([&](const Member& member) { return has_a_say(member) && member.voted_to_end; });
  // In survival those who are out must not be able to cut a rival's run short.
  const int needed = is_team_mode(match_->mode) ? voters / 2 + 1 : voters;
  match_->is_voted_out = votes > 0 && votes >= needed;
  if (match_->is_voted_out) context_.output.command(match_->number, EndMatch{});
}

bool Room::is_voting_closed(Instant now) const {
  return match_ || (start_at_ && *start_at_ - now < kVotingCloses);
}

Status Room::vote_for_level(PeerId peer, const std::string& name, Instant now) {
  Member& member = *roster_.find(peer);
  if (!member.speaks_for_people() || member.kicked_until) return Error{"you have no vote here"};
  if (is_voting_closed(now)) return Error{"it is too late to vote for this match"};
  // A standing room plays only what its operator chose.
  const bool is_on_offer =
      level_named(name, context_.config, uploaded_) &&
      (!standing_ || std::ranges::count(playlist_.settings().playlist, name) > 0);
  if (!name.empty() && !is_on_offer) return Error{fmt::format("this room cannot play '{}'", name)};
  member.level_vote = name;
  has_changed_ = true;
  return Ok{};
}

// A tie keeps the level that is up already, so that nobody downloads one for nothing.
void Room::count_level_votes() {
  std::map<std::string, int> votes;
  for (const Member& member : roster_.members()) {
    if (member.is_connected() && !member.level_vote.empty()) ++votes[member.level_vote];
  }
  const auto winner = std::ranges::max_element(votes, {}, [&](const auto& entry) {
    return std::pair{entry.second, entry.first == level().summary.name};
  });
  playlist_.take_detour(
      winner != votes.end() ? level_named(winner->first, context_.config, uploaded_) : nullptr);
}

void Room::clear_level_votes() {
  for (Member& member : roster_.members()) member.level_vote.clear();
}

}  // namespace tutti
