#pragma once

#include <functional>
#include <list>
#include <thread>

#include "server/http/transport/connection.hpp"

namespace tutti {

// Gives each connection a thread. At the limit, the peer that has kept us waiting longest makes way
// for the newcomer, so idle and slow clients cannot lock out one that asks promptly.
class WebAcceptor {
 public:
  using Serve = std::function<void(WebConnection&)>;

  WebAcceptor(Socket listening, std::size_t max_connections, Serve serve);
  // Cuts every connection, and waits for their threads.
  ~WebAcceptor();

 private:
  struct Visitor {
    explicit Visitor(Socket socket) : connection(std::move(socket)) {}

    WebConnection connection;
    std::atomic<bool> is_done = false;
    std::jthread thread;
  };

  void accept_until(const std::stop_token& stop);
  void admit(Socket socket);
  bool make_room();

  Socket listening_;
  std::size_t max_connections_;
  Serve serve_;
  std::list<Visitor> visitors_;
  std::jthread thread_;
};

}  // namespace tutti
