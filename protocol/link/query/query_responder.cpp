#include "protocol/link/query/query_responder.hpp"

#include "shared/core/byte_io.hpp"
#include "shared/core/hash.hpp"

namespace tutti {
namespace {

constexpr std::size_t kAddressBuckets = 1024;

struct ParsedQuery {
  Bytes QueryReplies::* reply;
  std::uint32_t challenge;  // 0 if it has none.
};

// Bytes after the challenge are ignored: some clients pad their queries.
std::optional<ParsedQuery> parse_query(ByteView datagram) {
  constexpr std::string_view kInfoWords{"Source Engine Query\0", 20};
  ByteReader reader{datagram};
  if (reader.fixed<std::uint32_t>() != kNoChannel.value) return std::nullopt;
  const auto kind = reader.fixed<std::uint8_t>();
  if (kind == 'T') {
    if (!std::ranges::equal(reader.take(kInfoWords.size()), kInfoWords)) return std::nullopt;
    return ParsedQuery{&QueryReplies::info, reader.fixed<std::uint32_t>()};
  }
  const auto challenge = reader.fixed<std::uint32_t>();
  if (reader.ran_out() || (kind != 'U' && kind != 'V')) return std::nullopt;
  return ParsedQuery{kind == 'U' ? &QueryReplies::players : &QueryReplies::rules, challenge};
}

}  // namespace

QueryResponder::QueryResponder(const Secret& secret, QueryReplies replies)
    : secret_(secret),
      replies_(std::move(replies)),
      answers_by_address_(kAddressBuckets, TokenBucket{kAnswerRateOfOneAddress}) {}

bool QueryResponder::is_query(ByteView datagram) {
  return ByteReader{datagram}.fixed<std::uint32_t>() == kNoChannel.value;
}

std::uint32_t QueryResponder::keyed_hash(const IpAddress& address, std::int64_t period) const {
  Bytes text{secret_.begin(), secret_.end()};
  append(text, address.bytes);
  write_fixed(static_cast<std::uint64_t>(period), text);
  const Digest digest = sha256(text);
  return ByteReader{digest.bytes}.fixed<std::uint32_t>();
}

std::uint32_t QueryResponder::challenge_for(const IpAddress& address, Instant when) const {
  // Clients take 0 and all ones for the lack of a challenge.
  return std::clamp<std::uint32_t>(keyed_hash(address, when.time_since_epoch() / kChallengePeriod),
                                   1, UINT32_MAX - 1);
}

ByteView QueryResponder::answer(ByteView datagram, const IpAddress& from, Instant now) {
  const std::optional<ParsedQuery> query = parse_query(datagram);
  if (!query) {
    ++counters_.malformed;
    return {};
  }
  const std::uint32_t challenge = challenge_for(from, now);
  if (query->challenge == challenge ||
      query->challenge == challenge_for(from, now - kChallengePeriod)) {
    TokenBucket& theirs = answers_by_address_[keyed_hash(from.subscriber(), -1) % kAddressBuckets];
    if (theirs.take(now) && answers_.take(now)) {
      ++counters_.answered;
      return replies_.*query->reply;
    }
  } else if (challenges_.take(now)) {
    ++counters_.challenged;
    challenge_reply_ = {0xff, 0xff, 0xff, 0xff, 'A'};
    write_fixed(challenge, challenge_reply_);
    return challenge_reply_;
  }
  ++counters_.over_rate;
  return {};
}

}  // namespace tutti
