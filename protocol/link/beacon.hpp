#pragma once

#include "protocol/address/address.hpp"
#include "protocol/link/event_loop.hpp"
#include "protocol/session/token_bucket.hpp"

namespace tutti {

class QuerySocket;

// Tells those who search the local network on which port a server listens. Without one, a search
// finds only a server that has the default port on every address.
class Beacon {
 public:
  static constexpr Rate kAnswerRate{100, 100};

  // `bind` is the server's.
  Beacon(EventLoop& loop, const std::optional<IpAddress>& bind, std::uint16_t game_port);
  Beacon(const Beacon&) = delete;
  Beacon& operator=(const Beacon&) = delete;
  ~Beacon();

 private:
  TokenBucket answers_{kAnswerRate};
  std::shared_ptr<QuerySocket> ear_;
  std::shared_ptr<QuerySocket> mouth_;  // It has the server's own address, where that is one.
};

}  // namespace tutti
