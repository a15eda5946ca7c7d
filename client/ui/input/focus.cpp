#include "client/ui/input/focus.hpp"

#include <algorithm>
#include <limits>

namespace tutti {
namespace {

constexpr float kUnreachable = std::numeric_limits<float>::infinity();

float cost_of_moving(const Rect& from, const Rect& to, Vec2 direction) {
  const Vec2 offset = to.center() - from.center();
  const Vec2 gap = Vec2{std::abs(offset.x), std::abs(offset.y)} - (from.size + to.size) / 2;
  const bool is_across = direction.x != 0;
  const float ahead = is_across ? gap.x : gap.y;
  const float aside = is_across ? gap.y : gap.x;
  if (dot(offset, direction) <= 0 || ahead < 0) return kUnreachable;
  return ahead + 4 * max_of(aside, 0);
}

}  // namespace

Vec2 direction_of(MenuAction action) {
  switch (action) {
    case MenuAction::up: return {0, -1};
    case MenuAction::down: return {0, 1};
    case MenuAction::left: return {-1, 0};
    case MenuAction::right: return {1, 0};
    default: return {};
  }
}

bool Focus::enlist(const Rect& box) {
  boxes_.push_back(box);
  if (!at_) at_ = box;
  return at_ == box;
}

void Focus::finish(MenuAction action) {
  const auto present = std::ranges::find(boxes_, at_);
  if (present == boxes_.end()) {
    at_.reset();
  } else if (action == MenuAction::next || action == MenuAction::previous) {
    const std::size_t step = action == MenuAction::next ? 1 : boxes_.size() - 1;
    at_ = boxes_[(present - boxes_.begin() + step) % boxes_.size()];
  } else {
    const auto cost = [&](const Rect& box) {
      return cost_of_moving(*present, box, direction_of(action));
    };
    const Rect nearest = std::ranges::min(boxes_, {}, cost);
    if (cost(nearest) != kUnreachable) at_ = nearest;
  }
  boxes_.clear();
}

}  // namespace tutti
