#pragma once

#include <chrono>
#include <cstdint>
#include <memory>

namespace tutti {

// Each applies to each direction. TCP is delayed too, but stays whole and in order.
struct ProxyWeather {
  double loss = 0;  // The share of datagrams dropped.
  std::chrono::milliseconds delay{0};
  std::chrono::milliseconds jitter{0};  // The delay varies by up to this much either way.
  std::uint32_t seed = 1;
};

// A bad network between any number of clients and a server on 127.0.0.1, for TCP and UDP on one
// port number. It runs on a thread of its own, and each switch has taken effect when it returns.
class LossyProxy {
 public:
  explicit LossyProxy(std::uint16_t server_port, const ProxyWeather& weather = {});
  ~LossyProxy();

  [[nodiscard]] std::uint16_t port() const;
  [[nodiscard]] std::uint64_t datagrams_dropped() const;

  void block_udp(bool blocked);
  // As a NAT that forgets: the server sees each client's next datagram come from a new port.
  void change_udp_ports();
  // Ends the present connections. New ones may follow.
  void cut_tcp();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace tutti
