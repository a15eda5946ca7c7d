#include "tests/support/netsim/network.hpp"

namespace tutti {

using namespace std::chrono_literals;

void FakeClock::run_for(Duration duration) {
  const Instant end = now_ + duration;
  while (!events_.empty() && events_.begin()->first <= end) {
    const auto next = events_.extract(events_.begin());
    now_ = next.key();
    next.mapped()();
  }
  now_ = end;
}

Duration SimRoute::transit() {
  const auto stray =
      std::chrono::duration_cast<Duration>(weather.jitter * double{random_.between(-1, 1)});
  return std::max(weather.delay + stray, Duration{100us});
}

void SimRoute::send_datagram(std::size_t payload_bytes, const Deliver& deliver) {
  constexpr std::size_t kSealing = 24;
  constexpr std::size_t kIpAndUdp = 28;
  const std::size_t size = payload_bytes + kSealing;
  traffic.bytes += size + kIpAndUdp;
  ++traffic.datagrams;
  traffic.largest_datagram = std::max(traffic.largest_datagram, size);
  if (weather.blocks_udp || weather.is_down || size > weather.max_datagram) return;
  if (random_.chance(weather.loss)) return;
  clock_.after(transit(), deliver);
  if (random_.chance(weather.duplication)) clock_.after(transit(), deliver);
}

void SimRoute::send_on_stream(std::size_t message_bytes, Deliver deliver) {
  constexpr std::size_t kSegment = 1400;
  constexpr std::size_t kIpTcpAndTls = 78;
  traffic.bytes += message_bytes + (message_bytes / kSegment + 1) * kIpTcpAndTls;
  Instant arrival = clock_.now() + transit();
  while (random_.chance(std::min(weather.loss, 0.9F))) arrival += 2 * weather.delay + 50ms;
  stream_.emplace_back(arrival, std::move(deliver));
  if (stream_.size() == 1) clock_.at(arrival, [this] { pump(); });
}

void SimRoute::pump() {
  if (weather.is_down) return clock_.after(200ms, [this] { pump(); });
  const Deliver deliver = std::move(stream_.front().second);
  stream_.pop_front();
  if (!stream_.empty()) clock_.at(stream_.front().first, [this] { pump(); });
  deliver();
}

}  // namespace tutti
