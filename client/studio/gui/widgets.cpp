#include "client/studio/gui/widgets.hpp"

#include "client/studio/gui/any_script.hpp"
#include "client/studio/gui/text_input.hpp"
#include "shared/level/limits.hpp"

namespace tutti::studio {
namespace {

constexpr float kTooltipDelay = 0.35F;
constexpr float kLabelColumn = 7.4F;

ImDrawList& drawing() { return *ImGui::GetWindowDrawList(); }

std::string hidden(std::string_view label) { return "##" + std::string{label}; }

}  // namespace

bool contains(const Rect& box, Vec2 point) {
  const Vec2 offset = point - box.corner;
  return offset.x >= 0 && offset.y >= 0 && offset.x < box.size.x && offset.y < box.size.y;
}

Rect rect_between(Vec2 a, Vec2 b) {
  return {{min_of(a.x, b.x), min_of(a.y, b.y)}, {std::abs(a.x - b.x), std::abs(a.y - b.y)}};
}

Rect room_left() {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  return {vec(ImGui::GetCursorScreenPos()), {max_of(room.x, 1), max_of(room.y, 1)}};
}

void fill_box(const Rect& box, Color color, float rounding) {
  drawing().AddRectFilled(im(box.corner), im(far_corner(box)), ink(color), rounding);
}

void outline_box(const Rect& box, Color color, float rounding, float thickness) {
  drawing().AddRect(im(box.corner), im(far_corner(box)), ink(color), rounding, 0, thickness);
}

void draw_line(Vec2 from, Vec2 to, Color color, float thickness) {
  drawing().AddLine(im(from), im(to), ink(color), thickness);
}

void draw_path(std::span<const ImVec2> points, Color color, float thickness) {
  drawing().AddPolyline(points.data(), static_cast<int>(points.size()), ink(color), 0, thickness);
}

void draw_disc(Vec2 center, float radius, Color color) {
  drawing().AddCircleFilled(im(center), radius, ink(color));
}

void draw_diamond(Vec2 center, float reach, Color color, bool is_filled) {
  const auto [x, y] = center;
  const std::array<ImVec2, 4> tips{
      {{x, y - reach}, {x + reach, y}, {x, y + reach}, {x - reach, y}}};
  if (is_filled) return drawing().AddConvexPolyFilled(tips.data(), 4, ink(color));
  drawing().AddPolyline(tips.data(), 4, ink(color), ImDrawFlags_Closed, 1.3F);
}

void draw_words(std::string_view words, const Rect& box, Color color, float align) {
  if (words.empty() || box.size.x <= 0) return;
  if (needs_canvas(words)) {
    const float indent = max_of(box.size.x - width_of(words), 0) * align;
    return AnyScript::present().queue(words, {box.corner + Vec2{indent, 0}, box.size},
                                      box.inset({0, -em()}), color, false);
  }
  const char* begin = &words.front();
  const char* end = begin + words.size();
  const float spare = max_of(box.size.x - ImGui::CalcTextSize(begin, end).x, 0);
  const ImVec4 clip{box.corner.x, box.corner.y - em(), far_corner(box).x, far_corner(box).y + em()};
  drawing().AddText(nullptr, 0, {box.corner.x + spare * align, box.center().y - em() / 2},
                    ink(color), begin, end, 0, &clip);
}

void show_words(std::string_view words, float width) {
  if (!needs_canvas(words)) {
    ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + width : -1);
    ImGui::TextUnformatted(std::string{words}.c_str());
    return ImGui::PopTextWrapPos();
  }
  // Lines break early, between words, so they get a quarter more room.
  const float whole = width_of(words);
  const bool wraps = width > 0 && whole > width;
  const Rect box{vec(ImGui::GetCursorScreenPos()),
                 wraps ? Vec2{width, em() * std::ceil(whole * 1.25F / width)} : Vec2{whole, em()}};
  const auto [r, g, b, a] = ImGui::GetStyleColorVec4(ImGuiCol_Text);
  AnyScript::present().queue(words, box, box.inset({-2, -em()}), {r, g, b, a}, wraps);
  ImGui::Dummy(im(box.size));
}

