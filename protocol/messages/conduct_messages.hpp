#pragma once

#include "protocol/messages/fingerprint.hpp"
#include "shared/replay/header.hpp"

namespace tutti {

// Reports, chat that is kept, strikes and moderators' orders: between a game and its server, and
// between a member and its centre.

inline constexpr std::size_t kMaxOrderTextBytes = 512;  // Also of a strike's reason.

enum class ReportCause : std::uint8_t { cheating, abuse, name, other };
inline constexpr auto kReportCauseNames =
    std::to_array<std::string_view>({"cheating", "abuse", "name", "other"});

// From a game, about someone who is, or lately was, in its room.
struct ReportPlayer {
  Fingerprint accused;
  ReportCause cause = ReportCause::other;
  std::string comment;
  MatchId match;  // The room's running or latest match, and the tick that the game last showed.
  Tick tick;

  friend bool operator==(const ReportPlayer&, const ReportPlayer&) = default;
};

// To a game, each time that it connects within kStrikeNoticeDays. The game shows it once.
struct RunStruck {
  PublicKey player;
  MatchId match;
  std::string level_title;
  std::string reason;

  friend bool operator==(const RunStruck&, const RunStruck&) = default;
};
inline constexpr int kStrikeNoticeDays = 30;
inline constexpr int kMaxStrikeNotices = 10'000;  // The latest, over all players.

// Times are in seconds since 1970.
struct SaidLine {
  std::string room;
  PlayerInfo speaker;
  std::string text;
  std::int64_t at = 0;
  std::int64_t kept_until = 0;  // As its speaker was told.
};

struct PlayerReport {
  std::string room;
  PlayerInfo reporter;
  PlayerInfo accused;
  ReportCause cause = ReportCause::other;
  std::string comment;
  std::optional<MatchId> match;
  Tick tick;
  std::int64_t at = 0;
  std::vector<SaidLine> chat;  // The oldest first.
};
inline constexpr int kMaxLinesOfReport = 40;

enum class OrderKind : std::uint8_t { kick, mute, unmute, say, end, close, drain, resume };
inline constexpr auto kOrderNames = std::to_array<std::string_view>(
    {"kick", "mute", "unmute", "say", "end", "close", "drain", "resume"});

inline constexpr std::int32_t kUsualMuteSeconds = 30 * 60;
inline constexpr std::int32_t kMaxMuteSeconds = 30 * 86'400;

// What a moderator has a running server do.
struct Order {
  OrderKind kind = OrderKind::say;
  std::string target;  // A player's whole key, or a room's name. `say` with none is for everyone.
  std::string text;    // The reason, or what to say.
  std::string who;
  std::int32_t seconds = kUsualMuteSeconds;
};

struct LivePlayer {
  PlayerInfo player;
  bool is_muted = false;
};

// A room as moderators see it, private or not.
struct LiveRoom {
  std::string name;
  std::string level_title;
  bool playing = false;
  bool is_private = false;
  std::vector<LivePlayer> players;
};

}  // namespace tutti
