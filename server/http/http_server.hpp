#pragma once

#include "server/host/server_status.hpp"
#include "server/http/community_service.hpp"
#include "server/http/http_settings.hpp"
#include "server/http/publisher.hpp"

// A server's face on the web. HttpServer answers with the routes of api/ and the page of page/,
// over libmicrohttpd in transport/. A Publisher sends results to a central server, through a
// WebClient.
namespace tutti {

// The status page, the API, metrics and health, on threads of its own until it is destroyed.
class HttpServer {
 public:
  // `server`, `community` and any `publisher` must outlive it. It gives null if HTTP is turned
  // off, or if no port was asked for and the default one is taken.
  static Result<std::unique_ptr<HttpServer>> start(const HttpSettings& settings,
                                                   const std::filesystem::path& data_dir,
                                                   const ServerControl& server,
                                                   const Publisher* publisher,
                                                   CommunityService& community);
  virtual ~HttpServer() = default;

  [[nodiscard]] virtual std::uint16_t port() const = 0;
  // The page's address. If it is served on every one, this has the public host, or else the
  // loopback.
  [[nodiscard]] virtual std::string url() const = 0;
};

}  // namespace tutti
