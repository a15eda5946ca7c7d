#include <algorithm>
#include <cerrno>
#include <system_error>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include "server/http/transport/acceptor.hpp"

namespace tutti {

WebAcceptor::WebAcceptor(Socket listening, std::size_t max_connections, Serve serve)
    : listening_(std::move(listening)),
      max_connections_(max_connections),
      serve_(std::move(serve)),
      thread_([this](const std::stop_token& stop) { accept_until(stop); }) {}

WebAcceptor::~WebAcceptor() {
  thread_.request_stop();
  shutdown(listening_.descriptor(), SHUT_RDWR);
  thread_.join();
  for (Visitor& visitor : visitors_) visitor.connection.cut();
}

void WebAcceptor::accept_until(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds kPause{100};
  while (!stop.stop_requested()) {
    visitors_.remove_if([](const Visitor& visitor) { return visitor.is_done.load(); });
    pollfd wanted{listening_.descriptor(), POLLIN, 0};
    // Only this thread closes connections, so it wakes by itself while there are any.
    poll(&wanted, 1, visitors_.empty() ? -1 : static_cast<int>(kPause.count()));
    Socket socket{accept4(listening_.descriptor(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC)};
    if (socket) {
      admit(std::move(socket));
    } else if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM) {
      std::this_thread::sleep_for(kPause);
    }
  }
}

void WebAcceptor::admit(Socket socket) {
  if (!make_room()) return;
  const int on = 1;
  setsockopt(socket.descriptor(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  Visitor& visitor = visitors_.emplace_back(std::move(socket));
  try {
    visitor.thread = std::jthread{[this, &visitor] {
      serve_(visitor.connection);
      visitor.is_done = true;
    }};
  } catch (const std::system_error&) {
    visitors_.pop_back();  // The system has no thread to give, which must not end the matches.
  }
}

bool WebAcceptor::make_room() {
  // In a burst every thread may be new, and not have come to wait yet.
  constexpr int kAttempts = 100;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    std::size_t open = 0;
    WebConnection* slowest = nullptr;
    auto earliest = WebConnection::Clock::time_point::max();
    for (Visitor& visitor : visitors_) {
      if (visitor.is_done) continue;
      ++open;
      const auto since = visitor.connection.waiting_since();
      if (!since || *since >= earliest) continue;
      earliest = *since;
      slowest = &visitor.connection;
    }
    if (open < max_connections_) return true;
    if (slowest != nullptr) slowest->cut();
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  return false;
}

}  // namespace tutti
