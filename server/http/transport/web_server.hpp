#pragma once

#include <chrono>

#include "protocol/address/address.hpp"
#include "server/http/transport/route.hpp"

namespace tutti {

struct WebLimits {
  std::size_t connections = 128;
  std::size_t head_bytes = std::size_t{16} << 10;
  std::size_t bytes_held = std::size_t{128} << 20;  // By all bodies, and as much by all replies.
  std::chrono::milliseconds head_time{5'000};
  std::chrono::milliseconds body_time{30'000};
  std::chrono::milliseconds reply_time{10'000};  // And one second more for each `reply_rate` bytes.
  std::size_t reply_rate = std::size_t{64} << 10;
};

// Answers one request on each connection, on threads of its own, until it is destroyed.
class WebServer {
 public:
  // `route` is the route's path as declared, or "other".
  using Observer = std::function<void(std::string_view route, int status)>;

  static Result<std::unique_ptr<WebServer>> start(const std::optional<IpAddress>& address,
                                                  std::uint16_t port, std::vector<Route> routes,
                                                  const WebLimits& limits, Observer observer);
  virtual ~WebServer() = default;

  [[nodiscard]] virtual std::uint16_t port() const = 0;
};

}  // namespace tutti
