// cpp-httplib parses, decodes and formats. The socket stays ours, because the library limits
// neither a request's head, nor a chunked or compressed body, nor the time that a whole request
// takes.

#include "server/http/transport/exchange.hpp"

#include <fstream>

#include <fmt/core.h>
#include <httplib.h>

#include "server/hosting/log.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr std::size_t kWebPieceBytes = std::size_t{16} << 10;

// Browsers may load this server's own script, style and API, and nothing else.
constexpr std::string_view kContentSecurityPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'";

class BoundedStream final : public httplib::Stream {
 public:
  explicit BoundedStream(WebConnection& connection) : connection_(connection) {}

  // Says whether the whole head came. Nothing beyond what came with it can be read yet.
  bool receive_head(std::size_t max_bytes) {
    allowance_ = max_bytes;
    std::size_t end = 0;
    while ((end = received_.find("\r\n\r\n")) == std::string::npos) {
      if (!receive_more()) return false;
    }
    allowance_ = 0;
    // We serve no ranges, and the library's pattern for them recurses on every character.
    for (std::size_t at = received_.find('\n'); at < end; at = received_.find('\n', at + 1)) {
      if (strncasecmp(&received_[at + 1], "range", 5) == 0) received_[at + 1] = '-';
    }
    return true;
  }
  void allow_bytes(std::size_t count) { allowance_ = count; }
  [[nodiscard]] bool ran_over() const { return ran_over_; }
  [[nodiscard]] bool is_empty() const { return received_.empty(); }

  ssize_t read(char* into, std::size_t size) override {
    if (taken_ == received_.size()) {
      received_.clear();
      taken_ = 0;
      if (!receive_more()) return -1;
    }
    const std::size_t count = received_.copy(into, size, taken_);
    taken_ += count;
    return static_cast<ssize_t>(count);
  }

  ssize_t write(const char* bytes, std::size_t size) override {
    for (std::string_view rest{bytes, size}; !rest.empty();) {
      const std::size_t count = connection_.write(rest);
      if (count == 0) return -1;
      rest.remove_prefix(count);
    }
    return static_cast<ssize_t>(size);
  }

  [[nodiscard]] bool is_readable() const override { return true; }
  [[nodiscard]] bool is_writable() const override { return true; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  // The library only checks that this number would fit select(), which we do not use.
  [[nodiscard]] socket_t socket() const override { return 0; }

 private:
  bool receive_more() {
    ran_over_ = allowance_ == 0;
    if (ran_over_) return false;
    std::array<char, kWebPieceBytes> piece{};
    const std::size_t count = connection_.read({piece.data(), std::min(piece.size(), allowance_)});
    received_.append(piece.data(), count);
    allowance_ -= count;
    return count > 0;
  }

  WebConnection& connection_;
  std::string received_;
  std::size_t taken_ = 0;
  std::size_t allowance_ = 0;
  bool ran_over_ = false;
};

// Gives the size of the content.
std::size_t set_reply_content(WebReply reply, httplib::Response& response) {
  const auto file = std::make_shared<std::ifstream>(reply.file, std::ios::binary | std::ios::ate);
  if (!reply.file.empty() && file->tellg() <= 0) {
    reply = refusal(HttpStatus::not_found, "The file is no longer kept.");
  }
  response.status = static_cast<int>(reply.status);
  for (const auto& [name, value] : reply.headers) response.set_header(name, value);
  if (reply.file.empty()) {
    response.set_header("Content-Type", reply.content_type);
    response.body = std::move(reply.body);
    return response.body.size();
  }
  const auto size = static_cast<std::size_t>(file->tellg());
  file->seekg(0);
  response.set_content_provider(
      size, reply.content_type,
      [file](std::size_t /*offset*/, std::size_t left, httplib::DataSink& sink) {
        std::array<char, kWebPieceBytes> piece{};
        file->read(piece.data(), static_cast<std::streamsize>(std::min(piece.size(), left)));
        return file->gcount() > 0 && sink.write(piece.data(), file->gcount());
      });
  return size;
}

class Exchange final : private httplib::Server {
 public:
  Exchange(WebSite& site, WebConnection& connection)
      : site_(site), connection_(connection), stream_(connection) {
    svr_sock_ = 0;  // Without a socket it believes that it is shutting down, and sends no file.
    set_default_headers({{"Content-Security-Policy", std::string{kContentSecurityPolicy}},
                         {"X-Content-Type-Options", "nosniff"},
                         {"Referrer-Policy", "no-referrer"},
                         {"Cache-Control", "no-cache"}});
    set_pre_routing_handler([this](const auto& request, auto& response) {
      return dispatch(request, response) ? HandlerResponse::Handled : HandlerResponse::Unhandled;
    });
    set_error_handler(Handler{[this](const auto& /*request*/, auto& response) {
      if (status_) return;
      send(refusal(HttpStatus::bad_request, "The request is not well-formed HTTP."), response);
    }});
    set_exception_handler(
        [this](const auto& /*request*/, auto& response, const std::exception_ptr& thrown) {
          report_failure(thrown, response);
        });
  }

  void run() {
    connection_.allow(site_.limits.head_time);
    if (stream_.receive_head(site_.limits.head_bytes)) {
      bool closed = false;
      process_request(stream_, true, closed, [](httplib::Request& request) {
        // The library would prefer Brotli, at a quality that takes a tenth of a second a page.
        const bool takes_gzip =
            request.get_header_value("Accept-Encoding").find("gzip") != std::string::npos;
        request.headers.erase("Accept-Encoding");
        if (takes_gzip) request.set_header("Accept-Encoding", "gzip");
      });
    } else if (!stream_.is_empty()) {
      refuse_head();
    }
    if (!status_) return;
    site_.observer(route_ != nullptr ? std::string_view{route_->path} : "other",
                   static_cast<int>(*status_));
  }

