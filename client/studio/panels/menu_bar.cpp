#include "client/studio/panels/actions.hpp"
#include "client/studio/panels/panels.hpp"

namespace tutti::studio {
namespace {

void draw_status(const Workbench& bench, const Rect& box) {
  const Project& project = *bench.project;
  if (bench.message_seconds > 0)
    return draw_words(bench.message, box, bench.is_message_trouble ? kAlarm : kGood, 0.5F);
  if (!project.file_faults().errors.empty())
    return draw_words("The file on disk is broken, so this is its last good version. See Checks.",
                      box, kAlarm, 0.5F);
  const char* state = project.has_unsaved_work() ? "  ·  unsaved"
                      : project.file()           ? ""
                                                 : "  ·  saves as a new level";
  draw_words(project.title() + state, box, project.has_unsaved_work() ? kInk : kQuietInk, 0.5F);
}

}  // namespace

void run_menu_bar(Workbench& bench) {
  if (!ImGui::BeginMenuBar()) return;
  ImGui::PushFont(bold_font());
  ImGui::TextColored(im(kAccent), " Tutti Studio ");
  ImGui::PopFont();
  for (const ActionMenu& menu : action_menus()) {
    if (!ImGui::BeginMenu(menu.name)) continue;
    run_menu_items(bench, menu.name);
    ImGui::EndMenu();
  }
  const float right = ImGui::GetWindowWidth() - em(11.6F);
  const float left = ImGui::GetCursorPosX();
  draw_status(bench, {{left, 0}, {right - left - em(), ImGui::GetFrameHeight()}});

  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.4F), em(0.15F)});
  const auto place = [top = em(0.25F)](float x) { ImGui::SetCursorScreenPos({x, top}); };
  place(right);
  if (ImGui::Button("Help", {em(3.2F), 0})) bench.shows_help = !bench.shows_help;
  place(right + em(3.5F));
  if (ImGui::Button("Save", {em(3.2F), 0})) bench.save();
  place(right + em(7));
  if (primary_button("Host", em(4.2F))) bench.departure = Departure::host;
  tooltip("Start a game with this level, for friends to join");
  ImGui::PopStyleVar();
  ImGui::EndMenuBar();
}

}  // namespace tutti::studio
