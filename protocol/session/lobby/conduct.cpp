#include "protocol/session/lobby/conduct.hpp"

#include <fmt/format.h>

#include "shared/core/text.hpp"

namespace tutti {

Status Conduct::handle(Peer& peer, ReportPlayer& report, Instant now) {
  if (!context_.config.takes_reports) return Error{"this game has no moderators to report to"};
  if (peer.room == nullptr) return not_in_a_room();
  const std::optional<PlayerInfo> accused = peer.room->recent_member(report.accused);
  if (!accused) return Error{"that player has not been in this room lately"};
  if (accused->key == peer.player.key) return Error{"you cannot report yourself"};

  const std::string key = peer.player.key.hex();
  reports_of_keys_.forget_the_forgiven(now);
  reports_of_addresses_.forget_the_forgiven(now);
  if (reports_of_keys_.wait_for(key, now) ||
      reports_of_addresses_.wait_for(peer.counted_address(), now))
    return Error{"you have sent several reports just now; wait a few minutes before the next"};
  reports_of_keys_.count_failure(key, now);
  reports_of_addresses_.count_failure(peer.counted_address(), now);

  const bool has_match = peer.room->is_latest_match(report.match);
  context_.output.reported({.room = peer.room->summary().name,
                            .reporter = peer.player,
                            .accused = *accused,
                            .cause = report.cause,
                            .comment = std::string{trimmed(report.comment)},
                            .match = has_match ? std::optional{report.match} : std::nullopt,
                            .tick = has_match ? report.tick : Tick{}});
  return Ok{};
}

Status Conduct::mute(const PublicKey& key, Instant until, Instant now) {
  std::erase_if(muted_until_, [&](const auto& entry) { return entry.second <= now; });
  if (muted_until_.size() >= kMaxMuted)
    return Error{fmt::format("{} players are muted already", kMaxMuted)};
  muted_until_[key] = until;
  return Ok{};
}

Status Conduct::unmute(const PublicKey& key) {
  if (muted_until_.erase(key) == 0) return Error{"that player is not muted"};
  return Ok{};
}

bool Conduct::is_muted(const PublicKey& key, Instant now) const {
  const auto found = muted_until_.find(key);
  return found != muted_until_.end() && now < found->second;
}

Status Conduct::check_may_speak(const PublicKey& key, Instant now) const {
  if (!is_muted(key, now)) return Ok{};
  return Error{
      fmt::format("a moderator has muted you, for another {} min",
                  std::chrono::ceil<std::chrono::minutes>(muted_until_.at(key) - now).count())};
}

void Conduct::set_strikes(const std::vector<RunStruck>& strikes) {
  auto before = std::exchange(strikes_, {});
  for (const RunStruck& strike : strikes) {
    std::vector<RunStruck>& own = strikes_[strike.player];
    if (own.size() < kMaxStrikesTold) own.push_back(strike);
  }
  for (const auto& [key, own] : strikes_) {
    const Peer* peer = peers_.find(key);
    if (peer != nullptr && own != before[key]) tell_strikes(*peer);
  }
}

void Conduct::tell_strikes(const Peer& peer) {
  const auto own = strikes_.find(peer.player.key);
  if (own == strikes_.end()) return;
  for (const RunStruck& strike : own->second) peers_.send(peer.id, strike);
}

}  // namespace tutti
