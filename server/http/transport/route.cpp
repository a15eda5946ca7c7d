#include "server/http/transport/route.hpp"

#include "server/http/transport/json_reply.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

// Browsers may load this server's own script, style and API, and nothing else.
constexpr std::string_view kContentSecurityPolicy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types viewer";

// Takes "/name" off the front of a path that is not empty.
std::string_view take_path_segment(std::string_view& path) {
  const std::string_view segment = path.substr(0, path.find('/', 1));
  path.remove_prefix(segment.size());
  return segment;
}

}  // namespace

std::string WebRequest::parameter(const std::string& name) const {
  const auto found = parameters.find(name);
  return found == parameters.end() ? "" : found->second;
}

WebReply json_reply(const WebJson& content, HttpStatus status) {
  return {.status = status,
          .body = content.dump(-1, ' ', false, WebJson::error_handler_t::replace) + '\n'};
}

WebReply refusal(HttpStatus status, std::string_view sentence) {
  return json_reply({{"error", printable(sentence)}}, status);
}

std::map<std::string, std::string> headers_of(const WebReply& reply) {
  std::map<std::string, std::string> headers = reply.headers;
  headers.insert({{"Content-Type", reply.content_type},
                  {"Content-Security-Policy", std::string{kContentSecurityPolicy}},
                  {"X-Content-Type-Options", "nosniff"},
                  {"Referrer-Policy", "no-referrer"},
                  {"Cache-Control", "no-cache"},
                  {"Connection", "close"}});
  if (reply.status == HttpStatus::unavailable || reply.status == HttpStatus::too_many_requests)
    headers.emplace("Retry-After", "5");
  if (reply.status == HttpStatus::unauthorized) headers.emplace("WWW-Authenticate", "Bearer");
  return headers;
}

std::optional<std::map<std::string, std::string>> Route::match(std::string_view asked) const {
  std::map<std::string, std::string> found;
  std::string_view pattern = path;
  while (!pattern.empty() && !asked.empty()) {
    const std::string_view wanted = take_path_segment(pattern);
    const std::string_view given = take_path_segment(asked);
    if (wanted.starts_with("/{") && given.size() > 1) {
      found.emplace(wanted.substr(2, wanted.size() - 3), given.substr(1));
    } else if (wanted != given) {
      return std::nullopt;
    }
  }
  if (!pattern.empty() || !asked.empty()) return std::nullopt;
  return found;
}

}  // namespace tutti