void draw_icon(Icon icon, Vec2 center, Color color) {
  const float unit = em() * 0.3F;
  const auto at = [&](float x, float y) { return center + Vec2{x, y} * unit; };
  const auto triangle = [&](Vec2 a, Vec2 b, Vec2 c) {
    drawing().AddTriangleFilled(im(a), im(b), im(c), ink(color));
  };
  const auto bar = [&](float left, float right) {
    fill_box(rect_between(at(left, -1), at(right, 1)), color, 1);
  };
  switch (icon) {
    case Icon::play: return triangle(at(-0.8F, -1.1F), at(1.1F, 0), at(-0.8F, 1.1F));
    case Icon::pause: bar(-0.9F, -0.25F); return bar(0.25F, 0.9F);
    case Icon::stop: return bar(-1, 1);
    case Icon::to_start: bar(-1, -0.6F); return triangle(at(1, 1), at(-0.6F, 0), at(1, -1));
    case Icon::record: return draw_disc(center, unit, color);
    case Icon::key: return draw_diamond(center, unit * 1.1F, color);
    case Icon::no_key: return draw_diamond(center, unit, color, false);
    case Icon::dice:
      outline_box(rect_between(at(-1.2F, -1.2F), at(1.2F, 1.2F)), color, unit / 2);
      for (const float pip : {-0.55F, 0.0F, 0.55F}) draw_disc(at(pip, pip), unit / 4, color);
      return;
    case Icon::plus:
      draw_line(at(-1, 0), at(1, 0), color, 1.5F);
      return draw_line(at(0, -1), at(0, 1), color, 1.5F);
    case Icon::cross:
      draw_line(at(-0.8F, -0.8F), at(0.8F, 0.8F), color, 1.5F);
      return draw_line(at(-0.8F, 0.8F), at(0.8F, -0.8F), color, 1.5F);
    case Icon::closed: return triangle(at(-0.4F, -0.75F), at(0.6F, 0), at(-0.4F, 0.75F));
    case Icon::open: return triangle(at(-0.75F, -0.4F), at(0.75F, -0.4F), at(0, 0.6F));
  }
}

void tooltip(std::string_view words) {
  static Vec2 rested_at;
  static double rested_since = 0;
  if (words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
  if (length(pointer() - rested_at) > em() || ImGui::IsAnyMouseDown()) {
    rested_at = pointer();
    rested_since = ImGui::GetTime();
  }
  if (ImGui::GetTime() - rested_since >= kTooltipDelay) show_tooltip(words);
}

void show_tooltip(std::string_view words) {
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.55F), em(0.4F)});
  ImGui::BeginTooltip();
  show_words(words, em(20));
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

bool words_button(const char* id, std::string_view words, float width) {
  const Rect box{room_left().corner, {width, ImGui::GetFrameHeight()}};
  const bool is_pressed = ImGui::Button(hidden(id).c_str(), im(box.size));
  draw_words(words, box.inset({em(0.3F), 0}), kInk, 0.5F);
  return is_pressed;
}

bool words_choice(std::string_view words, bool is_chosen) {
  const IdScope scope{words};
  const Rect box{room_left().corner, {width_of(words), em()}};
  const bool is_pressed = ImGui::Selectable("##choice", is_chosen);
  draw_words(words, box, kInk);
  return is_pressed;
}

bool begin_words_combo(const char* id, std::string_view shown) {
  const Rect frame{room_left().corner, {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()}};
  // The words must be drawn into this window, before the list becomes the present one.
  fill_box(frame, kField, ImGui::GetStyle().FrameRounding);
  const Vec2 padding{ImGui::GetStyle().FramePadding.x, 0};
  draw_words(shown, {frame.corner + padding, frame.size - padding - Vec2{frame.size.y, 0}}, kInk);
  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0);
  ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, ink(kWhite, 0.08F));
  const bool is_open = ImGui::BeginCombo(id, "", ImGuiComboFlags_HeightLarge);
  ImGui::PopStyleColor(2);
  return is_open;
}

bool icon_button(const char* id, Icon icon, std::string_view help, Color color, bool has_plate) {
  const Rect box{vec(ImGui::GetCursorScreenPos()),
                 {ImGui::GetFrameHeight(), ImGui::GetFrameHeight()}};
  ImGui::PushStyleColor(ImGuiCol_Button, ink(kRim, has_plate ? 1 : 0));
  const bool is_pressed = ImGui::Button(hidden(id).c_str(), im(box.size));
  ImGui::PopStyleColor();
  draw_icon(icon, box.center(), color);
  tooltip(help);
  return is_pressed;
}

