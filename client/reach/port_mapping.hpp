#pragma once

#include <mutex>
#include <thread>

#include "protocol/address/address.hpp"

namespace tutti {

// Has the router forward a port, for TCP and UDP, by NAT-PMP or UPnP. It works on a thread of its
// own, renews the mapping while it lives, and removes it when it is destroyed.
class PortMapping {
 public:
  // A game that crashes leaves its port open for this long at most.
  static constexpr std::chrono::seconds kLease{600};
  static constexpr std::chrono::seconds kRetryInterval{30};
  static constexpr int kMaxPortsTried = 8;  // Another machine in the house may have ours.

  // With a `bind` of loopback, nothing is sent.
  PortMapping(std::uint16_t port, const std::optional<IpAddress>& bind,
              std::chrono::seconds lease = kLease);

  // Where the port is reached from outside, or why it is not. Empty until the router was asked.
  [[nodiscard]] std::optional<Result<HostPort>> outcome() const;

 private:
  void set_outcome(Result<HostPort> outcome);

  mutable std::mutex mutex_;
  std::optional<Result<HostPort>> outcome_;
  std::jthread thread_;
};

}  // namespace tutti
