#include <fmt/format.h>

#include "client/studio/gui/number_fields.hpp"
#include "client/studio/gui/text_input.hpp"
#include "client/studio/panels/actions.hpp"
#include "client/studio/panels/panels.hpp"
#include "shared/level/limits.hpp"

namespace tutti::studio {
namespace {

struct ActionButton {
  const char* label;
  std::string_view action;
  std::string_view help;
};

// They share the row's width.
void run_action_buttons(Workbench& bench, float width,
                        std::initializer_list<ActionButton> buttons) {
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  float spare = width + gap;
  for (const ActionButton& button : buttons) spare -= ImGui::CalcTextSize(button.label).x + gap;
  for (const ActionButton& button : buttons) {
    if (&button != buttons.begin()) ImGui::SameLine(0, gap);
    const float own =
        ImGui::CalcTextSize(button.label).x + spare / static_cast<float>(buttons.size());
    if (words_button(button.label, button.label, own)) run_action(bench, button.action);
    tooltip(button.help);
  }
}

// Gives whether it is to be deleted.
bool axis_rows(const Workbench& bench, RepeatAxis& axis, LevelTime start) {
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  const float half = (room_left().size.x - ImGui::GetFrameHeight() - 2 * gap) / 2;
  const auto cell = [&](bool is_second) {
    if (is_second) ImGui::SameLine(0, gap);
    ImGui::SetNextItemWidth(half);
  };
  cell(false);
  // A count that a drag or typing only passes must not make the axis go once around.
  static RepeatAxis at_first;
  int count = axis.count;
  const bool is_counted = ImGui::DragInt("##count", &count, 0.1F, 1, kMaxObjects, "%d copies",
                                         ImGuiSliderFlags_AlwaysClamp);
  if (ImGui::IsItemActivated()) at_first = axis;
  if (is_counted) {
    std::tie(axis.count, axis.rotation) = std::tie(at_first.count, at_first.rotation);
    set_count(axis, count);
  }
  tooltip("Drag, or click and type. Copies that go once around go on doing so.");
  cell(true);
  time_fields(bench).length_input("##every", axis.every, start, "every ");
  ImGui::SameLine(0, gap);
  const bool is_deleted =
      icon_button("delete", Icon::cross, "Delete this repeat", kQuietInk, false);
  cell(false);
  number_input("##turn", axis.rotation, {0, 0, 0.25F, 180 / kPi, "turn %.2f°"});
  tooltip("From one copy to the next, counter-clockwise");
  cell(true);
  if (float factor = axis.scale.x;
      number_input("##scale", factor, {0, 0, 0.002F, 1, "scale ×%.3f"}))
    axis.scale = axis.scale.x == axis.scale.y ? Vec2{factor, factor} : Vec2{factor, axis.scale.y};
  tooltip("From one copy to the next");
  cell(false);
  number_input("##x", axis.position.x, {.format = "step x %.2f"});
  cell(true);
  number_input("##y", axis.position.y, {.format = "step y %.2f"});
  ImGui::Spacing();
  return is_deleted;
}

void run_axes(Workbench& bench, Subject subject) {
  Editor& editor = bench.editor;
  Object object = editor.draft().object(subject);
  std::optional<std::size_t> deleted;
  for (std::size_t i = 0; i < object.repeat.size(); ++i) {
    const IdScope scope{object.repeat.size() - i};
    if (axis_rows(bench, object.repeat[i], editor.start_of(subject))) deleted = i;
  }
  if (deleted) object.repeat.erase(object.repeat.begin() + static_cast<std::ptrdiff_t>(*deleted));
  if (object.repeat != editor.draft().object(subject).repeat) editor.set_selected_objects(object);
}

void run_prefab_rows(Workbench& bench, Subject subject) {
  Editor& editor = bench.editor;
  const std::string name = editor.draft().object(subject).prefab;
  field("Prefab", "Its name, which all its placements share");
  if (std::string typed = name; text_input("##prefab", typed) && !typed.empty()) {
    editor.try_change("rename prefab", [&](Edit& edit) {
      return rename_prefab(edit, editor.outline(), name, typed);
    });
  }
  run_action_buttons(
      bench, room_left().size.x,
      {{"Edit in place", "Edit in place", "Change its objects, and so every copy (I)"},
       {"Unpack", "Unpack", "Turn this placement into ordinary objects (Ctrl+Shift+G)"},
       {"To the library", "Keep in the library", "Keep it for other levels (Ctrl+L)"}});
}

}  // namespace

void run_pattern_form(Workbench& bench, Subject subject) {
  const IdScope scope{"pattern"};
  const Editor& editor = bench.editor;
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("Repeat");
  ImGui::SameLine();
  run_action_buttons(bench, room_left().size.x,
                     {{"In time", "Repeat in time", "Again on each beat (R)"},
                      {"In a circle", "Repeat in a circle", "Turned about the middle (Shift+R)"},
                      {"In a line", "Repeat in a line", "Side by side (Ctrl+R)"}});
  if (editor.selection.focus != subject || editor.draft().object(subject).prefab.empty()) return;
  run_axes(bench, subject);
  run_prefab_rows(bench, subject);
  ImGui::Separator();
}

}  // namespace tutti::studio
