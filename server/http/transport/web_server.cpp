#include "server/http/transport/web_server.hpp"

#include "protocol/link/server_sockets.hpp"
#include "server/http/transport/acceptor.hpp"
#include "server/http/transport/exchange.hpp"

namespace tutti {
namespace {

class ThreadedWebServer final : public WebServer {
 public:
  ThreadedWebServer(ServerSockets sockets, std::vector<Route> routes, const WebLimits& limits,
                    Observer observer)
      : port_(sockets.port),
        site_{std::move(routes), limits, std::move(observer)},
        acceptor_(std::move(sockets.stream), limits.connections,
                  [this](WebConnection& connection) { serve_exchange(site_, connection); }) {}

  [[nodiscard]] std::uint16_t port() const override { return port_; }

 private:
  std::uint16_t port_;
  WebSite site_;
  WebAcceptor acceptor_;
};

}  // namespace

Result<std::unique_ptr<WebServer>> WebServer::start(const std::optional<IpAddress>& address,
                                                    std::uint16_t port, std::vector<Route> routes,
                                                    const WebLimits& limits, Observer observer) {
  Result<ServerSockets> sockets = bind_server_sockets(address, port);
  if (!sockets) return Error{"HTTP: " + sockets.error().message, sockets.error().kind};
  return std::unique_ptr<WebServer>{std::make_unique<ThreadedWebServer>(
      *std::move(sockets), std::move(routes), limits, std::move(observer))};
}

}  // namespace tutti
