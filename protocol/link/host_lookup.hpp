#pragma once

#include "protocol/address/address.hpp"
#include "protocol/link/event_loop.hpp"
#include "shared/core/result.hpp"

namespace tutti {

// Gives a host's addresses, the best first. It may block: it runs on a thread of its own.
using Resolver = std::function<std::vector<IpAddress>(const std::string& host)>;

[[nodiscard]] std::vector<IpAddress> resolve_host(const std::string& host);

// Finds a host's addresses without holding up the loop.
class HostLookup {
 public:
  // Called once, from the loop, unless this is destroyed first. An unknown host has no address.
  using OnDone = std::function<void(const Result<std::vector<IpAddress>>&)>;

  HostLookup(EventLoop& loop, const std::string& host, OnDone on_done,
             const Resolver& resolver = resolve_host);
  HostLookup(const HostLookup&) = delete;
  HostLookup& operator=(const HostLookup&) = delete;
  ~HostLookup();

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
};

}  // namespace tutti
