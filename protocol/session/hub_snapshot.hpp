#pragma once

#include "protocol/messages/messages.hpp"
#include "protocol/session/bans.hpp"
#include "protocol/session/hub_counters.hpp"

// A hub at one instant, in plain values that any thread may read.
namespace tutti {

struct PlayerSnapshot {
  PlayerInfo player;
  IpAddress address{};
  std::string room;  // Empty if they are in none.
  int score = 0;
  bool connected = true;  // If not, their room keeps their place.
  Duration connected_for{};
  bool spectator = false;
  bool playing = false;  // They have an avatar in a running match.
  bool muted = false;    // By a moderator.
};

struct RoomSnapshot {
  RoomSummary summary;
  LevelSummary level;  // The level of the running match, or else of the next.
  MatchOptions options;
  std::optional<MatchId> match;
  Duration match_age{};
  std::uint64_t number = 0;  // No other room has it while the hub lives.
  std::optional<RoomCode> code;
  std::vector<std::string> playlist;
  std::size_t upload_bytes = 0;  // The size of the host's own level, if the playlist has it.
  int bots = 0;
  bool unlisted = false;
  bool is_idle = false;  // No match runs, and nobody here awaits the rank of a run.

  // Whether anyone may see it and walk in.
  [[nodiscard]] bool is_open() const { return !summary.locked && !unlisted; }
};

struct HubSnapshot {
  std::string name;
  std::string message_of_the_day;
  bool locked = false;        // By a password, an allow list or a doorkeeper.
  bool has_password = false;  // An allow list counts as one.
  bool hosted = false;
  bool draining = false;
  std::size_t max_players = 0;
  std::size_t max_rooms = 0;
  std::size_t max_upload_bytes = 0;
  std::vector<LevelSummary> levels;
  std::vector<RoomSnapshot> rooms;      // By name. Vacant ones are left out.
  std::vector<PlayerSnapshot> players;  // Room by room, and then those in none.
  HubCounters counters;

  // Those past either limit are left out.
  [[nodiscard]] std::vector<LiveRoom> live_rooms(std::size_t most_rooms,
                                                 std::size_t most_players) const;
};

}  // namespace tutti
