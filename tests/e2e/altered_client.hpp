#pragma once

#include <deque>

#include "protocol/link/stream/server_connection.hpp"
#include "protocol/session/client_session.hpp"
#include "tests/support/running_server.hpp"

namespace tutti {

// Our own client as a cheat would patch it: `tamper` has the last word on each packet of inputs.
class AlteredClient {
 public:
  AlteredClient(EventLoop& loop, std::uint16_t port, const Hello& hello, JoinRoom room);

  void update();
  // What the server said of the match, once that is over.
  [[nodiscard]] const MatchEnd* end() const;
  [[nodiscard]] std::size_t slot() const { return session.match()->slot().value().index; }

  KeyPair identity = KeyPair::generate();
  LevelCache levels;
  ClientSession session;
  std::function<void(InputPacket&)> tamper;
  bool is_unplugged = false;  // No input packet leaves while this is set.

 private:
  void flush();

  PacketCodec codec_;
  std::optional<ChannelId> channel_;
  ServerConnection connection_;
};

// Clients of one server on loopback, driven by the calling thread.
class AlteredParty {
 public:
  explicit AlteredParty(const RunningServer& server) : port_(server.port()) {}

  AlteredClient& add(const std::string& name, const JoinRoom& room,
                     std::uint32_t rules_version = kRulesVersion);
  // Each of these throws if a client is refused, or if it takes over two minutes.
  void gather();
  void start();
  void play_out();
  void run_until(const std::function<bool()>& is_reached);

 private:
  void run_until_all(const std::function<bool(AlteredClient&)>& is_done);

  std::uint16_t port_;
  EventLoop loop_;
  std::deque<AlteredClient> clients_;
};

}  // namespace tutti
