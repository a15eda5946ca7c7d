#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>

#include "protocol/address/address.hpp"
#include "shared/core/bytes.hpp"

namespace tutti {

enum class HttpStatus {
  ok = 200,
  created = 201,
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  method_not_allowed = 405,
  request_timeout = 408,
  length_required = 411,
  too_large = 413,
  unsupported_media_type = 415,
  unprocessable = 422,
  too_many_requests = 429,
  head_too_large = 431,
  internal_error = 500,
  not_implemented = 501,
  unavailable = 503,
};

struct WebRequest {
  std::map<std::string, std::string> parameters;  // From the path's {names} and from the query.
  Bytes body;
  IpAddress from{};
  // The header Host, and the last entry of X-Forwarded-For.
  std::string host;
  std::optional<IpAddress> forwarded_for;
  std::string authorization;

  // Empty if it was not given.
  [[nodiscard]] std::string parameter(const std::string& name) const;
};

struct WebReply {
  HttpStatus status = HttpStatus::ok;
  std::string content_type = "application/json";
  std::string body;
  std::filesystem::path file;  // If set, it is sent from the disk in place of the body.
  std::map<std::string, std::string> headers;
  std::shared_ptr<const std::string> gzipped_body;  // If set, it saves compressing the body.
};

// {"error": sentence}
[[nodiscard]] WebReply refusal(HttpStatus status, std::string_view sentence);

// Its own headers, and those that every reply has.
[[nodiscard]] std::map<std::string, std::string> headers_of(const WebReply& reply);

struct Route {
  std::string method;  // GET, which answers HEAD too, or POST.
  std::string path;    // A segment such as {name} takes any text.
  std::function<WebReply(const WebRequest&)> answer;
  std::size_t max_body_bytes = 0;

  // The path's parameters, if `asked` is one of this route's.
  [[nodiscard]] std::optional<std::map<std::string, std::string>> match(
      std::string_view asked) const;
};

}  // namespace tutti
