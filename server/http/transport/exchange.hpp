#pragma once

#include "server/http/transport/connection.hpp"
#include "server/http/transport/quota.hpp"
#include "server/http/transport/web_server.hpp"

namespace tutti {

// What all connections of one server share.
struct WebSite {
  std::vector<Route> routes;
  WebLimits limits;
  WebServer::Observer observer;
  Quota body_bytes{limits.bytes_held};
  Quota reply_bytes{limits.bytes_held};
};

// Reads one request, and answers it.
void serve_exchange(WebSite& site, WebConnection& connection);

}  // namespace tutti
