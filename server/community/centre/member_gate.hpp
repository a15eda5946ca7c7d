#pragma once

#include "protocol/session/attempt_limiter.hpp"
#include "protocol/session/token_bucket.hpp"
#include "server/community/centre/directory.hpp"

namespace tutti {

// Refuses the messages of members that come too often, too late, or a second time.
class MemberGate {
 public:
  static constexpr std::chrono::milliseconds kMaxAge{30'000};
  static constexpr Rate kCheckInRate{2, 10};
  // An address may send this many messages at once under keys that are not trusted, and then one in
  // each interval.
  static constexpr int kStrangerBurst = 40;
  static constexpr Duration kStrangerInterval = std::chrono::milliseconds{100};
  static constexpr std::size_t kMaxRemembered = 16'384;  // Strangers get half of them.

  // `objections` must outlive it.
  explicit MemberGate(ObjectionCounts& objections) : objections_(objections) {}

  // This one comes before the signature is checked, which costs more.
  Status check_stranger(const IpAddress& from, Instant now);
  Status check_age(std::int64_t sent_at_ms, std::int64_t now_ms);
  // It is for the messages that change something, which a member sends one after another.
  Status check_order(const Caller& caller, const MemberMessage& message, Instant now);

  void sweep(Instant now);

 private:
  struct Sender {
    std::int64_t latest_ms = 0;
    Instant heard_at;
    TokenBucket check_ins{kCheckInRate};
  };

  ObjectionCounts& objections_;
  AttemptLimiter strangers_{kStrangerBurst, kStrangerInterval};
  std::map<MemberId, Sender> senders_;
};

}  // namespace tutti
