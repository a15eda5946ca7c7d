#include "protocol/session/match/seat.hpp"

namespace tutti {

std::optional<InputChange> Seat::accept(Input input) { return decide(input, false); }

std::optional<InputChange> Seat::fill() {
  // A short gap most likely hides more of the same; a long one must not walk anybody into harm.
  constexpr TickCount kKeepMoving{15};
  return decide(filled_in_a_row_ < kKeepMoving ? latest_.without_dash() : Input{}, true);
}

std::optional<InputChange> Seat::decide(Input input, bool filled) {
  const bool changes = input != latest_ || filled != (filled_in_a_row_.value > 0);
  const InputChange change{next_, slot_, input, filled};
  latest_ = input;
  filled_in_a_row_.value = filled ? filled_in_a_row_.value + 1 : 0;
  ++next_;
  if (!changes) return std::nullopt;
  return change;
}

}  // namespace tutti
