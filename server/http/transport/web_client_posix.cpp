#include <future>

#include <fmt/core.h>
#include <httplib.h>

#include "protocol/link/address.hpp"
#include "protocol/link/socket.hpp"
#include "server/http/transport/web_client.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxWebAnswerBytes = std::size_t{64} << 10;
constexpr std::chrono::seconds kWebConnectPatience{10};

// The library's own stop() waits for a connect or a handshake to end.
class SocketBreaker {
 public:
  void watch(int descriptor) {
    const std::scoped_lock lock{mutex_};
    socket_ = Socket{fcntl(descriptor, F_DUPFD_CLOEXEC, 0)};
  }
  void break_off() {
    const std::scoped_lock lock{mutex_};
    if (socket_) shutdown(socket_.descriptor(), SHUT_RDWR);
  }

 private:
  std::mutex mutex_;
  Socket socket_;
};

std::string_view web_failure_text(httplib::Error error) {
  switch (error) {
    case httplib::Error::Connection:
    case httplib::Error::ConnectionTimeout: return "it cannot be reached";
    case httplib::Error::SSLConnection: return "the TLS handshake failed";
    case httplib::Error::SSLLoadingCerts:
    case httplib::Error::SSLServerVerification: return "its certificate is not trusted";
    case httplib::Error::Canceled: return "its answer is too long";
    default: return "the connection broke";
  }
}

}  // namespace

Result<WebClient> WebClient::for_url(std::string_view url) {
  const Error wrong{fmt::format("'{}' is not http[s]://HOST[:PORT][/PREFIX]", printable(url)),
                    ErrorKind::usage};
  if (!url.starts_with("http://") && !url.starts_with("https://")) return wrong;
  if (url.find_first_of(" ?#@") != std::string_view::npos) return wrong;
  const std::size_t host = url.find('/') + 2;
  const std::string_view origin = url.substr(0, url.find('/', host));
  if (!HostPort::parse(origin.substr(host))) return wrong;
  std::string_view prefix = url.substr(origin.size());
  while (prefix.ends_with('/')) prefix.remove_suffix(1);
  return WebClient{std::string{origin}, std::string{prefix}};
}

Result<WebAnswer> WebClient::ask(const std::string& method, const std::string& path, ByteView body,
                                 std::chrono::milliseconds patience,
                                 const std::stop_token& stop) const {
  SocketBreaker breaker;
  httplib::Client client{origin_};
  client.set_socket_options([&](int descriptor) { breaker.watch(descriptor); });
  client.set_connection_timeout(kWebConnectPatience);
  client.set_read_timeout(patience);
  client.set_write_timeout(patience);

  WebAnswer answer;
  httplib::Request request;
  request.method = method;
  request.path = prefix_ + path;
  request.body = text_of(body);
  if (!body.empty()) request.set_header("Content-Type", "application/octet-stream");
  request.content_receiver = [&](const char* data, std::size_t size, auto /*at*/, auto /*total*/) {
    answer.body.append(data, size);
    return answer.body.size() <= kMaxWebAnswerBytes;
  };

  const auto deadline = std::chrono::steady_clock::now() + patience;
  auto sending = std::async(std::launch::async, [&] { return client.send(request); });
  bool gave_up = false;
  while (sending.wait_for(std::chrono::milliseconds{20}) != std::future_status::ready) {
    gave_up = stop.stop_requested() || std::chrono::steady_clock::now() >= deadline;
    if (gave_up) breaker.break_off();
  }
  const httplib::Result result = sending.get();
  if (gave_up) return Error{"it did not answer in time"};
  if (!result) return Error{std::string{web_failure_text(result.error())}};
  answer.status = result->status;
  return answer;
}

}  // namespace tutti
