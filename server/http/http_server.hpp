#pragma once

#include "server/hosting/server_status.hpp"
#include "server/hosting/settings.hpp"
#include "server/http/publisher.hpp"

namespace tutti {

// The status page, the API, metrics and health, on threads of its own until it is destroyed.
class HttpServer {
 public:
  // `server`, and `publisher` if there is one, must outlive it. It gives null if HTTP is turned
  // off, or if no port was asked for and the default one is taken.
  static Result<std::unique_ptr<HttpServer>> start(const ServerSettings& settings,
                                                   const ServerControl& server,
                                                   const Publisher* publisher);
  virtual ~HttpServer() = default;

  [[nodiscard]] virtual std::uint16_t port() const = 0;
};

}  // namespace tutti
