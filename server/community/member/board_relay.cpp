#include "server/community/member/board_relay.hpp"

#include "server/host/board_answers.hpp"

namespace tutti {
namespace {

RelayedQuestion relayed(const PublicKey& asker, const RecordsQuery& query) {
  // Only a page depends on who asks, so the other answers are cached for all.
  return {std::holds_alternative<WantBoardPage>(query) ? asker : PublicKey{},
          std::visit([](const auto& body) { return encode_client_message(body); }, query)};
}

Result<RecordsAnswer> records_answer_in(const ForPlayers& reply) {
  const Error nonsense{"the community's centre cannot be understood"};
  const Result<ServerMessage> message =
      reply.messages.size() == 1 ? decode_server_message(reply.messages.front()) : nonsense;
  if (!message) return nonsense;
  if (const auto* refusal = std::get_if<Refusal>(&*message)) return Error{refusal->reason};
  return std::visit(
      [&](const auto& body) -> Result<RecordsAnswer> {
        if constexpr (requires { RecordsAnswer{body}; }) return RecordsAnswer{body};
        return nonsense;
      },
      *message);
}

}  // namespace

void BoardRelay::look_up(PeerId asker, const PublicKey& key, const RecordsQuery& query) {
  const auto tell = [this, asker](const Result<RecordsAnswer>& answer) {
    const bool names_our_files = !answer && answer.error().kind != ErrorKind::refused;
    hub_.looked_up(asker, names_our_files ? Error{"the server cannot read its records"} : answer);
  };
  if (!std::holds_alternative<WantRunChunk>(query)) {
    return thread_.run([this, key, query] { return cached_answer(key, query); }, tell);
  }
  // A match that was played here is nearer here, and a private one is nowhere else.
  thread_.ask(
      [this, key, query](Store& store) {
        Result<RecordsAnswer> own = answer_from_records(store, key, query);
        return own ? own : ask_centre(relayed(key, query));
      },
      tell);
}

Result<RecordsAnswer> BoardRelay::cached_answer(const PublicKey& key, const RecordsQuery& query) {
  if (is_cache_stale_.exchange(false)) cache_.clear();
  std::erase_if(cache_,
                [now = steady_now()](const auto& entry) { return now > entry.second.good_until; });
  const RelayedQuestion question = relayed(key, query);
  const std::pair name{question.asker, question.message};
  if (const auto known = cache_.find(name); known != cache_.end()) return known->second.answer;
  Result<RecordsAnswer> answer = ask_centre(question);
  if (answer && cache_.size() < kMaxCached)
    cache_.emplace(name, CachedAnswer{*answer, steady_now() + kCacheTime});
  return answer;
}

Result<RecordsAnswer> BoardRelay::ask_centre(const RelayedQuestion& question) {
  if (steady_now() >= away_until_) {
    const Result<ForPlayers> reply = line_.ask_for<ForPlayers>(question);
    if (reply) return records_answer_in(*reply);
    away_until_ = steady_now() + kCacheTime;
  }
  return Error{"the community's leaderboards cannot be reached just now"};
}

}  // namespace tutti
