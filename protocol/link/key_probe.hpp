#pragma once

#include "protocol/address/address.hpp"
#include "protocol/link/event_loop.hpp"
#include "shared/core/key_pair.hpp"
#include "shared/core/result.hpp"

namespace tutti {

class ServerConnection;

// Finds out whether the holder of a key serves at an address. It sends nothing but a handshake.
class KeyProbe {
 public:
  static constexpr Duration kPatience =
      std::chrono::seconds{5};  // To connect, and again to shake hands.

  // It is given the address that answered. It is called once, from the loop, and may destroy this.
  using OnDone = std::function<void(const Result<IpAddress>&)>;

  KeyProbe(EventLoop& loop, const HostPort& server, const PublicKey& key, const OnDone& on_done);
  KeyProbe(const KeyProbe&) = delete;
  KeyProbe& operator=(const KeyProbe&) = delete;
  ~KeyProbe();

 private:
  std::unique_ptr<ServerConnection> connection_;
};

}  // namespace tutti
