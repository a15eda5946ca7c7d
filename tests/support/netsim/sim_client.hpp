#pragma once

#include "protocol/session/bot_player.hpp"
#include "shared/level_io/level_source.hpp"
#include "tests/support/netsim/sim_server.hpp"

namespace tutti {

struct SimClientOptions {
  ClientOptions client{.simulation = Simulation::for_a_bot};
  std::optional<JoinRoom> join = JoinRoom{};
  Weather weather;  // Both directions start with this.
  BotStyle style = BotStyle::wander;
  bool readies = true;
  Origin origin;
  IpAddress address{};
  double clock_drift = 0;  // 200e-6 gains 200 µs a second.
  Duration frame = time_of(Tick{1});
};

// The real client session on a simulated route. Like the real one it connects again when it must.
class SimClient {
 public:
  SimClient(FakeClock& clock, Random& random, SimServer& server, SimClientOptions options);

  [[nodiscard]] ClientSession& session() { return *session_; }
  [[nodiscard]] const LiveMatch* match() const { return session_->match(); }
  [[nodiscard]] bool has_finished() const {
    return session_->joined_match() != nullptr && session_->joined_match()->is_over();
  }
  [[nodiscard]] LevelCache& levels() { return levels_; }
  [[nodiscard]] const PublicKey& key() const { return key_; }
  [[nodiscard]] Instant own_time() const;
  [[nodiscard]] Instant latest_frame() const { return latest_frame_; }
  [[nodiscard]] bool is_running() const { return is_running_; }

  void set_weather(const Weather& weather) { up.weather = down.weather = weather; }
  void set_down(bool is_down) { up.weather.is_down = down.weather.is_down = is_down; }
  // Both ends learn that the stream is gone. Datagrams go on.
  void cut_stream();
  // The program dies without a word; `start` runs it afresh with the same key.
  void crash();
  void start();
  // It draws no frame for a while.
  void stall(Duration duration) { stalled_until_ = clock_.now() + duration; }

  // What an altered client could do.
  void send_raw(Bytes message);
  void send_raw_datagram(Bytes packet);

  SimClientOptions options;
  SimRoute up;
  SimRoute down;
  std::function<void()> after_frame;
  // Hears all that the session sends and receives.
  std::function<void(bool is_up, Outgoing::Route, ByteView)> tap = [](auto...) {};

 private:
  // One TLS connection, shared by the events that are under way on it.
  struct Connection {
    PeerId peer;
    bool has_shaken_hands = false;
    bool is_open_here = true;
    bool is_open_there = true;
  };

  void send_to_server(std::size_t size, SimRoute::Deliver deliver);
  void connect();
  SimLine line_for(const std::shared_ptr<Connection>& connection);
  void on_lost();
  void frame();
  void flush();

  FakeClock& clock_;
  SimServer& server_;
  PublicKey key_;
  std::uint64_t temperament_;
  Duration clock_offset_;
  LevelCache levels_{std::make_shared<LevelFolders>()};
  std::unique_ptr<ClientSession> session_;
  ReadyButton ready_;
  bool is_running_ = false;
  Instant stalled_until_;
  Instant latest_frame_;
  std::optional<Instant> connect_at_;

  std::shared_ptr<Connection> connection_;
  std::shared_ptr<Connection> datagrams_;
  ChannelId channel_;
};

}  // namespace tutti
