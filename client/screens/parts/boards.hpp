#pragma once

#include "client/screens/context.hpp"
#include "client/ui/ui.hpp"

namespace tutti {

// "Rescue of 2  ·  3 lives  ·  seed 7".
[[nodiscard]] std::string board_line(const BoardName& board);

// Leads to the server's leaderboards, if it keeps any: to `board`, or else to the level's fullest.
void run_boards_button(Ui& ui, Context& context, const ClientSession& session, const Rect& box,
                       const LevelSummary& level, const std::optional<BoardName>& board = {});

}  // namespace tutti