 private:
  void refuse_head() {
    const WebReply reply =
        stream_.ran_over()
            ? refusal(HttpStatus::head_too_large, fmt::format("The request's headers are over {}.",
                                                              byte_size(site_.limits.head_bytes)))
            : refusal(HttpStatus::request_timeout, "The request did not arrive in time.");
    status_ = reply.status;
    connection_.allow(site_.limits.reply_time);
    const std::string text = fmt::format(
        "HTTP/1.1 {} \r\nConnection: close\r\nContent-Type: {}\r\nContent-Length: {}\r\n\r\n{}",
        static_cast<int>(reply.status), reply.content_type, reply.body.size(), reply.body);
    stream_.write(text.data(), text.size());
  }

  // False if a body must be read first.
  bool dispatch(const httplib::Request& request, httplib::Response& response) {
    if (std::optional<WebReply> refused = find_route(request)) {
      send(*std::move(refused), response);
    } else if (route_->method == "GET") {
      send(route_->answer(asked_), response);
    } else {
      Post(".*", [this](const auto& posted, auto& answer, const httplib::ContentReader& reader) {
        Quota::Share held{site_.body_bytes};
        std::optional<WebReply> unread = receive_body(posted, reader, held);
        send(unread ? *std::move(unread) : route_->answer(asked_), answer);
        asked_.body = Bytes{};
      });
      return false;
    }
    return true;
  }

  std::optional<WebReply> find_route(const httplib::Request& request) {
    for (const Route& route : site_.routes) {
      auto parameters = route.match(request.path);
      if (!parameters) continue;
      route_ = &route;
      if (route.method != (request.method == "HEAD" ? "GET" : request.method)) {
        WebReply reply = refusal(HttpStatus::method_not_allowed,
                                 fmt::format("This address takes only {}.", route.method));
        reply.headers["Allow"] = route.method == "GET" ? "GET, HEAD" : route.method;
        return reply;
      }
      asked_.parameters = *std::move(parameters);
      asked_.parameters.insert(request.params.begin(), request.params.end());
      return std::nullopt;
    }
    return refusal(HttpStatus::not_found,
                   "There is nothing at this address; /api/v1/openapi.json lists what there is.");
  }

  [[nodiscard]] WebReply body_too_large() const {
    return refusal(HttpStatus::too_large,
                   fmt::format("The body is over {}.", byte_size(route_->max_body_bytes)));
  }

  std::optional<WebReply> receive_body(const httplib::Request& request,
                                       const httplib::ContentReader& reader, Quota::Share& held) {
    const std::size_t limit = route_->max_body_bytes;
    if (request.is_multipart_form_data()) {
      return refusal(HttpStatus::unsupported_media_type,
                     "Send the file itself as the body, not a form that holds it.");
    }
    if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding")) {
      return refusal(HttpStatus::length_required, "The request has no Content-Length.");
    }
    if (request.get_header_value<std::uint64_t>("Content-Length") > limit) return body_too_large();

    // The library holds each line between chunks whole, so only so much may come without content.
    const std::size_t framing = 8 * kWebPieceBytes;
    stream_.allow_bytes(framing);
    connection_.allow(site_.limits.body_time);
    std::optional<WebReply> refused;
    const bool is_whole = reader([&](const char* data, std::size_t size) {
      if (size > limit - asked_.body.size()) {
        refused = body_too_large();
      } else if (!held.take(size)) {
        refused = refusal(HttpStatus::unavailable, "Too many uploads are under way; try again.");
      } else {
        append(asked_.body, bytes_of({data, size}));
        stream_.allow_bytes(framing);
      }
      return !refused;
    });
    if (refused || is_whole) return refused;
    if (connection_.is_overdue()) {
      return refusal(HttpStatus::request_timeout, "The body did not arrive in time.");
    }
    return refusal(HttpStatus::bad_request, "The body is cut short, or wrongly encoded.");
  }

  void report_failure(const std::exception_ptr& thrown, httplib::Response& response) {
    try {
      std::rethrow_exception(thrown);
    } catch (const std::exception& failure) {
      log_warning(fmt::format("an HTTP request failed: {}", failure.what()));
    }
    send(refusal(HttpStatus::internal_error, "The server failed; its log says why."), response);
  }

  void send(WebReply reply, httplib::Response& response) {
    // Small replies are bounded by the number of connections, and must always get through.
    if (reply.body.size() > 4 * kWebPieceBytes && !reply_bytes_.take(reply.body.size())) {
      reply = refusal(HttpStatus::unavailable, "Too many downloads are under way; try again.");
    }
    if (reply.status == HttpStatus::unavailable) reply.headers["Retry-After"] = "5";
    const std::size_t size = set_reply_content(std::move(reply), response);
    status_ = static_cast<HttpStatus>(response.status);
    connection_.allow(site_.limits.reply_time +
                      std::chrono::seconds{size / site_.limits.reply_rate});
  }

  WebSite& site_;
  WebConnection& connection_;
  BoundedStream stream_;
  Quota::Share reply_bytes_{site_.reply_bytes};
  const Route* route_ = nullptr;
  WebRequest asked_;
  std::optional<HttpStatus> status_;
};

}  // namespace

void serve_exchange(WebSite& site, WebConnection& connection) {
  try {
    Exchange{site, connection}.run();
  } catch (const std::exception& failure) {
    log_warning(fmt::format("an HTTP connection failed: {}", failure.what()));
  }
  connection.allow(site.limits.head_time);
  connection.finish();
}

}  // namespace tutti
