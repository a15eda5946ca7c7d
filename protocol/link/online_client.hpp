#pragma once

#include "protocol/link/address/known_servers.hpp"
#include "protocol/link/stream/server_connection.hpp"
#include "protocol/session/client_session.hpp"

namespace tutti {

struct OnlineOptions {
  HostPort server;
  KeyPair identity;
  ClientOptions client;
  // With a key, as from an invite, no other is taken. Otherwise `known_servers` decides, and
  // without that any key is taken.
  std::optional<PublicKey> server_key;
  std::optional<KnownServers> known_servers;
};

// A session on real sockets. When a connection that worked is lost, it makes new ones for a minute.
// It follows a server that sends it on to another.
class OnlineClient {
 public:
  // `loop` and `levels` must outlive it.
  OnlineClient(EventLoop& loop, OnlineOptions options, LevelCache& levels);
  OnlineClient(const OnlineClient&) = delete;
  OnlineClient& operator=(const OnlineClient&) = delete;
  ~OnlineClient();

  // Advances the session and sends what it has to say. Call it after polling the loop, at least
  // sixty times a second.
  void update();
  // Sends what is queued and hangs up. Drive the loop until `is_closed`, or it may be lost.
  void close();

  [[nodiscard]] ClientSession& session() { return session_; }
  [[nodiscard]] const ClientSession& session() const { return session_; }
  [[nodiscard]] bool is_closed() const { return !connection_; }
  [[nodiscard]] const HostPort& server() const { return options_.server; }
  [[nodiscard]] const std::optional<PublicKey>& server_key() const { return options_.server_key; }
  // The key that the server showed, if that is why the session failed.
  [[nodiscard]] const std::optional<PublicKey>& refused_key() const { return refused_key_; }

 private:
  void connect();
  Status check_key(const PublicKey& key);
  void on_lost(const Error& why);
  void move_to(NamedServer next);
  void flush();

  EventLoop& loop_;
  OnlineOptions options_;
  ClientSession session_;
  std::shared_ptr<ServerConnection> connection_;
  // The connection whose keys seal the datagrams. They go on after its stream is lost.
  std::shared_ptr<ServerConnection> datagrams_;
  std::optional<ChannelId> channel_;
  std::optional<PublicKey> refused_key_;
  std::optional<Instant> give_up_at_;
  std::uint64_t connections_lost_ = 0;
  Timer retry_;
  bool is_closing_ = false;
};

}  // namespace tutti
