#pragma once

#include "protocol/link/socket.hpp"
#include "protocol/link/stream/server_connection.hpp"

namespace tutti {

struct Dialed {
  Socket socket;
  IpAddress address;
};

// Resolves a host, and connects by TCP to whichever of its addresses answers first.
class Dialer {
 public:
  // Called once, from the loop, unless the dialer is destroyed first. It may destroy the dialer.
  using OnDone = std::function<void(Result<Dialed>)>;

  Dialer(EventLoop& loop, const HostPort& server, const ConnectOptions& options, OnDone on_done);
  Dialer(const Dialer&) = delete;
  Dialer& operator=(const Dialer&) = delete;
  ~Dialer();

 private:
  class State;
  std::shared_ptr<State> state_;
};

}  // namespace tutti
