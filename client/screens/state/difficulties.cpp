#include "client/screens/state/difficulties.hpp"

#include "protocol/session/instant.hpp"
#include "shared/bot/difficulty.hpp"
#include "shared/sim/arithmetic.hpp"

namespace tutti {

void Difficulties::estimate(const ReadyLevel& level) {
  if (work_.valid() && work_.wait_for(Duration{}) == std::future_status::ready)
    known_.insert(work_.get());
  if (work_.valid() || known_.contains(level.loaded.id)) return;
  // An interruption ends it with an exception, which nobody is left to ask for.
  work_ = std::async(std::launch::async, [this, level] {
    use_standard_arithmetic();
    Timeline timeline{level.baked, std::max(level.loaded.level->seed, Seed{1})};
    timeline.interrupt_when(is_closing_);
    return std::pair{level.loaded.id, difficulty_at(peril_of(timeline))};
  });
}

std::optional<int> Difficulties::of(const LevelId& level) const {
  const auto found = known_.find(level);
  return found != known_.end() ? std::optional{found->second} : std::nullopt;
}

}  // namespace tutti
