#pragma once

#include <thread>

#include <fmt/format.h>
#include <netinet/in.h>
#include <nlohmann/json.hpp>
#include <sys/socket.h>

#include "protocol/link/socket.hpp"
#include "shared/core/bytes.hpp"

// An HTTP client that sends exactly what it is told, to a port of 127.0.0.1.
namespace tutti {

struct RawReply {
  int status = 0;  // 0 if the connection ended without one.
  std::string head;
  std::string body;

  [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(body); }
};

class RawHttp {
 public:
  explicit RawHttp(std::uint16_t port) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const timeval patience{120, 0};
    setsockopt(socket_.descriptor(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    if (connect(socket_.descriptor(), reinterpret_cast<const sockaddr*>(&address),
                sizeof address) != 0) {
      throw std::runtime_error{"nothing listens on the HTTP port"};
    }
  }

  RawHttp& send(std::string_view bytes) {
    ::send(socket_.descriptor(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    return *this;
  }

  RawHttp& finish() {
    shutdown(socket_.descriptor(), SHUT_WR);
    return *this;
  }

  // Whether the server has answered or hung up.
  [[nodiscard]] bool has_news() const {
    char next = 0;
    return recv(socket_.descriptor(), &next, 1, MSG_PEEK | MSG_DONTWAIT) >= 0 || errno != EAGAIN;
  }

  RawReply receive() {
    std::string text;
    std::array<char, 65536> piece{};
    for (ssize_t count = 0;
         (count = recv(socket_.descriptor(), piece.data(), piece.size(), 0)) > 0;) {
      text.append(piece.data(), count);
    }
    const std::size_t end = text.find("\r\n\r\n");
    if (end == std::string::npos) return {};
    return {std::stoi(text.substr(9, 3)), text.substr(0, end), text.substr(end + 4)};
  }

 private:
  Socket socket_;
};

inline RawReply http_get(std::uint16_t port, std::string_view path, std::string_view headers = "") {
  return RawHttp{port}.send(fmt::format("GET {} HTTP/1.1\r\n{}\r\n", path, headers)).receive();
}

inline RawReply http_post(std::uint16_t port, std::string_view path, ByteView body,
                          std::string_view headers = "") {
  return RawHttp{port}
      .send(fmt::format("POST {} HTTP/1.1\r\nContent-Length: {}\r\n{}\r\n", path, body.size(),
                        headers))
      .send(text_of(body))
      .receive();
}

// The limit only keeps a broken build from hanging the suite.
[[nodiscard]] bool comes_true(const auto& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{2};
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
  }
  return true;
}

}  // namespace tutti
