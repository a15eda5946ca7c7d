#include "protocol/link/beacon.hpp"

#include "protocol/link/finding/query_socket.hpp"
#include "protocol/link/local_networks.hpp"
#include "protocol/link/query/query_answers.hpp"

namespace tutti {

Beacon::Beacon(EventLoop& loop, const std::optional<IpAddress>& bind, std::uint16_t game_port) {
  IpAddress heard = IpAddress::from_v4({0, 0, 0, 0});
  if (!is_every_address(bind)) {
    const std::vector<LocalNetwork> networks = local_networks(bind);
    if (networks.empty() || !bind->is_v4()) return;
    heard = address_that_hears(networks.front());
    mouth_ = QuerySocket::open(loop, *bind, 0, {});
  }
  ear_ = QuerySocket::open(
      loop, heard, kBeaconPort,
      [this, &loop, game_port](ByteView datagram, const IpAddress& from, std::uint16_t port) {
        if (!std::ranges::equal(datagram, query_datagram('T')) || !answers_.take(loop.now()))
          return;
        mouth_->send(pointer_datagram(game_port), from, port);
      });
  if (!mouth_) mouth_ = ear_;
}

Beacon::~Beacon() {
  if (ear_) ear_->close();
  if (mouth_) mouth_->close();
}

}  // namespace tutti
