#pragma once

#include <vector>

#include "protocol/messages/fingerprint.hpp"
#include "shared/sim/options.hpp"

// The messages about leaderboards and the runs on them.
namespace tutti {

inline constexpr std::size_t kMaxListedBoards = 128;
inline constexpr int kBoardPageSize = 10;

// Which leaderboard, among those of the server's rules version.
struct BoardName {
  LevelId level;
  MatchOptions options;  // With a seed only if the players chose it.
  int team_size = 0;     // In a team, how many took part; else 0.
  bool bots = false;

  friend bool operator==(const BoardName&, const BoardName&) = default;
};

// ---- From the client

struct ListBoards {
  LevelId level;

  friend bool operator==(const ListBoards&, const ListBoards&) = default;
};

struct WantBoardPage {
  BoardName board;
  int skip = 0;  // How many rows come before the page.

  friend bool operator==(const WantBoardPage&, const WantBoardPage&) = default;
};

// One of the two files that it takes to watch a ranked run.
struct RunFile {
  MatchId match;
  std::optional<LevelId> level;  // The match's packed level; without it, the match's replay.

  friend bool operator==(const RunFile&, const RunFile&) = default;
};

struct WantRunChunk {
  RunFile file;
  std::uint32_t offset = 0;

  friend bool operator==(const WantRunChunk&, const WantRunChunk&) = default;
};

// ---- From the server

struct ListedBoard {
  BoardName board;
  int size = 0;

  friend bool operator==(const ListedBoard&, const ListedBoard&) = default;
};

struct ListedBoards {
  LevelId level;
  std::vector<ListedBoard> boards;

  friend bool operator==(const ListedBoards&, const ListedBoards&) = default;
};

// A player's best run.
struct ListedRun {
  int rank = 0;
  std::string name;
  Fingerprint fingerprint;
  MatchId match;
  Slot slot;
  float progress = 0;  // From 0 to 1.
  int hits = 0;
  int dashes = 0;
  std::int64_t played_at = 0;  // Seconds since 1970.

  friend bool operator==(const ListedRun&, const ListedRun&) = default;
};

struct ListedPage {
  WantBoardPage asked;
  int board_size = 0;
  std::vector<ListedRun> runs;   // At most kBoardPageSize.
  std::optional<ListedRun> own;  // The asker's, on whichever page it is.

  friend bool operator==(const ListedPage&, const ListedPage&) = default;
};

struct RunChunk {
  RunFile file;
  std::uint32_t total = 0;
  std::uint32_t offset = 0;
  Bytes bytes;

  friend bool operator==(const RunChunk&, const RunChunk&) = default;
};

// What became of the receiver's own run. It comes about the time of the MatchEnd, often after it.
struct RunRank {
  MatchId match;
  BoardName board;
  int rank = 0;  // The player's on the board, by their best run. 0 if this run is unranked.
  int board_size = 0;
  bool personal_best = false;
  std::string why_unranked;

  friend bool operator==(const RunRank&, const RunRank&) = default;
};

}  // namespace tutti
