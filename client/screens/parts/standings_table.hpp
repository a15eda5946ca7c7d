#pragma once

#include "client/profile/best_results.hpp"
#include "client/ui/page.hpp"
#include "protocol/session/client_session.hpp"

namespace tutti {

[[nodiscard]] Color color_of_grade(BestResult result);
// A grade's letter on a round badge.
void draw_grade(Page& page, const Rect& box, BestResult result);

// The best of a finished match, and always those of this window, each with the song as far as they
// came and a mark for each hit.
class StandingsTable {
 public:
  // `couch` has the window's sessions, the first of which must have the finished match.
  explicit StandingsTable(std::span<ClientSession* const> couch);

  // It fills up over the first `seconds`. The details are keys and dashes.
  void draw(Page& page, std::span<ClientSession* const> couch, float seconds,
            bool shows_details) const;

 private:
  struct Row {
    Slot slot;
    PlayerInfo player;
    Standing standing;
    std::optional<std::size_t> seat;
  };

  std::vector<Row> rows_;
};

}  // namespace tutti
