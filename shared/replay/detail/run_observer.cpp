#include "shared/replay/detail/run_observer.hpp"

#include "shared/sim/motion.hpp"

namespace tutti {
namespace {

void note_moment(std::vector<Tick>& moments, Tick tick) {
  if (moments.size() < RunMoments::kMaxOfAKind) moments.push_back(tick);
}

}  // namespace

const TickEntries& RunObserver::step(Playback& playback) {
  const Match& match = playback.match();
  runs_.resize(playback.players().size());
  ticks_alive_.resize(runs_.size());
  for (std::size_t slot = 0; slot < match.avatars.size(); ++slot) {
    ticks_alive_[slot] += match.avatars[slot].is_alive() ? 1 : 0;
  }
  if (const TickEntries* upcoming = playback.upcoming(match.tick)) {
    for (const InputChange& change : upcoming->changes) note(change, playback);
  }
  const TickEntries& entries = playback.step();
  if (!ghosts_.empty()) move_ghosts(playback);
  return entries;
}

RunFigures RunObserver::figures(const Playback& playback, std::size_t slot) const {
  if (slot >= runs_.size()) return {};  // No tick has run.
  return {.changes_per_second = runs_[slot].gestures.peak_changes_per_second(),
          .last_moment_dodges = runs_[slot].last_moment_dodges,
          .hits = playback.match().avatars[slot].hits,
          .filled_ticks = playback.filled_ticks()[slot],
          .ticks_alive = ticks_alive_[slot]};
}

InputSignature RunObserver::signature(std::size_t slot) const {
  return slot < runs_.size() ? runs_[slot].gestures.signature() : InputSignature{};
}

RunMoments RunObserver::moments(std::size_t slot) const {
  if (slot >= runs_.size()) return {};
  RunMoments found = runs_[slot].moments;
  found.busiest = runs_[slot].gestures.peak_start();
  return found;
}

void RunObserver::note(const InputChange& change, const Playback& playback) {
  const std::size_t slot = change.slot.index;
  const std::vector<Avatar>& avatars = playback.match().avatars;
  Run& run = runs_[slot];
  const bool was_filled = std::exchange(run.is_filled, change.filled);
  if (slot >= avatars.size() || !avatars[slot].is_alive()) return;
  if (change.filled && !was_filled) note_moment(run.moments.fills, change.tick);
  if (change.filled) return;  // What the server made up says nothing of the player.

  run.gestures.move(change.tick, change.input);
  if (change.tick < run.next_ghost) return;
  run.next_ghost = change.tick + kLastMoment;
  ghosts_.push_back({change.slot, avatars[slot], playback.inputs()[slot], run.next_ghost});
}

// A ghost is tested on its last tick only, which keeps this to a tenth of the match's own queries.
void RunObserver::move_ghosts(Playback& playback) {
  const Match& match = playback.match();
  Timeline& timeline = playback.timeline();
  const Arena arena = arena_at(timeline, match.playhead);
  for (Ghost& ghost : ghosts_) {
    const bool is_exposed = move_avatar(ghost.avatar, ghost.input, arena) && !match.is_rewinding();
    const bool was_spared = match.avatars[ghost.slot.index].hits == ghost.avatar.hits;
    if (ghost.end == match.tick && is_exposed && was_spared &&
        timeline.first_hazard_touching(match.playhead,
                                       {ghost.avatar.position, arena.hitbox_radius})) {
      Run& run = runs_[ghost.slot.index];
      ++run.last_moment_dodges;
      note_moment(run.moments.dodges, Tick{ghost.end.index - kLastMoment.value});
    }
  }
  std::erase_if(ghosts_, [&](const Ghost& ghost) { return ghost.end == match.tick; });
}

}  // namespace tutti
