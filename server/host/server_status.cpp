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
}

}  // namespace tutti
