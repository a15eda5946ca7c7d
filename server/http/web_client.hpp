#pragma once

#include <chrono>
#include <stop_token>

#include "protocol/address/address.hpp"
#include "shared/core/bytes.hpp"
#include "shared/core/result.hpp"

namespace tutti {

struct WebAnswer {
  int status = 0;
  std::string body;
};

struct WebQuestion {
  std::string method;
  std::string path;
  ByteView body;
  std::chrono::milliseconds patience{};
  std::stop_token stop;
  std::string content_type = "application/octet-stream";
  std::size_t max_answer_bytes = std::size_t{64} << 10;
};

// Asks one server, and follows no redirect. An Error means that no whole answer came.
class WebClient {
 public:
  // http[s]://HOST[:PORT][/PREFIX]. With https, the system's authorities must vouch for HOST.
  static Result<WebClient> for_url(std::string_view url);

  // It gives up when its patience is over or a stop is requested. Proxies are used as the usual
  // variables say, but never for loopback.
  Result<WebAnswer> ask(const WebQuestion& question) const;

  [[nodiscard]] const std::string& host() const { return server_.host; }

 private:
  WebClient(std::string url, HostPort server) : url_(std::move(url)), server_(std::move(server)) {}

  std::string url_;
  HostPort server_;
};

}  // namespace tutti
