#include "protocol/session/lobby/password_guard.hpp"

#include "shared/core/hash.hpp"

namespace tutti {

Status PasswordGuard::check(const Peer& peer, const Lock& lock, std::string_view given,
                            Instant now) {
  if (lock.password.empty()) return Ok{};
  if (given.empty()) return context_.refusal(lock.cause, lock.if_missing);
  // Even the right one is refused now, or the answer would still tell a guesser that it is right.
  if (const std::optional<Duration> wait = wrong_passwords_.wait_for(peer.counted_address(), now)) {
    return context_.refusal(
        lock.cause,
        "too many wrong passwords from your address; try again in " + span_in_words(*wait));
  }
  if (is_same_secret(given, lock.password)) return Ok{};
  wrong_passwords_.count_failure(peer.counted_address(), now);
  return context_.refusal(lock.cause, lock.if_wrong);
}

}  // namespace tutti
