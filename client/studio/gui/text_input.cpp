#include "client/studio/gui/text_input.hpp"

#include "client/studio/gui/any_script.hpp"
#include "client/studio/gui/widgets.hpp"
#include "shared/core/text.hpp"

namespace tutti::studio {
namespace {

// What a field holds, as the canvas lays it out. Places are bytes of ImGui's text.
struct FieldLayout {
  std::string text;
  Rect box;
  std::optional<std::size_t> caret;  // While it is being typed in.
  std::size_t selection_from = 0;
  std::size_t selection_until = 0;

  [[nodiscard]] std::size_t start_of_line(std::size_t place) const {
    return place == 0 ? 0 : text.rfind('\n', place - 1) + 1;
  }
  [[nodiscard]] std::size_t end_of_line(std::size_t place) const {
    return std::min(text.find('\n', place), text.size());
  }
  [[nodiscard]] std::string shown(std::size_t from, std::size_t until) const {
    return AnyScript::present().without_stand_ins(
        std::string_view{text}.substr(from, until - from));
  }

  // From the top left of all the text.
  [[nodiscard]] Vec2 point_of(std::size_t place) const {
    const AnyScript& script = AnyScript::present();
    const std::size_t start = start_of_line(place);
    const std::string line = shown(start, end_of_line(place));
    const float before = script.width_of(shown(start, place));
    const auto row = std::ranges::count(std::string_view{text}.substr(0, start), '\n');
    return {
        reading_of(line) == TextDirection::right_to_left ? script.width_of(line) - before : before,
        static_cast<float>(row) * em()};
  }

  // It scrolls as far as keeps the caret in view.
  [[nodiscard]] Vec2 origin() const {
    const Vec2 beyond = caret ? point_of(*caret) + Vec2{2, em()} - box.size : Vec2{};
    return box.corner - Vec2{max_of(beyond.x, 0), max_of(beyond.y, 0)};
  }

  [[nodiscard]] std::size_t place_nearest(Vec2 point) const {
    constexpr std::size_t kMostTried = 200;
    const Vec2 wanted = point - origin();
    std::size_t place = 0;
    for (int line = 1;
         static_cast<float>(line) * em() < wanted.y && end_of_line(place) < text.size(); ++line)
      place = end_of_line(place) + 1;
    std::vector<std::size_t> places{place};
    for (const std::string_view character :
         graphemes(std::string_view{text}.substr(place, end_of_line(place) - place))) {
      if (places.size() < kMostTried) places.push_back(places.back() + character.size());
    }
    return std::ranges::min(
        places, {}, [&](std::size_t each) { return std::abs(point_of(each).x - wanted.x); });
  }

  void draw() const {
    const Vec2 corner = origin();
    const Rect clip = box.inset({-2, -2});
    ImGui::PushClipRect(im(clip.corner), im(far_corner(clip)), true);
    for (std::size_t start = 0, line = 0; start <= text.size(); ++line) {
      const float top = corner.y + static_cast<float>(line) * em();
      if (top >= far_corner(box).y) break;
      const std::size_t end = end_of_line(start);
      const std::size_t from = std::clamp(selection_from, start, end);
      const std::size_t until = std::clamp(selection_until, start, end);
      if (from != until)
        fill_box(rect_between(corner + point_of(from), corner + point_of(until) + Vec2{0, em()}),
                 faded(kAccent, 0.35F));
      AnyScript::present().queue(shown(start, end), {{corner.x, top}, {box.size.x, em()}}, clip,
                                 kInk, false);
      start = end + 1;
    }
    if (caret) fill_box({corner + point_of(*caret), {1, em()}}, kInk);
    ImGui::PopClipRect();
  }
};

int follow_caret(ImGuiInputTextCallbackData* data) {
  static int earlier_caret = 0;  // ImGui has already moved it for a click, by its own widths.
  FieldLayout& layout = *static_cast<FieldLayout*>(data->UserData);
  layout.text.assign(data->Buf, data->BufTextLen);
  const bool selects_all = data->HasSelection() && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left) && !selects_all &&
      ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] < 2) {
    layout.caret = std::min(earlier_caret, data->BufTextLen);
    const auto place = static_cast<int>(layout.place_nearest(pointer()));
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) data->SelectionStart = place;
    data->CursorPos = data->SelectionEnd = place;
  }
  layout.caret = earlier_caret = data->CursorPos;
  layout.selection_from = data->SelectionStart;
  layout.selection_until = data->SelectionEnd;
  return 0;
}

}  // namespace

bool text_input(const char* id, std::string& text, ImGuiInputTextFlags flags, const char* hint,
                int lines) {
  AnyScript& script = AnyScript::present();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const Rect frame{vec(ImGui::GetCursorScreenPos()),
                   {ImGui::CalcItemWidth(), em(static_cast<float>(lines)) + 2 * padding.y}};
  std::string edited = script.with_stand_ins(text);
  FieldLayout layout{edited, frame.inset(vec(padding))};
  const bool is_ours = needs_canvas(text);
  constexpr std::array kHidden{ImGuiCol_Text, ImGuiCol_TextSelectedBg, ImGuiCol_FrameBg};
  if (is_ours) {
    fill_box(frame, kField, ImGui::GetStyle().FrameRounding);
    for (const ImGuiCol part : kHidden) ImGui::PushStyleColor(part, 0);
    flags |= ImGuiInputTextFlags_CallbackAlways;
  }
  const bool is_changed =
      lines > 1
          ? ImGui::InputTextMultiline(id, &edited, im(frame.size), flags, follow_caret, &layout)
          : ImGui::InputTextWithHint(id, hint, &edited, flags, follow_caret, &layout);
  if (is_ours) {
    ImGui::PopStyleColor(kHidden.size());
    layout.draw();
  }
  if (is_changed) text = script.without_stand_ins(edited);
  return is_changed;
}

}  // namespace tutti::studio
