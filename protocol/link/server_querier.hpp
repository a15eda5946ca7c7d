#pragma once

#include "protocol/link/event_loop.hpp"
#include "protocol/messages/community_messages.hpp"

namespace tutti {

struct QueriedServer {
  ListedServer server;
  Duration ping{};
  bool is_nearby = false;  // It answered a search.
  bool is_draining = false;
};

// Asks servers about themselves with A2S: those that it is told of, and those on the local network.
class ServerQuerier {
 public:
  static constexpr std::size_t kMaxAsked = 512;
  static constexpr std::size_t kMaxNearby = 256;  // A search may add this many to those.
  // A server that has not answered for this long is forgotten.
  static constexpr Duration kNearbyMemory = std::chrono::seconds{4};
  static constexpr Duration kAskedMemory = std::chrono::seconds{25};

  explicit ServerQuerier(EventLoop& loop);
  ServerQuerier(const ServerQuerier&) = delete;
  ServerQuerier& operator=(const ServerQuerier&) = delete;
  ~ServerQuerier();

  // Broadcasts one question on the networks that `local_networks(bind)` gives, and on no other.
  void search_nearby(const std::optional<IpAddress>& bind);
  // `ip` saves looking the host up.
  void ask(const HostPort& server, const std::optional<IpAddress>& ip = {});

  // A nearby server that has several addresses is there once, under one that others can use too.
  [[nodiscard]] std::vector<QueriedServer> answers() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace tutti
