#pragma once

#include <span>

#include "client/studio/gui/look.hpp"

namespace tutti::studio {

inline Vec2 far_corner(const Rect& box) { return box.corner + box.size; }
inline Vec2 pointer() { return vec(ImGui::GetMousePos()); }
[[nodiscard]] bool contains(const Rect& box, Vec2 point);
[[nodiscard]] Rect rect_between(Vec2 a, Vec2 b);
// What is left of the present window.
[[nodiscard]] Rect room_left();

// These draw into the present window.
void fill_box(const Rect& box, Color color, float rounding = 0);
void outline_box(const Rect& box, Color color, float rounding = 0, float thickness = 1);
void draw_line(Vec2 from, Vec2 to, Color color, float thickness = 1);
void draw_path(std::span<const ImVec2> points, Color color, float thickness = 1);
void draw_disc(Vec2 center, float radius, Color color);
void draw_diamond(Vec2 center, float reach, Color color, bool is_filled = true);
// On one line, cut to the box and centred in its height. `align` is 0 for left and 1 for right.
void draw_words(std::string_view words, const Rect& box, Color color, float align = 0);

// In the present colour of text. Words that are wider than `width` wrap; with 0 they never do.
void show_words(std::string_view words, float width = 0);

enum class Icon : std::uint8_t {
  play,
  pause,
  stop,
  to_start,
  record,
  key,
  no_key,
  dice,
  plus,
  cross,
  closed,
  open
};
void draw_icon(Icon icon, Vec2 center, Color color);

// For the latest item, once the pointer has rested on it.
void tooltip(std::string_view words);
void show_tooltip(std::string_view words);
// Unlike ImGui's own, these three show any script, and take "##" for text.
bool words_button(const char* id, std::string_view words, float width);
bool words_choice(std::string_view words, bool is_chosen = false);
bool begin_words_combo(const char* id, std::string_view shown);
bool icon_button(const char* id, Icon icon, std::string_view help, Color color = kInk,
                 bool has_plate = true);
bool primary_button(const char* label, float width = 0);
bool toggle_button(const char* label, bool& is_on, std::string_view help);
void section(std::string_view words);
void paragraph(std::string_view words, Color color = kQuietInk);
// "anchor_min" gives "Anchor min".
[[nodiscard]] std::string title_of(std::string_view name);

// Starts a row of a form with its label. The next item fills the rest, less `buttons` square ones.
void field(std::string_view label, std::string_view help = {}, int buttons = 0);
bool text_field(std::string_view label, std::string& text, std::string_view help = {});
bool check_field(std::string_view label, bool& is_on, std::string_view help = {});
bool whole_field(std::string_view label, int& number, int min, int max, std::string_view help = {});
// `names` are as in the file, and shown as titles.
bool choice_input(const char* id, std::size_t& chosen, std::span<const std::string_view> names);

// Unlike ||, it has every row drawn, and in order.
inline bool any_changed(std::initializer_list<bool> rows) {
  return std::ranges::count(rows, true) > 0;
}

template <class Enum>
bool choice_field(std::string_view label, Enum& value, std::span<const std::string_view> names,
                  std::string_view help = {}) {
  field(label, help);
  auto chosen = static_cast<std::size_t>(value);
  if (!choice_input(("##" + std::string{label}).c_str(), chosen, names)) return false;
  value = static_cast<Enum>(chosen);
  return true;
}

// Gives ImGui's items a name of their own for as long as it exists.
class IdScope {
 public:
  explicit IdScope(std::string_view name) { ImGui::PushID(std::string{name}.c_str()); }
  explicit IdScope(std::size_t number) { ImGui::PushID(static_cast<int>(number)); }
  IdScope(const IdScope&) = delete;
  IdScope& operator=(const IdScope&) = delete;
  ~IdScope() { ImGui::PopID(); }
};

// An invisible item for any mouse button, after which ImGui::IsItemHovered and the like apply.
void claim_area(const char* id, const Rect& box);
// For that item. A click that closes a pop-up counts too, so that it is not swallowed.
[[nodiscard]] bool is_area_hovered();
[[nodiscard]] bool is_area_clicked(ImGuiMouseButton button = ImGuiMouseButton_Left);
// Gives how far it was dragged in this frame.
Vec2 splitter(const char* id, const Rect& box);

}  // namespace tutti::studio
