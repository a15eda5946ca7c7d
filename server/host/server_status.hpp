#pragma once

#include <map>

#include "protocol/link/datagram_port.hpp"
#include "protocol/link/stream_listener.hpp"
#include "protocol/session/hub.hpp"
#include "server/host/duration_histogram.hpp"
#include "shared/replay/verify.hpp"

namespace tutti {

// What happened on the tick path, over all matches, since the server started.
struct TickCounters {
  DatagramCounters datagrams;
  RefereeCounters packets;
  DurationHistogram tick_time;      // The work of one match's turn.
  DurationHistogram tick_lateness;  // How long after its time each tick's work was done.
  // The part of that which matches on threads of their own make.
  DurationHistogram heavy_tick_lateness;
  std::size_t heavy_matches = 0;  // These two are as of now.
  Duration heavy_delay{};

  void operator+=(const TickCounters& more);
};

struct MatchCounters {
  std::uint64_t started = 0;
  std::uint64_t ended = 0;
  std::uint64_t not_saved = 0;
  std::uint64_t filled_ticks = 0;  // Over all players of the matches that have ended.
};

// The replays that were simulated again for the leaderboards.
struct RankingCounters {
  std::map<Verdict, std::uint64_t> verdicts;
  DurationHistogram time;
  std::uint64_t failures = 0;  // The database could not take one.
  std::size_t waiting = 0;
};

struct CommunityStatus {
  // As a member.
  std::optional<NamedServer> centre;  // Once it has answered.
  bool is_member = false;
  std::string trouble;  // Why its bans and boards are not the centre's just now; empty if they are.
  std::string listing = "off";  // Or "listed", or why it is not.

  // As a centre.
  std::size_t listed_servers = 0;
  std::size_t room_codes = 0;
  std::uint64_t announcements = 0;
  std::map<std::string, std::uint64_t>
      refusals;  // Of members' messages and games' questions, by cause.
};

enum class ServerPhase {
  serving,
  draining,  // It starts no match, until told to serve again.
  stopping,  // It drains, and exits once the running matches are over.
};

// The server at one instant. It never changes.
struct ServerStatus {
  static constexpr Duration kInterval = std::chrono::milliseconds{250};
  static constexpr Duration kStuckAfter = std::chrono::seconds{5};

  std::string name;
  std::string message_of_the_day;
  std::string version;
  PublicKey signing_key;  // Signs the replays.
  PublicKey identity;     // What players' clients pin.
  std::uint16_t port = 0;
  HostPort public_address{"", 0};  // Its host is empty unless the settings or Agones give one.
  bool has_password = false;
  std::size_t max_players = 0;
  std::size_t max_rooms = 0;
  std::size_t max_room_players = 0;
  std::vector<LevelSummary> levels;

  Instant started_at;
  Instant taken_at;                 // The main loop's heartbeat.
  std::vector<Instant> heartbeats;  // One for each tick thread. It beats with no match too.
  ServerPhase phase = ServerPhase::serving;
  bool is_reloading = false;
  std::string storage_fault;  // Why results are not being kept; empty if they are.

  std::size_t connections = 0;
  std::size_t running_matches = 0;
  HubSnapshot hub;

  TickCounters ticks;  // The sum over all threads.
  ListenerCounters streams;
  HubCounters hub_counters;
  MatchCounters matches;
  RankingCounters ranking;
  CommunityStatus community;

  [[nodiscard]] Duration uptime() const { return taken_at - started_at; }
  [[nodiscard]] bool is_draining() const { return phase != ServerPhase::serving; }
  // How far the match that is furthest behind is, even while its thread is frozen.
  [[nodiscard]] Duration tick_delay(Instant now) const;

  // No loop has been stuck for `patience`.
  [[nodiscard]] bool is_healthy(Instant now, Duration patience = kStuckAfter) const {
    const auto is_recent = [&](Instant beat) { return now - beat < patience; };
    return is_recent(taken_at) && std::ranges::all_of(heartbeats, is_recent);
  }
};

// What a supervisor knows of the server's place in its fleet.
struct FleetPlace {
  HostPort address{"", 0};   // The setting `public_address` overrides it.
  bool is_retiring = false;  // It is to end once it is empty.

  friend bool operator==(const FleetPlace&, const FleetPlace&) = default;
};

// What any thread may do with a running server. No call waits for the server's loops.
class ServerControl {
 public:
  virtual ~ServerControl() = default;

  // Never null, and about ServerStatus::kInterval old at most, unless the main loop is stuck.
  [[nodiscard]] virtual std::shared_ptr<const ServerStatus> status() const = 0;
  // Refuses new matches.
  virtual void drain() = 0;
  // Drains, lets the running matches finish for as long as the settings allow, and ends.
  virtual void shut_down() = 0;
  virtual void advertise(const FleetPlace& place) = 0;
};

}  // namespace tutti
