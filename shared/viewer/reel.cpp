#include "shared/viewer/reel.hpp"

namespace tutti {

Reel::Reel(const Replay& replay, std::shared_ptr<const BakedLevel> baked)
    : reader_(replay.packed_log),
      scout_(replay.header, std::move(baked)),
      stills_{{scout_.match()}},
      now_(stills_.front()) {}

void Reel::scout_to(Tick target) {
  while (scout_.match().tick < target && !scout_.match().finished) {
    if (scout_.can_step()) {
      log_.push_back(scout_.step());
      continue;
    }
    const Result<std::optional<LogRecord>> record = reader_.next();
    if (!record || !*record || !scout_.add(**record)) return;
  }
}

void Reel::step_once() {
  const TickEntries& entries = log_[now_.match.tick.index];
  now_.inputs.resize(scout_.players().size());
  now_.filled.resize(now_.inputs.size());
  for (const InputChange& change : entries.changes) {
    now_.inputs[change.slot.index] = change.input;
    now_.filled[change.slot.index] = change.filled;
  }
  std::vector<RosterEvent> events;
  events.reserve(entries.roster.size());
  for (const RosterRecord& record : entries.roster) events.push_back(record.event);

  step(now_.match, timeline(), now_.inputs, events);
  if (now_.match.tick.index == std::ssize(stills_) * kTicksBetweenStills) stills_.push_back(now_);
}

void Reel::wind_to(Tick target) {
  scout_to(target);
  target = std::clamp(target, Tick{0}, scout_.match().tick);
  const Still& nearest =
      stills_[std::min<std::size_t>(target.index / kTicksBetweenStills, stills_.size() - 1)];
  if (target < now_.match.tick || now_.match.tick < nearest.match.tick) now_ = nearest;
  while (now_.match.tick < target) step_once();
}

}  // namespace tutti
