#pragma once

#include "tests/server/http/raw_http.hpp"
#include "tests/support/running_server.hpp"

namespace tutti {

// Waits until the server's metrics say that it has run that many ticks, over all of its matches.
inline void await_ticks(RunningServer& server, int ticks) {
  constexpr std::string_view kCount = "\ntutti_tick_lateness_seconds_count ";
  server.process().await("the match never got that far", [&] {
    const std::string metrics = http_get(server.http_port(), "/metrics").body;
    return std::stoi(metrics.substr(metrics.find(kCount) + kCount.size())) >= ticks;
  });
}

}  // namespace tutti
