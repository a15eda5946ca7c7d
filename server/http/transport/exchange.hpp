#pragma once

#include <fstream>
#include <optional>
#include <span>

#include <microhttpd.h>

#include "server/http/transport/connections.hpp"
#include "server/http/transport/quota.hpp"

namespace tutti {

// What all connections of one server share.
struct WebSite {
  std::vector<Route> routes;
  WebLimits limits;
  WebConnections connections;
  Quota reply_bytes{limits.bytes_held};
};

// One request and its reply. The library calls `begin`, `receive` for each piece of a body, and
// then `answer`.
class WebExchange {
 public:
  WebExchange(WebSite& site, WebConnections::Client& client, MHD_Connection* connection)
      : site_(site), client_(client), connection_(connection) {}

  void begin(std::string_view method, std::string_view path);
  void receive(ByteView piece);
  [[nodiscard]] MHD_Result answer();

 private:
  [[nodiscard]] std::string_view header(const char* name) const;
  std::optional<WebReply> find_route(std::string_view method, std::string_view path);
  [[nodiscard]] std::optional<WebReply> check_body() const;
  [[nodiscard]] WebReply body_too_large() const;
  WebReply ask_route(Bytes body);
  std::size_t prepare_reply();
  ssize_t read_reply(std::uint64_t offset, std::span<char> into);

  WebSite& site_;
  WebConnections::Client& client_;
  MHD_Connection* connection_;
  const Route* route_ = nullptr;
  WebRequest asked_;
  std::size_t received_ = 0;
  std::optional<WebReply> reply_;
  std::ifstream file_;
  Quota::Share reply_bytes_{site_.reply_bytes};
};

}  // namespace tutti
