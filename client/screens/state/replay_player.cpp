#include "client/screens/state/replay_player.hpp"

#include "protocol/link/event_loop.hpp"

namespace tutti {

ReplayPlayer::ReplayPlayer(ReplayToWatch watched)
    : watched_(std::move(watched)),
      reader_(replay().packed_log),
      playback_(replay().header, watched_.level.baked),
      earlier_(playback_.match()) {}

bool ReplayPlayer::feed() {
  while (!playback_.can_step() && !playback_.match().finished) {
    const Result<std::optional<LogRecord>> record = reader_.next();
    if (!record || !*record || !playback_.add(**record)) break;
  }
  return playback_.can_step();
}

void ReplayPlayer::run_for(Duration budget, const std::function<void(const Match&)>& observe) {
  for (const Instant limit = steady_now() + budget; steady_now() < limit && feed();) {
    playback_.step();
    observe(playback_.match());
  }
}

bool ReplayPlayer::run_towards(Tick target, TickCount budget) {
  if (target < playback_.match().tick) *this = ReplayPlayer{watched_};
  const Tick stop = std::min(target, playback_.match().tick + budget);
  while (playback_.match().tick < stop) {
    if (!feed()) return true;
    earlier_ = playback_.match();
    playback_.step();
  }
  return stop == target;
}

}  // namespace tutti
