#include "server/http/transport/exchange.hpp"

#include <utility>

#include <fmt/format.h>

#include "protocol/link/socket.hpp"
#include "server/host/log.hpp"
#include "server/http/transport/content_coding.hpp"
#include "shared/core/c_library.hpp"
#include "shared/core/names.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

// Replies up to this size are bounded by the number of connections, and must always get through.
constexpr std::size_t kSmallReplyBytes = std::size_t{64} << 10;

MHD_Result add_query_parameter(void* request, MHD_ValueKind /*kind*/, const char* name,
                               const char* value) {
  static_cast<WebRequest*>(request)->parameters.emplace(name, value != nullptr ? value : "");
  return MHD_YES;
}

// A proxy adds to the last such header, or adds one more, so only the very last entry is its own.
MHD_Result note_forwarding(void* request, MHD_ValueKind /*kind*/, const char* name,
                           const char* value) {
  if (case_folded(name) != "x-forwarded-for" || value == nullptr) return MHD_YES;
  const std::string_view entries = value;
  static_cast<WebRequest*>(request)->forwarded_for =
      IpAddress::parse(trimmed(entries.substr(entries.rfind(',') + 1)));
  return MHD_YES;
}

}  // namespace

std::string_view WebExchange::header(const char* name) const {
  const char* value = MHD_lookup_connection_value(connection_, MHD_HEADER_KIND, name);
  return value != nullptr ? value : "";
}

