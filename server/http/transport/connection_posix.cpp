#include <array>
#include <cerrno>

#include <poll.h>
#include <sys/socket.h>

#include "server/http/transport/connection.hpp"

namespace tutti {

std::size_t WebConnection::read(std::span<char> into) {
  while (may_go_on()) {
    const ssize_t count = recv(socket_.descriptor(), into.data(), into.size(), 0);
    if (count >= 0) return count;
    if (!await_peer(POLLIN)) break;
  }
  return 0;
}

std::size_t WebConnection::write(std::string_view bytes) {
  while (may_go_on()) {
    const ssize_t count = send(socket_.descriptor(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count >= 0) return count;
    if (!await_peer(POLLOUT)) break;
  }
  return 0;
}

void WebConnection::finish() {
  shutdown(socket_.descriptor(), SHUT_WR);
  std::array<char, 16384> ignored{};
  while (read(ignored) > 0) {
  }
}

std::optional<WebConnection::Clock::time_point> WebConnection::waiting_since() const {
  const Clock::time_point since = waiting_since_;
  return since == Clock::time_point::max() ? std::nullopt : std::optional{since};
}

void WebConnection::cut() {
  is_cut_ = true;
  shutdown(socket_.descriptor(), SHUT_RDWR);
}

bool WebConnection::await_peer(short event) {
  if (errno != EAGAIN) return errno == EINTR;
  const Clock::time_point now = Clock::now();
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline_ - now).count();
  pollfd wanted{socket_.descriptor(), event, 0};
  waiting_since_ = now;
  poll(&wanted, 1, std::max(static_cast<int>(left), 0));
  waiting_since_ = Clock::time_point::max();
  return true;
}

}  // namespace tutti
