#pragma once

#include <map>
#include <optional>
#include <string>

#include "protocol/session/instant.hpp"

namespace tutti {

// Makes an address wait once it has failed too often, as by guessing a password. An address may
// fail `burst` times at once, and after that once in each `interval`.
class AttemptLimiter {
 public:
  // Any further addresses share one allowance, so that memory is bounded and nobody escapes.
  static constexpr std::size_t kMaxAddresses = 10'000;

  AttemptLimiter(int burst, Duration interval) : burst_(burst), interval_(interval) {}

  // Nothing if that address may try now.
  [[nodiscard]] std::optional<Duration> wait_for(const std::string& address, Instant now) const;
  void count_failure(const std::string& address, Instant now);
  // Drops the addresses whose failures no longer count. Call it now and then.
  void forget_the_forgiven(Instant now);

 private:
  [[nodiscard]] std::string account_of(const std::string& address) const;

  int burst_;
  Duration interval_;
  std::map<std::string, Instant> forgiven_at_;
  Instant swept_at_;
};

}  // namespace tutti
