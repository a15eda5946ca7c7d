#include "protocol/session/match/log_feed.hpp"

#include "protocol/messages/messages.hpp"
#include "protocol/session/limits.hpp"

namespace tutti {
namespace {

using namespace std::chrono_literals;

// In a small room this repeats all that is not acknowledged. In a large one it is less than one
// send's worth, and each byte goes once, or twice to a client that loses datagrams.
constexpr std::size_t kCheapToRepeat = 160;
constexpr std::size_t kMaxDatagramsPerSend = 16;
constexpr Duration kRepairInterval = 100ms;
constexpr std::size_t kTunnelWindow = 8 * kChunkBytes;
constexpr Duration kPauseAfterSilence = 5s;

}  // namespace

void LogFeed::hear(const InputPacket& packet, bool by_datagram, WireTime time, std::size_t log_size,
                   Instant now) {
  heard_at_ = now;
  if (by_datagram) {
    datagram_heard_at_ = now;
    sends_since_datagram_ = 0;
  }
  if (newest_stamp_ && packet.stamp <= *newest_stamp_) return;  // Stale news, or a copy.
  if (!newest_stamp_) tunnel_until_ = log_size;
  newest_stamp_ = packet.stamp;

  const std::int64_t difference = std::int64_t{time.count()} - packet.stamp.count();
  const WireTime transit{std::clamp<std::int64_t>(difference, INT32_MIN, INT32_MAX)};
  slowest_transit_ = std::max(slowest_transit_.value_or(transit), transit);
  const bool is_still_stuck = packet.log_has_gap && packet.log_received <= acknowledged_;
  gap_repeated_ = is_still_stuck ? gap_repeated_ + 1 : 0;
  acknowledged_ = std::max(acknowledged_, std::min<std::size_t>(packet.log_received, log_size));
  has_gap_ = packet.log_has_gap;
  wants_tunnel_ = packet.wants_tunnel;
  wants_repeats_ = packet.wants_repeats;
}

LogRange LogFeed::recent(const LogMarks& marks, std::size_t datagram_room) const {
  const std::size_t end = marks.sends_ago(0);
  const std::size_t wanted =
      std::max(end - marks.sends_ago(wants_repeats_ ? 2 : 1), kCheapToRepeat);
  const std::size_t unacknowledged = end - std::min(acknowledged_, end);
  return {end - std::min({wanted, unacknowledged, kMaxDatagramsPerSend * datagram_room}), end};
}

std::optional<LogRange> LogFeed::take_for_tunnel() {
  const std::size_t begin = std::max(tunnelled_, acknowledged_);
  const std::size_t end = std::min(tunnel_until_, acknowledged_ + kTunnelWindow);
  tunnelled_ = std::max(begin, end);
  if (tunnelled_ == begin && !wants_tunnel_) return std::nullopt;
  return LogRange{begin, tunnelled_};
}

LogFeed::Plan LogFeed::plan(const LogMarks& marks, std::size_t datagram_room, Instant now) {
  if (!was_heard() || now - heard_at_ > kPauseAfterSilence) return {};
  const bool was_listening = sends_since_datagram_++ >= kSendsIntoSilence;
  Plan plan{.slowest_transit = std::exchange(slowest_transit_, {}),
            .hears_datagrams = datagram_heard_at_ &&
                               (!was_listening || now - *datagram_heard_at_ < kDatagramSilence)};

  const bool is_far_behind = has_gap_ && acknowledged_ < marks.sends_ago(LogMarks::kSendsKept);
  if (wants_tunnel_ || is_far_behind) tunnel_until_ = marks.sends_ago(0);
  plan.tunnel = take_for_tunnel();
  if (!datagram_heard_at_ || (wants_tunnel_ && !plan.hears_datagrams)) return plan;

  plan.datagrams = recent(marks, datagram_room);
  // Where each byte goes twice, most gaps close by themselves within two of the client's packets.
  const bool needs_repair = has_gap_ && (!wants_repeats_ || gap_repeated_ >= 2);
  if (needs_repair && acknowledged_ < plan.datagrams->begin &&
      now - repaired_at_ >= kRepairInterval) {
    repaired_at_ = now;
    plan.repair = {acknowledged_, std::min(plan.datagrams->begin, acknowledged_ + datagram_room)};
  }
  return plan;
}

}  // namespace tutti
