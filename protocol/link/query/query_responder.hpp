#pragma once

#include "protocol/address/address.hpp"
#include "protocol/link/query/query_replies.hpp"
#include "protocol/session/token_bucket.hpp"

namespace tutti {

struct QueryCounters {
  std::uint64_t answered = 0;
  std::uint64_t challenged = 0;
  std::uint64_t malformed = 0;
  std::uint64_t over_rate = 0;
};

// Answers the A2S queries of server lists and monitors. It holds no socket or clock. An address
// that has not shown that it can receive gets a challenge, which is no longer than its question.
class QueryResponder {
 public:
  using Secret = std::array<std::uint8_t, 32>;

  // A challenge holds for one to two of these.
  static constexpr Duration kChallengePeriod = std::chrono::seconds{30};
  // Apart, so that forged senders cannot use up the answers of those who hold a challenge.
  static constexpr Rate kChallengeRate{2000, 200};
  static constexpr Rate kAnswerRate{1000, 200};
  static constexpr Rate kAnswerRateOfOneAddress{30, 60};

  // `secret` must be random.
  QueryResponder(const Secret& secret, QueryReplies replies);

  [[nodiscard]] static bool is_query(ByteView datagram);

  void set_replies(QueryReplies replies) { replies_ = std::move(replies); }
  // Empty if there is to be no answer. It lasts until the next call.
  [[nodiscard]] ByteView answer(ByteView datagram, const IpAddress& from, Instant now);

  [[nodiscard]] const QueryCounters& counters() const { return counters_; }

 private:
  [[nodiscard]] std::uint32_t keyed_hash(const IpAddress& address, std::int64_t period) const;
  [[nodiscard]] std::uint32_t challenge_for(const IpAddress& address, Instant when) const;

  Secret secret_;
  QueryReplies replies_;
  Bytes challenge_reply_;
  TokenBucket challenges_{kChallengeRate};
  TokenBucket answers_{kAnswerRate};
  std::vector<TokenBucket> answers_by_address_;  // A fixed number, shared by hash.
  QueryCounters counters_;
};

}  // namespace tutti
