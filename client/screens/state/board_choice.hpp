#pragma once

#include "protocol/messages/messages.hpp"

namespace tutti {

// Where the player is among a server's leaderboards. It outlasts the watching of a run.
struct BoardChoice {
  LevelSummary level;
  std::optional<BoardName> board;
  bool shows_bots = false;
  int page = 0;
  std::size_t row = 0;
};

}  // namespace tutti
