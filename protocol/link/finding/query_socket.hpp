#pragma once

#include <utility>

#include <asio/ip/udp.hpp>

#include "protocol/address/asio_address.hpp"
#include "protocol/link/event_loop.hpp"
#include "shared/core/bytes.hpp"

namespace tutti {

// A UDP socket for small questions and answers, whose loss nobody needs to hear of.
class QuerySocket : public std::enable_shared_from_this<QuerySocket> {
 public:
  using OnDatagram = std::function<void(ByteView, const IpAddress& from, std::uint16_t port)>;

  // One that cannot be bound sends and hears nothing. Call `close` before letting go of it.
  static std::shared_ptr<QuerySocket> open(EventLoop& loop, const IpAddress& address,
                                           std::uint16_t port, OnDatagram on_datagram) {
    auto made = std::make_shared<QuerySocket>(loop, std::move(on_datagram));
    const asio::ip::udp::endpoint place{to_asio(address), port};
    std::error_code error;
    made->socket_.open(place.protocol(), error);
    if (!error) made->socket_.non_blocking(true, error);
    // Each socket that shares a port gets its own copy of a broadcast.
    if (!error) made->socket_.set_option(asio::socket_base::reuse_address{port != 0}, error);
    if (!error) made->socket_.set_option(asio::socket_base::broadcast{true}, error);
    if (!error) made->socket_.bind(place, error);
    error ? made->close() : made->receive_next();
    return made;
  }

  QuerySocket(EventLoop& loop, OnDatagram on_datagram)
      : socket_(loop.context()), on_datagram_(std::move(on_datagram)) {}

  void send(ByteView datagram, const IpAddress& to, std::uint16_t port) {
    std::error_code ignored;
    socket_.send_to(asio::buffer(datagram.data(), datagram.size()), {to_asio(to), port}, 0,
                    ignored);
  }

  void close() {
    std::error_code ignored;
    socket_.close(ignored);
  }

 private:
  void receive_next() {
    socket_.async_receive_from(
        asio::buffer(buffer_), sender_,
        [self = shared_from_this()](const std::error_code& error, std::size_t size) {
          if (!error && self->socket_.is_open() && self->on_datagram_) {
            self->on_datagram_({self->buffer_.data(), size}, from_asio(self->sender_.address()),
                               self->sender_.port());
          }
          if (self->socket_.is_open()) self->receive_next();
        });
  }

  asio::ip::udp::socket socket_;
  OnDatagram on_datagram_;
  asio::ip::udp::endpoint sender_;
  std::array<std::uint8_t, 1400> buffer_{};
};

}  // namespace tutti
