#pragma once

#include <imgui.h>
#include <imgui_stdlib.h>

#include "client/ui/page.hpp"

// The game's colours and type, for ImGui.
namespace tutti::studio {

inline constexpr Color kField = rgb(0x24244a);
inline constexpr Color kRim = rgb(0x2e2e52);
inline constexpr Color kWell = rgb(0x101022);
inline constexpr Color kViolet = rgb(0xa78bfa);

void set_look(float scale);
[[nodiscard]] ImFont* bold_font();

// Sizes are in heights of a line of text.
inline float em(float count = 1) { return std::round(ImGui::GetFontSize() * count); }

inline ImVec2 im(Vec2 v) { return {v.x, v.y}; }
inline ImVec4 im(Color color) { return {color.r, color.g, color.b, color.a}; }
inline Vec2 vec(ImVec2 v) { return {v.x, v.y}; }
inline ImU32 ink(Color color, float opacity = 1) {
  return ImGui::GetColorU32(im(faded(color, opacity)));
}

}  // namespace tutti::studio
