#include "protocol/link/key_probe.hpp"

#include "protocol/link/stream/server_connection.hpp"

namespace tutti {

KeyProbe::KeyProbe(EventLoop& loop, const HostPort& server, const PublicKey& key,
                   const OnDone& on_done) {
  const auto check_key = [key, server](const PublicKey& shown) -> Status {
    if (shown == key) return Ok{};
    return Error{server.text() + " is another server."};
  };
  const auto on_open = [this, on_done](const PublicKey& /*key*/) {
    const IpAddress address = connection_->address();
    connection_.reset();
    on_done(address);
  };
  connection_ = std::make_unique<ServerConnection>(
      loop, server, std::nullopt,
      ServerConnection::Callbacks{
          .check_server_key = check_key, .on_open = on_open, .on_close = on_done},
      ConnectOptions{.stream = {.handshake_deadline = kPatience}, .connect_deadline = kPatience});
}

KeyProbe::~KeyProbe() = default;

}  // namespace tutti
