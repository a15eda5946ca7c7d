#pragma once

#include "shared/bot/forecast.hpp"

namespace tutti {

// A place in the view, from -1 to 1 on each axis, so that it follows the camera.
using ViewPoint = Vec2;

struct RouteGoal {
  ViewPoint point;
  float radius = 0.6F;  // Anywhere this near will do.
};

// Where to wait for what the forecast ends with: clear of hazards, and near `home` and `position`.
[[nodiscard]] ViewPoint choose_shelter(Forecast& forecast, Vec2 position, ViewPoint home);

// Key presses, one for each tick, that take the avatar towards `goal` without a hit. Each is held
// for `hold` ticks. The route is shorter than the forecast if a bounded search finds none to its
// end.
[[nodiscard]] std::vector<Input> find_route(Forecast& forecast, const Avatar& avatar,
                                            RouteGoal goal, int hold);

}  // namespace tutti
