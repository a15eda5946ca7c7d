#pragma once

#include <SFML/Window/Keyboard.hpp>
#include <imgui.h>

// What differs between versions of Dear ImGui. Only this header's source knows of each.
namespace tutti::studio {

// Call it once, after making ImGui's context.
void set_up_keys();
void set_key(sf::Keyboard::Key key, bool is_down);
void set_modifiers(bool ctrl, bool shift, bool alt);
[[nodiscard]] bool is_key_pressed(sf::Keyboard::Key key, bool repeats = false);

// Some of the draw lists, to be rendered by themselves.
[[nodiscard]] ImDrawData part_of(const ImDrawData& all, int first, int count);

// Begins a child window that has no border, but the padding of one that has.
void begin_padded_child(const char* name, ImVec2 size, ImGuiWindowFlags flags = 0);

}  // namespace tutti::studio
