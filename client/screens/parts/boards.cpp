#include "client/screens/parts/boards.hpp"

#include <fmt/format.h>

#include "client/screens/parts/match_options.hpp"

namespace tutti {

std::string board_line(const BoardName& board) {
  const std::string team = board.team_size > 0 ? fmt::format(" of {}", board.team_size) : "";
  return fmt::format("{}{}  ·  {}", mode_title(board.options.mode), team,
                     rules_line(board.options));
}

void run_boards_button(Ui& ui, Context& context, const ClientSession& session, const Rect& box,
                       const LevelSummary& level, const std::optional<BoardName>& board) {
  if (!session.server()->keeps_boards || !ui.button("Leaderboards", box)) return;
  context.memory.boards = {.level = level, .board = board, .shows_bots = board && board->bots};
  context.destination = Place::boards;
}

}  // namespace tutti
