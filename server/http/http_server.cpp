#include "server/http/http_server.hpp"

#include "server/host/log.hpp"
#include "server/http/api/api.hpp"
#include "server/http/transport/web_server.hpp"
#include "shared/system/environment.hpp"

namespace tutti {
namespace {

class ApiServer final : public HttpServer {
 public:
  ApiServer(const HttpSettings& settings, const std::filesystem::path& data_dir,
            const ServerControl& server, const Publisher* publisher, CommunityService& community)
      : context_{data_dir, settings, server, publisher, program_folder() / "tuttictl", &community} {
  }
  ~ApiServer() override { context_.stop.request_stop(); }

  Status listen() {
    WebLimits limits;
    limits.bytes_held = std::max(limits.bytes_held, context_.settings.verify_max_bytes);
    Result<std::unique_ptr<WebServer>> web =
        WebServer::start(context_.settings.bind, context_.settings.port.value_or(kDefaultHttpPort),
                         api_routes(context_), limits, [this](std::string_view route, int status) {
                           context_.counters.count_request(route, status);
                         });
    if (!web) return web.error();
    web_ = *std::move(web);
    return Ok{};
  }

  [[nodiscard]] std::uint16_t port() const override { return web_->port(); }

  [[nodiscard]] std::string url() const override {
    std::string host = context_.settings.bind.text();
    if (host == "0.0.0.0" || host == "::") host = context_.server.status()->public_address.host;
    return "http://" + HostPort{host.empty() ? "127.0.0.1" : host, port()}.text() + "/";
  }

 private:
  ApiContext context_;
  std::unique_ptr<WebServer> web_;
};

}  // namespace

Result<std::unique_ptr<HttpServer>> HttpServer::start(const HttpSettings& settings,
                                                      const std::filesystem::path& data_dir,
                                                      const ServerControl& server,
                                                      const Publisher* publisher,
                                                      CommunityService& community) {
  if (!settings.enabled) return std::unique_ptr<HttpServer>{};
  auto made = std::make_unique<ApiServer>(settings, data_dir, server, publisher, community);
  if (const Status listening = made->listen(); !listening) {
    if (settings.port) return listening.error();
    log_warning(listening.error().message + "; going without, unless you give --http-port");
    return std::unique_ptr<HttpServer>{};
  }
  const HostPort place{settings.bind.text(), made->port()};
  log_info("the status page is at http://" + place.text() + "/");
  return std::unique_ptr<HttpServer>{std::move(made)};
}

}  // namespace tutti
