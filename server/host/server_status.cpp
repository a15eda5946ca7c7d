#include "server/host/server_status.hpp"

namespace tutti {

void TickCounters::operator+=(const TickCounters& more) {
  using Datagrams = DatagramCounters;
  for (const auto counter :
       {&Datagrams::received, &Datagrams::bytes_received, &Datagrams::sent, &Datagrams::bytes_sent,
        &Datagrams::address_changes, &Datagrams::dropped_bad_size,
        &Datagrams::dropped_unknown_channel, &Datagrams::dropped_forged,
        &Datagrams::dropped_replayed, &Datagrams::unsent_no_address, &Datagrams::unsent_error}) {
    datagrams.*counter += more.datagrams.*counter;
  }
  for (const auto counter : {&QueryCounters::answered, &QueryCounters::challenged,
                             &QueryCounters::malformed, &QueryCounters::over_rate}) {
    datagrams.queries.*counter += more.datagrams.queries.*counter;
  }
  packets += more.packets;
  tick_time += more.tick_time;
  tick_lateness += more.tick_lateness;
  heavy_tick_lateness += more.heavy_tick_lateness;
  heavy_matches += more.heavy_matches;
  heavy_delay = std::max(heavy_delay, more.heavy_delay);
}

Duration ServerStatus::tick_delay(Instant now) const {
  // A beat may be one interval old when a status takes it, and the status another when it is read.
  Duration delay = ticks.heavy_delay - time_of(Tick{1});
  for (const Instant beat : heartbeats) delay = std::max(delay, now - beat - 2 * kInterval);
  return std::max(delay, Duration{});
}

}  // namespace tutti
