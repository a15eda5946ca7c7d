#include "server/http/transport/web_server.hpp"

#include <algorithm>

#include "protocol/link/server_sockets.hpp"
#include "server/host/log.hpp"
#include "server/http/transport/exchange.hpp"
#include "shared/core/c_library.hpp"

namespace tutti {
namespace {

void track_connection(void* site, MHD_Connection* connection, void** client,
                      MHD_ConnectionNotificationCode event) {
  WebConnections& connections = static_cast<WebSite*>(site)->connections;
  if (event == MHD_CONNECTION_NOTIFY_CLOSED)
    return connections.leave(*static_cast<WebConnections::Client*>(*client));
  *client = &connections.arrive(
      MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
}

MHD_Result serve_request(void* site, MHD_Connection* connection, const char* path,
                         const char* method, const char* /*version*/, const char* piece,
                         std::size_t* piece_size, void** state) try {
  if (auto* exchange = static_cast<WebExchange*>(*state)) {
    if (*piece_size == 0) return exchange->answer();
    exchange->receive(bytes_of({piece, std::exchange(*piece_size, 0)}));
    return MHD_YES;
  }
  void* client =
      MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
  auto* exchange = new WebExchange{*static_cast<WebSite*>(site),
                                   *static_cast<WebConnections::Client*>(client), connection};
  *state = exchange;  // `end_request` deletes it.
  exchange->begin(method, path);
  return MHD_YES;
} catch (const std::exception& failure) {
  log_warning(std::string{"an HTTP connection failed: "} + failure.what());
  return MHD_NO;
}

// A zero byte would end the text early, and so make one address pass for another.
std::size_t unescape(void* /*site*/, MHD_Connection* /*connection*/, char* text) {
  const std::size_t size = MHD_http_unescape(text);
  std::replace(text, text + size, '\0', '?');
  return size;
}

void end_request(void* /*site*/, MHD_Connection* /*connection*/, void** state,
                 MHD_RequestTerminationCode /*why*/) {
  delete static_cast<WebExchange*>(std::exchange(*state, nullptr));
}

class ThreadedWebServer final : public WebServer {
 public:
  ThreadedWebServer(std::vector<Route> routes, const WebLimits& limits, Observer observer)
      : site_{std::move(routes), limits, {limits, std::move(observer)}} {}

  bool listen(ServerSockets sockets) {
    constexpr unsigned kStillClosing = 128;  // Connections that were cut count until they are gone.
    constexpr int kLenient = -1;             // A request may lack a Host.
    port_ = sockets.port;
    daemon_.reset(
        MHD_start_daemon(MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC,
                         0, nullptr, nullptr, serve_request, &site_, MHD_OPTION_LISTEN_SOCKET,
                         sockets.stream.release(), MHD_OPTION_CONNECTION_LIMIT,
                         static_cast<unsigned>(site_.limits.connections) + kStillClosing,
                         MHD_OPTION_CONNECTION_MEMORY_LIMIT, 8 * site_.limits.head_bytes,
                         MHD_OPTION_STRICT_FOR_CLIENT, kLenient, MHD_OPTION_NOTIFY_CONNECTION,
                         track_connection, &site_, MHD_OPTION_NOTIFY_COMPLETED, end_request, &site_,
                         MHD_OPTION_UNESCAPE_CALLBACK, unescape, &site_, MHD_OPTION_END));
    return daemon_ != nullptr;
  }

  [[nodiscard]] std::uint16_t port() const override { return port_; }

 private:
  std::uint16_t port_ = 0;
  WebSite site_;
  Owned<MHD_Daemon, MHD_stop_daemon> daemon_;
};

}  // namespace

Result<std::unique_ptr<WebServer>> WebServer::start(const std::optional<IpAddress>& address,
                                                    std::uint16_t port, std::vector<Route> routes,
                                                    const WebLimits& limits, Observer observer) {
  Result<ServerSockets> sockets = bind_server_sockets(address, port);
  if (!sockets) return Error{"HTTP: " + sockets.error().message, sockets.error().kind};
  auto server = std::make_unique<ThreadedWebServer>(std::move(routes), limits, std::move(observer));
  if (!server->listen(*std::move(sockets))) return Error{"HTTP: libmicrohttpd cannot start"};
  return std::unique_ptr<WebServer>{std::move(server)};
}

}  // namespace tutti
