#include "tests/support/lossy_proxy.hpp"

#include <algorithm>
#include <deque>
#include <list>
#include <map>
#include <mutex>
#include <random>
#include <stdexcept>
#include <thread>
#include <utility>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include "shared/core/bytes.hpp"

namespace tutti {
namespace {

using ProxyClock = std::chrono::steady_clock;

constexpr std::size_t kProxyChunk = 65536;
constexpr std::size_t kMaxHeldChunks = 256;
constexpr std::size_t kMaxHeldDatagrams = 65536;

sockaddr_in loopback_at(std::uint16_t port) {
  return {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
}

// Calls `call`, which is `bind` or `connect`, for a port of 127.0.0.1.
bool at_loopback(int (*call)(int, const sockaddr*, socklen_t), int socket, std::uint16_t port) {
  const sockaddr_in address = loopback_at(port);
  return socket >= 0 &&
         call(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

struct ProxySocket {
  explicit ProxySocket(int descriptor) : fd(descriptor) {}
  ProxySocket(const ProxySocket&) = delete;
  ProxySocket& operator=(const ProxySocket&) = delete;
  ~ProxySocket() {
    if (fd >= 0) close(fd);
  }

  int fd;
};

int open_proxy_socket(int type) { return socket(AF_INET, type | SOCK_CLOEXEC, 0); }

// One direction of a TCP connection.
class DelayedPipe {
 public:
  DelayedPipe(int from, int to) : from_(from), to_(to) {
    const int on = 1;
    setsockopt(to, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  }

  void pump(Bytes& scratch, const auto& next_due) {
    while (!read_all_ && held_.size() < kMaxHeldChunks) {
      const ssize_t size = recv(from_, scratch.data(), scratch.size(), MSG_DONTWAIT);
      if (size < 0 && errno == EAGAIN) break;
      read_all_ = size <= 0;
      if (size > 0) held_.push_back({next_due(), {scratch.begin(), scratch.begin() + size}});
    }
    while (!held_.empty() && held_.front().due <= ProxyClock::now()) {
      Bytes& bytes = held_.front().bytes;
      const ssize_t size = send(to_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
      if (size < 0 && errno == EAGAIN) break;
      bytes.erase(bytes.begin(), size < 0 ? bytes.end() : bytes.begin() + size);
      if (bytes.empty()) held_.pop_front();
    }
    if (ended()) shutdown(to_, SHUT_WR);
  }

  [[nodiscard]] bool ended() const { return read_all_ && held_.empty(); }

 private:
  struct Chunk {
    ProxyClock::time_point due;
    Bytes bytes;
  };

  int from_;
  int to_;
  std::deque<Chunk> held_;
  bool read_all_ = false;
};

struct ProxiedStream {
  explicit ProxiedStream(int accepted) : client(accepted) {}

  ProxySocket client;
  ProxySocket server{open_proxy_socket(SOCK_STREAM)};
  DelayedPipe up{client.fd, server.fd};
  DelayedPipe down{server.fd, client.fd};
};

struct HeldDatagram {
  std::uint16_t client_port;
  bool to_server;
  Bytes bytes;
};

}  // namespace

class LossyProxy::State {
 public:
  State(std::uint16_t server_port, const ProxyWeather& weather)
      : server_port_(server_port),
        weather_(weather),
        losses_(weather.seed),
        jitters_(~weather.seed) {
    for (int attempt = 0; !bind_both(); ++attempt) {
      if (attempt == 64) throw std::runtime_error("the proxy found no free port");
    }
    // Looking at every socket each millisecond is precise enough for the few clients of a test.
    thread_ = std::jthread{[this](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
        const std::scoped_lock lock{mutex};
        pump_streams();
        receive_datagrams();
        release_datagrams();
      }
    }};
  }

  std::mutex mutex;
  std::uint16_t port = 0;
  std::uint64_t dropped = 0;
  bool udp_blocked = false;
  std::list<ProxiedStream> streams;
  std::map<std::uint16_t, ProxySocket> outward;  // By the client's port.

  const ProxySocket& outward_for(std::uint16_t client_port) {
    if (!outward.contains(client_port)) {
      const auto added = outward.try_emplace(client_port, open_proxy_socket(SOCK_DGRAM)).first;
      at_loopback(connect, added->second.fd, server_port_);
    }
    return outward.at(client_port);
  }

 private:
  bool bind_both() {
    listener_.emplace(open_proxy_socket(SOCK_STREAM | SOCK_NONBLOCK));
    inward_.emplace(open_proxy_socket(SOCK_DGRAM));
    sockaddr_in bound{};
    socklen_t size = sizeof bound;
    if (!at_loopback(bind, listener_->fd, 0) || listen(listener_->fd, SOMAXCONN) != 0 ||
        getsockname(listener_->fd, reinterpret_cast<sockaddr*>(&bound), &size) != 0) {
      return false;
    }
    port = ntohs(bound.sin_port);
    return at_loopback(bind, inward_->fd, port);
  }

  static double roll(std::mt19937& random) { return static_cast<double>(random()) / 0x1p32; }

  ProxyClock::time_point next_due() {
    return ProxyClock::now() + weather_.delay +
           std::chrono::duration_cast<ProxyClock::duration>(weather_.jitter *
                                                            (2 * roll(jitters_) - 1));
  }

  void pump_streams() {
    for (int fd = 0; (fd = accept4(listener_->fd, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
      if (!at_loopback(connect, streams.emplace_back(fd).server.fd, server_port_)) {
        streams.pop_back();
      }
    }
    for (ProxiedStream& stream : streams) {
      stream.up.pump(scratch_, [this] { return next_due(); });
      stream.down.pump(scratch_, [this] { return next_due(); });
    }
    streams.remove_if(
        [](const ProxiedStream& each) { return each.up.ended() && each.down.ended(); });
  }

  void receive_datagrams() {
    sockaddr_in from{};
    socklen_t from_size = sizeof from;
    ssize_t size = 0;
    while ((size = recvfrom(inward_->fd, scratch_.data(), scratch_.size(), MSG_DONTWAIT,
                            reinterpret_cast<sockaddr*>(&from), &from_size)) >= 0) {
      hold(ntohs(from.sin_port), true, size);
    }
    for (const auto& [client_port, socket] : outward) {
      while ((size = recv(socket.fd, scratch_.data(), scratch_.size(), MSG_DONTWAIT)) >= 0) {
        hold(client_port, false, size);
      }
    }
  }

  void hold(std::uint16_t client_port, bool to_server, ssize_t size) {
    if (udp_blocked || roll(losses_) < weather_.loss || held_.size() >= kMaxHeldDatagrams) {
      ++dropped;
      return;
    }
    held_.emplace(
        next_due(),
        HeldDatagram{client_port, to_server, {scratch_.begin(), scratch_.begin() + size}});
  }

  void release_datagrams() {
    for (; !held_.empty() && held_.begin()->first <= ProxyClock::now();
         held_.erase(held_.begin())) {
      const auto& [client_port, to_server, bytes] = held_.begin()->second;
      if (to_server) {
        send(outward_for(client_port).fd, bytes.data(), bytes.size(), MSG_DONTWAIT);
      } else {
        const sockaddr_in client = loopback_at(client_port);
        sendto(inward_->fd, bytes.data(), bytes.size(), MSG_DONTWAIT,
               reinterpret_cast<const sockaddr*>(&client), sizeof client);
      }
    }
  }

  std::uint16_t server_port_;
  ProxyWeather weather_;
  std::mt19937 losses_;  // Apart, so that how TCP is chunked does not change what is lost.
  std::mt19937 jitters_;
  std::optional<ProxySocket> listener_;
  std::optional<ProxySocket> inward_;
  std::multimap<ProxyClock::time_point, HeldDatagram> held_;
  Bytes scratch_ = Bytes(kProxyChunk);
  std::jthread thread_;  // Last, so that it ends first.
};

LossyProxy::LossyProxy(std::uint16_t server_port, const ProxyWeather& weather)
    : state_(std::make_unique<State>(server_port, weather)) {}

LossyProxy::~LossyProxy() = default;

std::uint16_t LossyProxy::port() const { return state_->port; }

std::uint64_t LossyProxy::datagrams_dropped() const {
  const std::scoped_lock lock{state_->mutex};
  return state_->dropped;
}

void LossyProxy::block_udp(bool blocked) {
  const std::scoped_lock lock{state_->mutex};
  state_->udp_blocked = blocked;
}

void LossyProxy::change_udp_ports() {
  const std::scoped_lock lock{state_->mutex};
  // The old sockets stay open meanwhile, so that no new one can get the same port.
  const auto old = std::exchange(state_->outward, {});
  for (const auto& [client_port, socket] : old) state_->outward_for(client_port);
}

void LossyProxy::cut_tcp() {
  const std::scoped_lock lock{state_->mutex};
  state_->streams.clear();
}

}  // namespace tutti
