#pragma once

#include <cstddef>

#include "protocol/link/event_loop.hpp"

namespace tutti {

// What one end of a TLS connection puts up with.
struct StreamLimits {
  std::size_t max_message_bytes = std::size_t{128} << 10;
  std::size_t max_queued_bytes = std::size_t{4} << 20;  // A reader further behind is dropped.
  Duration handshake_deadline = std::chrono::seconds{10};
  Duration flush_deadline = std::chrono::seconds{5};  // For what is still queued at closing.
};

enum class CloseReason {
  closed_here,
  closed_by_peer,
  connection_lost,
  message_too_large,
  slow_reader,
  handshake_failed,
  handshake_timed_out,
};

// For logs and metrics: the enumerator's name.
[[nodiscard]] const char* name_of(CloseReason reason);

}  // namespace tutti
