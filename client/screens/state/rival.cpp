#include "client/screens/state/rival.hpp"

namespace tutti {

void Rival::prepare() {
  player_.run_for(std::chrono::milliseconds{3}, [this](const Match& match) {
    while (!path_.empty() && path_.back().playhead >= match.playhead) path_.pop_back();
    const std::size_t slot = run().followed->index;
    const bool is_alive = slot < match.avatars.size() && match.avatars[slot].is_alive();
    path_.push_back(
        {match.playhead, is_alive ? std::optional{match.avatars[slot].position} : std::nullopt});
  });
}

std::optional<Vec2> Rival::position_at(LevelTime playhead) const {
  const auto next = std::ranges::lower_bound(path_, playhead, {}, &Point::playhead);
  if (next == path_.end()) return std::nullopt;
  if (next == path_.begin() || !next->position || !std::prev(next)->position) return next->position;
  const Point& last = *std::prev(next);
  const auto share = static_cast<float>(to_frames(playhead - last.playhead) /
                                        to_frames(next->playhead - last.playhead));
  return mix(*last.position, *next->position, share);
}

}  // namespace tutti
