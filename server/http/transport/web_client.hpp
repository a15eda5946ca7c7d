#pragma once

#include <chrono>
#include <stop_token>

#include "shared/core/bytes.hpp"
#include "shared/core/result.hpp"

namespace tutti {

struct WebAnswer {
  int status = 0;
  std::string body;
};

// Asks one server, and follows no redirect. An Error means that no whole answer came.
class WebClient {
 public:
  // http[s]://HOST[:PORT][/PREFIX]. With https, the system's authorities must vouch for HOST.
  static Result<WebClient> for_url(std::string_view url);

  // It gives up when `patience` is over or a stop is requested, unless a name is being resolved.
  Result<WebAnswer> ask(const std::string& method, const std::string& path, ByteView body,
                        std::chrono::milliseconds patience, const std::stop_token& stop) const;

 private:
  WebClient(std::string origin, std::string prefix)
      : origin_(std::move(origin)), prefix_(std::move(prefix)) {}

  std::string origin_;
  std::string prefix_;
};

}  // namespace tutti
