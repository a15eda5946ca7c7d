#pragma once

#include <SFML/Window/Keyboard.hpp>

// Dear ImGui changed how it takes keys in 1.87. Only this header's source knows of both ways.
namespace tutti::studio {

// Call it once, after making ImGui's context.
void set_up_keys();
void set_key(sf::Keyboard::Key key, bool is_down);
void set_modifiers(bool ctrl, bool shift, bool alt);
[[nodiscard]] bool is_key_pressed(sf::Keyboard::Key key, bool repeats = false);

}  // namespace tutti::studio
