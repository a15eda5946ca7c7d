#pragma once

#include <mutex>
#include <set>

#include "protocol/address/address.hpp"
#include "protocol/link/clock.hpp"
#include "protocol/session/attempt_limiter.hpp"
#include "shared/core/hash.hpp"

namespace tutti {

// Slows down whoever guesses at moderators' secrets. A secret that has worked from an address goes
// on working there, so that a stranger behind the same proxy locks nobody out. Any thread may call.
class SignInGate {
 public:
  // An address may be wrong this many times at once, and then once in each interval.
  static constexpr int kBurst = 10;
  static constexpr Duration kInterval = std::chrono::seconds{6};
  static constexpr std::size_t kMaxRemembered = 4096;

  [[nodiscard]] bool may_try(const IpAddress& from, std::string_view secret) {
    const std::scoped_lock lock{mutex_};
    return !failures_.wait_for(from.subscriber().text(), steady_now()) ||
           good_.contains(mark(from, secret));
  }

  void note_right(const IpAddress& from, std::string_view secret) {
    const std::scoped_lock lock{mutex_};
    if (good_.size() == kMaxRemembered) good_.clear();
    good_.insert(mark(from, secret));
  }

  void note_wrong(const IpAddress& from, std::string_view secret) {
    const std::scoped_lock lock{mutex_};
    good_.erase(mark(from, secret));
    failures_.forget_the_forgiven(steady_now());
    failures_.count_failure(from.subscriber().text(), steady_now());
  }

 private:
  static Digest mark(const IpAddress& from, std::string_view secret) {
    return sha256(bytes_of(from.subscriber().text().append(" ").append(secret)));
  }

  std::mutex mutex_;
  AttemptLimiter failures_{kBurst, kInterval};
  std::set<Digest> good_;
};

}  // namespace tutti
