#include "client/studio/panels/actions.hpp"
#include "client/studio/panels/panels.hpp"

namespace tutti::studio {
namespace {

void help_row(const char* what, const char* how, float column) {
  const float left = ImGui::GetCursorPosX();
  ImGui::TextUnformatted(what);
  ImGui::SameLine();
  ImGui::SetCursorPosX(left + em(column));
  ImGui::TextDisabled("%s", how);
}

void list_shortcuts(const ActionMenu& menu) {
  section(menu.name);
  for (const Action& action : menu.actions) help_row(action.name, action.shortcut.label, 8.2F);
}

void list_gestures() {
  const auto row = [](const char* what, const char* how) { help_row(what, how, 8); };
  section("In the picture");
  row("Move, size, turn", "Drag it, a corner, or the knob");
  row("In coarse steps", "Ctrl while dragging");
  row("Move its whole path", "Shift while dragging");
  row("Pick inside a prefab", "Double-click");
  row("Select in a box", "Drag from nothing, or with Shift");
  row("Zoom; pan", "Wheel; right or middle drag");
  section("In the timeline");
  row("Scrub", "Drag along the waveform");
  row("Loop", "Shift+drag along the waveform");
  row("Zoom; pan", "Ctrl+wheel; Shift+wheel");
  row("Show an object's keys", "Its arrow, or double-click");
  row("Add a key", "Double-click in its row");
  row("Choose a key's ease", "Double-click the key");
  row("Select several", "Ctrl+click, or drag a box");
  row("Select a range", "Shift+click");
  row("Stretch with its keys", "Drag a span's end");
  row("Trim, leaving the keys", "Shift while dragging an end");
  row("Give it a parent", "Drag its name onto another");
  section("In a number's field");
  row("Change it", "Drag, or click and type");
}

}  // namespace

void run_help(Workbench& bench) {
  if (!bench.shows_help) return;
  ImGui::SetNextWindowPos(im(vec(ImGui::GetIO().DisplaySize) * 0.5F), ImGuiCond_Appearing,
                          {0.5F, 0.5F});
  ImGui::SetNextWindowSize({em(50), 0});
  ImGui::Begin("Help", &bench.shows_help, ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoResize);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.4F), em(0.05F)});
  if (ImGui::BeginTable("columns", 3)) {
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, em(14));
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, em(14));
    for (const std::string_view menu : {"File", "Edit", "Pattern", "Play", "View"}) {
      if (menu == "File" || menu == "Play") ImGui::TableNextColumn();
      list_shortcuts(*std::ranges::find(action_menus(), menu, &ActionMenu::name));
    }
    ImGui::TableNextColumn();
    list_gestures();
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
  ImGui::End();
}

}  // namespace tutti::studio
