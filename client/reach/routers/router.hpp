#pragma once

#include <chrono>
#include <memory>

#include "protocol/address/address.hpp"

namespace tutti {

enum class Transport : std::uint8_t { tcp, udp };

struct ForwardedPort {
  Transport transport = Transport::tcp;
  std::uint16_t inside = 0;
  std::uint16_t outside = 0;
  std::chrono::seconds lease{};
};

// A router that forwards ports to this machine when it is asked. Every call blocks for seconds at
// most.
class Router {
 public:
  virtual ~Router() = default;

  // Nothing if it has none.
  [[nodiscard]] virtual std::optional<IpAddress> outside_address() = 0;
  // Gives what it granted, which may be another port or a shorter lease.
  [[nodiscard]] virtual std::optional<ForwardedPort> forward(const ForwardedPort& wanted) = 0;
  // If so, a refusal is not about the port that was asked for.
  [[nodiscard]] virtual bool offers_other_ports() const = 0;
  virtual void remove(const ForwardedPort& granted) = 0;
};

// Each gives null if no router of that kind answers on the network of `bind`.
[[nodiscard]] std::unique_ptr<Router> find_nat_pmp_router(const std::optional<IpAddress>& bind);
[[nodiscard]] std::unique_ptr<Router> find_upnp_router(const std::optional<IpAddress>& bind);

}  // namespace tutti
