#pragma once

#include <span>
#include <string_view>

#include "shared/math/color.hpp"

namespace sf {
class RenderTarget;
class Texture;
}  // namespace sf

namespace tutti {

// Both pictures have the target's size.
struct TransitionFrame {
  sf::RenderTarget& target;
  const sf::Texture& before;
  const sf::Texture& after;
  float time = 0;  // From 0, which shows exactly `before`, to 1, which shows exactly `after`.
};

// Each covers the whole target. A new one is a file, a line here and one in transition.cpp.
void draw_crossfade(const TransitionFrame& frame);
void draw_fade_through_black(const TransitionFrame& frame);
void draw_fade_through_white(const TransitionFrame& frame);
void draw_cube(const TransitionFrame& frame);

struct TransitionEffect {
  std::string_view name;
  void (*draw)(const TransitionFrame&) = nullptr;
};

[[nodiscard]] std::span<const TransitionEffect> transition_effects();
// Null if there is none of that name.
[[nodiscard]] const TransitionEffect* find_transition(std::string_view name);

// For effects: lays a picture over the whole target.
void lay_picture(sf::RenderTarget& target, const sf::Texture& picture, float opacity = 1);

}  // namespace tutti
