#pragma once

#include "server/records/store.hpp"
#include "shared/core/time.hpp"
#include "shared/replay/header.hpp"

namespace tutti {

// A board has the same id on every server, and after a rebuild: it is a hash of the board's terms.
using BoardId = Id<struct BoardIdTag, 8>;

// Runs are compared only if all of this is equal.
struct BoardTerms {
  LevelId level;
  MatchOptions options;  // The seed is 0 unless somebody chose it.
  int team_size = 0;     // In coop, how many took part; else 0.
  bool bots = false;
  // Only a board that a newer program recorded has any other version.
  std::uint32_t rules_version = rules_version_of(options);

  friend bool operator==(const BoardTerms&, const BoardTerms&) = default;
  [[nodiscard]] BoardId id() const;
  // "survival, 3 lives", "coop of 2, zen, 1.5x, seed 7, bots".
  [[nodiscard]] std::string text() const;
};

struct Board {
  BoardId id;
  BoardTerms terms;
  std::string level_title;
  int size = 0;  // Players on it.
};

// One player's part in one match.
struct RunId {
  MatchId match;
  Slot slot;

  friend auto operator<=>(const RunId&, const RunId&) = default;
  [[nodiscard]] std::string text() const;  // "MATCH:SLOT"
  static std::optional<RunId> parse(std::string_view text);
};

// Whether a run is on its board, or the first reason why not. The database stores these numbers.
enum class RunStatus : std::uint8_t {
  ranked,
  joined_late,
  too_many_filled_ticks,
  bot_teammates,
  struck,
  player_banned,
  witness_withdrawn,
  replay_removed,
  not_best,  // The player has a better run on that board.
  private_match,
  purged,
  no_board,  // Its board is not open, and its match's terms do not let it open one.
};

[[nodiscard]] std::string_view status_name(RunStatus status);  // "joined-late"
[[nodiscard]] std::string_view status_text(RunStatus status);  // For players: "joined late"

struct RunFlag {
  std::string kind;
  double figure = 0;
  std::string detail;

  // The run that a copy resembles, which its detail ends with.
  [[nodiscard]] std::optional<RunId> other_run() const;
};

struct RunRecord {
  RunId id;
  BoardId board;
  PlayerInfo player;  // Show the name with fingerprint_of(player.key).
  std::string level_title;
  UnixTime started_at = 0;
  float progress = 0;
  int hits = 0;
  int dashes = 0;
  int filled_ticks = 0;
  int place = 0;  // In its match, shared by ties; 0 for a late joiner.
  RunStatus status = RunStatus::ranked;
  int rank = 0;  // On its board, from 1; 0 unless it is ranked.
  bool has_replay = false;
  bool is_struck = false;  // Its status may give an earlier reason.
  // For moderators only: a flag is no verdict.
  bool cleared = false;
  std::vector<RunFlag> flags;
};

struct RecordedMatch {
  MatchId id;
  LevelId level;
  std::string level_title;
  MatchOptions options;
  UnixTime started_at = 0;
  Tick ticks;
  int players = 0;
  PublicKey witness;
  bool has_replay = false;
  bool is_private = false;
  bool is_purged = false;  // All of its runs are.
};

// Who a query's answer is for. Private matches and purged runs exist only for moderators.
enum class Audience : std::uint8_t { anyone, moderators };

inline constexpr int kMaxPageSize = 1000;

// Values out of range are brought into it.
struct PageRange {
  int offset = 0;
  int limit = 50;
  // The id of the item that the page follows, so that new ones do not move it. If that is unknown,
  // the page is empty.
  std::string after;

  [[nodiscard]] int bounded_offset() const { return std::max(offset, 0); }
  [[nodiscard]] int bounded_limit() const { return std::clamp(limit, 0, kMaxPageSize); }
};

}  // namespace tutti
