#include "protocol/link/stream/stream_limits.hpp"

namespace tutti {

const char* name_of(CloseReason reason) {
  switch (reason) {
    case CloseReason::closed_here: return "closed_here";
    case CloseReason::closed_by_peer: return "closed_by_peer";
    case CloseReason::connection_lost: return "connection_lost";
    case CloseReason::message_too_large: return "message_too_large";
    case CloseReason::slow_reader: return "slow_reader";
    case CloseReason::handshake_failed: return "handshake_failed";
    case CloseReason::handshake_timed_out: return "handshake_timed_out";
  }
  return "unknown";
}

}  // namespace tutti
