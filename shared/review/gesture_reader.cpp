#include "shared/review/gesture_reader.hpp"

namespace tutti {
namespace {

constexpr float kLeanBegins = 0.5F;
constexpr float kLeanEnds = 0.3F;
// A cursor has turned once it goes back by this share of the view.
constexpr float kCursorTurn = 0.025F;
constexpr std::size_t kDashGesture = 6;

int stick_lean(int before, float push) {
  if (static_cast<float>(before) * push > kLeanEnds) return before;
  if (std::abs(push) < kLeanBegins) return 0;
  return push > 0 ? 1 : -1;
}

}  // namespace

void GestureReader::move(Tick tick, Input input) {
  const Vec2 reading = input.is_cursor() ? input.cursor({{}, {1, 0}, {1, 1}}) : input.direction();
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    const float along = axis == 0 ? reading.x : reading.y;
    const int lean =
        input.is_cursor() ? cursor_lean(axis, along) : stick_lean(axes_[axis].state, along);
    if (set(axes_[axis], tick, lean)) sign(tick, 3 * axis + lean + 1);
  }
  if (set(dash_, tick, input.dash() ? 1 : 0) && input.dash()) sign(tick, kDashGesture);
}

double GestureReader::peak_changes_per_second() const {
  return static_cast<double>(peak_changes_) * kTicksPerSecond / kWindowTicks;
}

// A cursor leans the way that it travels.
int GestureReader::cursor_lean(std::size_t axis, float position) {
  const int before = axes_[axis].state;
  const float moved = position - cursor_extreme_[axis];
  if (static_cast<float>(before) * moved <= 0 && std::abs(moved) < kCursorTurn) return before;
  cursor_extreme_[axis] = position;
  return moved > 0 ? 1 : -1;
}

bool GestureReader::set(Control& control, Tick tick, int state) {
  if (state == control.state) return false;
  control.changes <<= (tick - control.changed).value;
  control.changes.set(0);
  control.changed = tick;
  control.state = state;
  if (control.changes.count() > peak_changes_) {
    peak_changes_ = control.changes.count();
    std::size_t oldest = kWindowTicks - 1;
    while (!control.changes.test(oldest)) --oldest;
    peak_start_ = Tick{tick.index - static_cast<std::int32_t>(oldest)};
  }
  return true;
}

void GestureReader::sign(Tick tick, std::size_t kind) {
  if (signature_.gestures.size() == kMaxGestures) return;
  signature_.gestures.push_back(kGestureKinds * tick.index + static_cast<std::uint32_t>(kind));
}

}  // namespace tutti
