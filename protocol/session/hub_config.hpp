#pragma once

#include <set>

#include "protocol/session/ready_level.hpp"
#include "protocol/session/token_bucket.hpp"

namespace tutti {

struct UploadLimits {
  std::size_t max_bytes = 0;  // As sent. 0 refuses all uploads.
  std::size_t max_objects = 50'000;
  std::size_t max_held = 8;                      // Under way or in use, over all rooms.
  std::size_t tick_budget = kDefaultTickBudget;  // It bounds LevelCost::usual.
};

// Where a connection comes from, as limits count it. Empty for one that they do not apply to.
using Origin = std::string;

// A public room that nobody hosts, and that is always there.
struct StandingRoom {
  std::string name;
  // An empty playlist rotates through the server's first kMaxPlaylist levels.
  RoomSettings settings;
};

// Which matches may open a new leaderboard, although any player could make countless of them.
struct NewBoards {
  bool uploads = false;
  bool chosen_seeds = false;  // A standing room's seed is the operator's, and always may.
  bool early_ends = false;    // Ended, or left by all, before a tenth of the level.
  bool any_rules = false;     // More unusual rules than a RuleAllowance grants.

  friend bool operator==(const NewBoards&, const NewBoards&) = default;
};

struct HubConfig {
  std::string name = "Tutti server";
  std::string message_of_the_day;
  std::string password;
  std::set<PublicKey> allowed_keys;  // If empty, every key is.
  // If set, every other key waits until the player with this one lets it in.
  std::optional<PublicKey> doorkeeper;
  std::size_t max_connections = 4000;
  std::size_t max_rooms = 512;  // Besides the standing ones.
  // A room counts against its creator for as long as it lasts.
  std::size_t max_rooms_per_origin = 8;
  std::size_t max_room_members = 300;  // At most kMaxRoomMembers.
  Rate chat{1, 5};
  UploadLimits uploads;
  // A match is ended after this much play, whatever its level and however it rewinds.
  std::optional<Duration> max_match_length;
  std::vector<StandingRoom> standing_rooms;
  // The host answers HubOutput::look_up, and calls Hub::run_ranked for each player of each match.
  bool keeps_boards = false;
  NewBoards new_boards;
  // The host keeps what HubOutput::reported and HubOutput::heard give it.
  bool takes_reports = false;
  std::uint16_t chat_kept_days = 0;
  bool is_hosted = false;  // By a player, from inside their game.
  // These two are for a game that nobody else can join.
  bool allows_restarts = false;
  std::optional<LevelTime> practice_from;

  // How long a room waits for the rest, once half of its players are ready, and once one is.
  Duration wait_for_few = std::chrono::seconds{20};
  Duration wait_for_most = std::chrono::seconds{60};

  std::vector<std::shared_ptr<const OfferedLevel>> levels;  // At least one.

  [[nodiscard]] bool allows(const PublicKey& key) const {
    return allowed_keys.empty() || allowed_keys.contains(key);
  }
};

// Names the first fault. A hub notes it and goes on: it skips missing levels, and unplayable rooms.
Status check_standing_rooms(const HubConfig& config);

// Unpacks and bakes a host's level, unless it breaks a rule or is too much for a shared server.
Result<std::shared_ptr<const OfferedLevel>> check_upload(ByteView packed,
                                                         const UploadLimits& limits,
                                                         Status (*check_media)(const LoadedLevel&));

}  // namespace tutti