void WebExchange::begin(std::string_view method, std::string_view path) {
  const std::size_t limit = site_.limits.head_bytes;
  if (MHD_get_connection_info(connection_, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size >
      limit) {
    reply_ = refusal(HttpStatus::head_too_large,
                     fmt::format("The request's headers are over {}.", byte_size(limit)));
  }
  if (!reply_) reply_ = find_route(method, path);
  if (!reply_ && method == "POST") reply_ = check_body();
  site_.connections.begin_body(client_,
                               route_ != nullptr ? std::string_view{route_->path} : "other");
  // A client should not have to send a body that is of no use.
  if (reply_ && method != "HEAD") site_.connections.refuse(client_, *reply_);
}

std::optional<WebReply> WebExchange::find_route(std::string_view method, std::string_view path) {
  for (const Route& route : site_.routes) {
    auto parameters = route.match(path);
    if (!parameters) continue;
    route_ = &route;
    if (route.method != (method == "HEAD" ? "GET" : method)) {
      WebReply reply = refusal(HttpStatus::method_not_allowed,
                               fmt::format("This address takes only {}.", route.method));
      reply.headers["Allow"] = route.method == "GET" ? "GET, HEAD" : route.method;
      return reply;
    }
    asked_.parameters = *std::move(parameters);
    MHD_get_connection_values(connection_, MHD_GET_ARGUMENT_KIND, add_query_parameter, &asked_);
    return std::nullopt;
  }
  return refusal(HttpStatus::not_found,
                 "There is nothing at this address; /api/v1/openapi.json lists what there is.");
}

std::optional<WebReply> WebExchange::check_body() const {
  if (header("Content-Type").starts_with("multipart/form-data")) {
    return refusal(HttpStatus::unsupported_media_type,
                   "Send the file itself as the body, not a form that holds it.");
  }
  const std::string_view length = header("Content-Length");
  if (length.empty() && header("Transfer-Encoding").empty()) {
    return refusal(HttpStatus::length_required, "The request has no Content-Length.");
  }
  const std::int64_t stated = length.empty() ? 0 : parse_whole(length).value_or(INT64_MAX);
  if (std::cmp_greater(stated, route_->max_body_bytes)) return body_too_large();
  return std::nullopt;
}

WebReply WebExchange::body_too_large() const {
  return refusal(HttpStatus::too_large,
                 fmt::format("The body is over {}.", byte_size(route_->max_body_bytes)));
}

void WebExchange::receive(ByteView piece) {
  if (reply_ || route_->method != "POST") return;
  received_ += piece.size();
  if (received_ <= route_->max_body_bytes) return site_.connections.add_to_body(client_, piece);
  site_.connections.refuse(client_, reply_.emplace(body_too_large()));
}

WebReply WebExchange::ask_route(Bytes body) try {
  const std::string_view coding = header("Content-Encoding");
  if (body.empty() || coding.empty() || coding == "identity") {
    asked_.body = std::move(body);
  } else {
    const auto is_within_limit = [&] { return asked_.body.size() <= route_->max_body_bytes; };
    const bool is_decoded = decode_content(coding, body, [&](ByteView piece) {
      append(asked_.body, piece);
      return is_within_limit() && site_.connections.hold(client_, piece.size());
    });
    if (!is_within_limit()) return body_too_large();
    if (!is_decoded)
      return refusal(HttpStatus::bad_request, "The body is cut short, or wrongly encoded.");
  }
  asked_.from = peer_address(
      MHD_get_connection_info(connection_, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
  asked_.host = header("Host");
  asked_.authorization = header("Authorization");
  MHD_get_connection_values(connection_, MHD_HEADER_KIND, note_forwarding, &asked_);
  return route_->answer(asked_);
} catch (const std::exception& failure) {
  log_warning(fmt::format("an HTTP request failed: {}", failure.what()));
  return refusal(HttpStatus::internal_error, "The server failed; its log says why.");
}

// Gives the size of the content.
std::size_t WebExchange::prepare_reply() {
  WebReply& reply = *reply_;
  if (!reply.file.empty()) {
    file_.open(reply.file, std::ios::binary | std::ios::ate);
    const std::streamoff size = file_.tellg();
    if (size > 0 && file_.seekg(0)) return size;
    reply = refusal(HttpStatus::not_found, "The file is no longer kept.");
  }
  if (reply.body.size() > kSmallReplyBytes && !reply_bytes_.take(reply.body.size())) {
    reply = refusal(HttpStatus::unavailable, "Too many downloads are under way; try again.");
  }
  const bool is_text = reply.content_type != "application/octet-stream";
  if (is_text && header("Accept-Encoding").find("gzip") != std::string_view::npos) {
    reply.body = reply.gzipped_body ? *reply.gzipped_body : gzipped(reply.body);
    reply.headers["Content-Encoding"] = "gzip";
  }
  return reply.body.size();
}

ssize_t WebExchange::read_reply(std::uint64_t offset, std::span<char> into) {
  site_.connections.note_progress(client_);
  const ssize_t count =
      reply_->file.empty()
          ? static_cast<ssize_t>(reply_->body.copy(into.data(), into.size(), offset))
          : file_.read(into.data(), std::ssize(into)).gcount();
  return count > 0 ? count : MHD_CONTENT_READER_END_WITH_ERROR;
}

MHD_Result WebExchange::answer() {
  std::optional<Bytes> body = site_.connections.begin_answering(client_);
  if (!body) return MHD_NO;
  if (!reply_) reply_ = ask_route(*std::move(body));
  asked_.body = Bytes{};
  const std::size_t size = prepare_reply();
  if (!site_.connections.begin_reply(client_, reply_->status, size)) return MHD_NO;

  const auto read = [](void* self, std::uint64_t offset, char* into, std::size_t room) {
    return static_cast<WebExchange*>(self)->read_reply(offset, {into, room});
  };
  const Owned<MHD_Response, MHD_destroy_response> response{MHD_create_response_from_callback(
      size, std::clamp<std::size_t>(size, 1, kSmallReplyBytes), read, this, nullptr)};
  if (!response) return MHD_NO;
  for (const auto& [name, value] : headers_of(*reply_)) {
    MHD_add_response_header(response.get(), name.c_str(), value.c_str());
  }
  return MHD_queue_response(connection_, static_cast<unsigned>(reply_->status), response.get());
}

}  // namespace tutti
