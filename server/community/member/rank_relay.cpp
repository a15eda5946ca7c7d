#include "server/community/member/rank_relay.hpp"

#include "server/records/publish_queue.hpp"

namespace tutti {

void RankRelay::await(const MatchId& match, const std::vector<PlayerInfo>& players) {
  Awaited& awaited = awaited_[match] = {.since = steady_now()};
  for (const PlayerInfo& player : players) awaited.players.push_back(player.key);
  if (awaited_.size() <= kMaxAwaited) return;
  const auto oldest =
      std::ranges::min_element(awaited_, {}, [](const auto& entry) { return entry.second.since; });
  put_off(oldest->first, oldest->second);
  awaited_.erase(oldest);
}

void RankRelay::advance() {
  const Instant now = steady_now();
  std::erase_if(awaited_,
                [&](const auto& entry) { return now - entry.second.since > kLongestWait; });
  std::vector<MatchId> matches;
  for (auto& [match, awaited] : awaited_) {
    if (now - awaited.since > kPatience) put_off(match, awaited);
    if (!awaited.was_put_off || check_ins_.is_in_touch()) matches.push_back(match);
  }
  if (matches.empty() || thread_.waiting() > 0) return;
  thread_.ask([this, matches](Store& store) { return gather_news(store, matches); },
              [this](const Result<std::vector<News>>& all) {
                if (!all) return;
                for (const News& news : *all) take(news);
              });
}

Result<std::vector<RankRelay::News>> RankRelay::gather_news(Store& store,
                                                            const std::vector<MatchId>& matches) {
  std::vector<News> all;
  for (const MatchId& match : matches) {
    const Result<std::optional<int>> failures = failed_attempts_to_publish(store, match);
    if (!failures) return failures.error();
    if (*failures) {
      all.push_back({match, *failures > 0});
      continue;
    }
    Result<ForPlayers> ranks = line_.ask_for<ForPlayers>(WantRanks{match});
    if (!ranks) break;  // The rest would wait as long, and to no purpose.
    all.push_back({.match = match, .ranks = *std::move(ranks)});
  }
  return all;
}

void RankRelay::take(const News& news) {
  const auto found = awaited_.find(news.match);
  if (found == awaited_.end()) return;
  if (news.has_failed) put_off(news.match, found->second);
  if (!news.ranks) return;

  boards_.forget_answers();
  const std::vector<PublicKey>& players = found->second.players;
  const std::vector<Bytes>& ranks = news.ranks->messages;
  for (std::size_t slot = 0; slot < players.size(); ++slot) {
    const Result<ServerMessage> message =
        decode_server_message(slot < ranks.size() ? ByteView{ranks[slot]} : ByteView{});
    const RunRank* rank = message ? std::get_if<RunRank>(&*message) : nullptr;
    hub_.run_ranked(players[slot],
                    rank != nullptr
                        ? *rank
                        : RunRank{.match = news.match,
                                  .why_unranked = "the community's centre did not take the match"});
  }
  awaited_.erase(found);
}

void RankRelay::put_off(const MatchId& match, Awaited& awaited) {
  if (std::exchange(awaited.was_put_off, true)) return;
  const std::string why =
      check_ins_.is_distrusted()
          ? "the community's centre does not trust this server"
          : "the community's centre is away; your run will be sent when it is back";
  for (const PublicKey& player : awaited.players)
    hub_.run_ranked(player, {.match = match, .why_unranked = why});
}

bool RankRelay::is_busy() const {
  return std::ranges::any_of(awaited_, [](const auto& entry) { return !entry.second.was_put_off; });
}

}  // namespace tutti