bool primary_button(const char* label, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, im(kAccent));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, im(mix(kAccent, kWhite, 0.4F)));
  ImGui::PushStyleColor(ImGuiCol_ButtonActive, im(kWhite));
  ImGui::PushStyleColor(ImGuiCol_Text, im(kNight));
  ImGui::PushFont(bold_font());
  const bool is_pressed = ImGui::Button(label, {width, 0});
  ImGui::PopFont();
  ImGui::PopStyleColor(4);
  return is_pressed;
}

bool toggle_button(const char* label, bool& is_on, std::string_view help) {
  ImGui::PushStyleColor(ImGuiCol_Text, im(is_on ? kAccent : kQuietInk));
  const bool is_pressed = ImGui::Button(label);
  ImGui::PopStyleColor();
  if (is_on)
    outline_box(rect_between(vec(ImGui::GetItemRectMin()), vec(ImGui::GetItemRectMax())),
                faded(kAccent, 0.7F), em(0.28F));
  tooltip(help);
  is_on = is_on != is_pressed;
  return is_pressed;
}

void section(std::string_view words) {
  ImGui::Spacing();
  ImGui::PushFont(bold_font());
  ImGui::PushStyleColor(ImGuiCol_Text, im(kAccent));
  show_words(words);
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void paragraph(std::string_view words, Color color) {
  ImGui::PushStyleColor(ImGuiCol_Text, im(color));
  show_words(words, room_left().size.x);
  ImGui::PopStyleColor();
}

std::string title_of(std::string_view name) {
  if (name == "uv") return "UV";
  std::string title = capitalised(name);
  std::ranges::replace(title, '_', ' ');
  return title;
}

void field(std::string_view label, std::string_view help, int buttons) {
  ImGui::AlignTextToFramePadding();
  ImGui::PushStyleColor(ImGuiCol_Text, im(mix(kQuietInk, kInk, 0.4F)));
  show_words(label);
  ImGui::PopStyleColor();
  tooltip(help);
  ImGui::SameLine(em(kLabelColumn));
  const float button = ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x;
  ImGui::SetNextItemWidth(-1 - button * static_cast<float>(buttons));
}

bool text_field(std::string_view label, std::string& text, std::string_view help) {
  field(label, help);
  return text_input(hidden(label).c_str(), text);
}

bool check_field(std::string_view label, bool& is_on, std::string_view help) {
  field(label, help);
  return ImGui::Checkbox(hidden(label).c_str(), &is_on);
}

bool whole_field(std::string_view label, int& number, int min, int max, std::string_view help) {
  field(label, help);
  return ImGui::DragInt(hidden(label).c_str(), &number, 0.1F, min, max, "%d",
                        ImGuiSliderFlags_AlwaysClamp);
}

bool choice_input(const char* id, std::size_t& chosen, std::span<const std::string_view> names) {
  if (!ImGui::BeginCombo(id, title_of(names[chosen]).c_str(), ImGuiComboFlags_HeightLarge))
    return false;
  const std::size_t before = chosen;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (ImGui::Selectable(title_of(names[i]).c_str(), i == before)) chosen = i;
  }
  ImGui::EndCombo();
  return chosen != before;
}

void claim_area(const char* id, const Rect& box) {
  ImGui::SetCursorScreenPos(im(box.corner));
  ImGui::InvisibleButton(id, {max_of(box.size.x, 1), max_of(box.size.y, 1)},
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
}

bool is_area_hovered() { return ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup); }

bool is_area_clicked(ImGuiMouseButton button) {
  return is_area_hovered() && ImGui::IsMouseClicked(button);
}

Vec2 splitter(const char* id, const Rect& box) {
  claim_area(id, box);
  if (ImGui::IsItemHovered() || ImGui::IsItemActive())
    fill_box(box.inset({1, 1}), faded(kAccent, 0.6F), 2);
  return ImGui::IsItemActive() ? vec(ImGui::GetIO().MouseDelta) : Vec2{};
}

}  // namespace tutti::studio
