#include "protocol/session/lobby/door.hpp"

#include "protocol/session/bans.hpp"

namespace tutti {

Status Door::knock(Knock knock, const std::string& address, Instant now) {
  constexpr std::ptrdiff_t kMaxFromOneAddress = kMaxKnocks / 2;
  turned_away_.forget_the_forgiven(now);
  if (const std::optional<Duration> wait = turned_away_.wait_for(address, now)) {
    return Error{"the host did not let you in; you may ask again in " + span_in_words(*wait)};
  }
  if (waiting_.size() >= kMaxKnocks ||
      std::ranges::count(waiting_, address, &Visitor::address) >= kMaxFromOneAddress) {
    return Error{"too many are waiting for the host to let them in; try again in a moment"};
  }
  waiting_.push_back({std::move(knock), address});
  has_news_ = true;
  return Ok{};
}

bool Door::answer(const AnswerKnock& answer, Instant now) {
  const auto found = std::ranges::find_if(
      waiting_, [&](const Visitor& visitor) { return visitor.knock.peer == answer.peer; });
  if (found == waiting_.end()) return false;
  if (answer.admit) {
    guests_.insert(found->knock.player.key);
  } else {
    turned_away_.count_failure(found->address, now);
  }
  withdraw(answer.peer);
  return true;
}

void Door::withdraw(PeerId peer) {
  const auto is_theirs = [&](const Visitor& visitor) { return visitor.knock.peer == peer; };
  if (std::erase_if(waiting_, is_theirs) > 0) has_news_ = true;
}

std::optional<Knocks> Door::take_news() {
  if (!std::exchange(has_news_, false)) return std::nullopt;
  Knocks knocks;
  for (const Visitor& visitor : waiting_) knocks.waiting.push_back(visitor.knock);
  return knocks;
}

}  // namespace tutti
