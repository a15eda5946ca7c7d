#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

#include "server/http/transport/web_server.hpp"

namespace tutti {

// Keeps slow and idle clients from locking out a prompt one, which the library's own limits do not:
// they turn the newcomer away, and time only the gaps between bytes.
//
// Each step of a request has a deadline. When connections or the memory for bodies run out, whoever
// has kept us waiting longest makes way. Any thread may call.
class WebConnections {
 public:
  using Clock = std::chrono::steady_clock;

  enum class Step : std::uint8_t { head, body, answering, reply, refused, cut };

  // Only `WebConnections` touches one.
  struct Client {
    int socket = -1;
    Step step = Step::head;
    Clock::time_point arrived_at = Clock::now();
    Clock::time_point heard_at;
    Clock::time_point deadline;
    std::string_view route = "other";
    Bytes body;
    std::size_t bytes_held = 0;
  };

  WebConnections(const WebLimits& limits, WebServer::Observer observer);

  Client& arrive(int socket);
  void leave(Client& client);

  // These three give nothing, or false, once the client has been refused or cut off.
  bool begin_body(Client& client, std::string_view route);
  std::optional<Bytes> begin_answering(Client& client);
  bool begin_reply(Client& client, HttpStatus status, std::size_t size);

  void add_to_body(Client& client, ByteView piece);
  // Counts memory against the bodies' limit until the reply begins, or refuses the client.
  bool hold(Client& client, std::size_t bytes);
  void note_progress(Client& client);
  // Answers at once. The library cannot while a request is still arriving.
  void refuse(Client& client, const WebReply& reply);

 private:
  bool enter(Client& client, Step step, Clock::duration time);
  void let_go(Client& client);
  void cut(Client& client);
  void enforce_deadlines(const std::stop_token& stop);

  const WebLimits limits_;
  const WebServer::Observer observer_;
  std::recursive_mutex mutex_;
  std::condition_variable_any arrival_;
  std::list<Client> clients_;
  std::size_t bytes_held_ = 0;
  std::jthread watchdog_;
};

}  // namespace tutti
