#pragma once

#include <set>

#include "protocol/messages/messages.hpp"
#include "protocol/session/attempt_limiter.hpp"

namespace tutti {

// In a game that a player hosts: who has been let in, and who waits for that player's answer.
class Door {
 public:
  // The host may be in a match, and answers only after it.
  static constexpr Duration kPatience = std::chrono::minutes{10};

  [[nodiscard]] bool knows(const PublicKey& key) const { return guests_.contains(key); }
  void forget(const PublicKey& key) { guests_.erase(key); }

  // Fails with what the visitor is to be told, if they may not even wait.
  Status knock(Knock knock, const std::string& address, Instant now);
  // Gives whether that peer was waiting.
  bool answer(const AnswerKnock& answer, Instant now);
  void withdraw(PeerId peer);

  // Who is waiting, if that has changed since the last call or `repeat_news`.
  [[nodiscard]] std::optional<Knocks> take_news();
  void repeat_news() { has_news_ = true; }

 private:
  struct Visitor {
    Knock knock;
    std::string address;
  };

  std::set<PublicKey> guests_;
  std::vector<Visitor> waiting_;
  // Keys are free, so it is an address that must not pester the host.
  AttemptLimiter turned_away_{2, std::chrono::minutes{1}};
  bool has_news_ = false;
};

}  // namespace tutti
