#include "client/studio/panels/window_layout.hpp"

#include <fmt/format.h>

#include "client/studio/gui/imgui_versions.hpp"
#include "client/studio/panels/actions.hpp"
#include "client/studio/panels/panels.hpp"

namespace tutti::studio {
namespace {

constexpr ImGuiWindowFlags kUnscrolled =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

enum class Panel : std::uint8_t { scrolling, fixed, edge_to_edge };

void in_panel(const char* name, const Rect& box, Panel kind, const auto& run) {
  ImGui::SetCursorScreenPos(im(box.corner));
  ImGui::PushStyleColor(ImGuiCol_ChildBg, im(kDialog));
  const ImVec2 size{max_of(box.size.x, 1), max_of(box.size.y, 1)};
  if (kind == Panel::edge_to_edge) {
    ImGui::BeginChild(name, size, false, kUnscrolled | ImGuiWindowFlags_NoBackground);
  } else {
    begin_padded_child(name, size, kind == Panel::fixed ? kUnscrolled : 0);
  }
  ImGui::PopStyleColor();
  run();
  ImGui::EndChild();
}

}  // namespace

void WindowLayout::run_side() {
  if (!ImGui::BeginTabBar("tabs")) return;
  const std::optional<SideTab> wanted = std::exchange(bench.wanted_tab, {});
  const auto tab = [&](SideTab which, const std::string& label, void (*fill)(Workbench&)) {
    if (!ImGui::BeginTabItem(label.c_str(), nullptr,
                             wanted == which ? ImGuiTabItemFlags_SetSelected : 0))
      return;
    ImGui::BeginChild("page");
    fill(bench);
    ImGui::EndChild();
    ImGui::EndTabItem();
  };
  const std::size_t checks = count_of_checks(bench);
  tab(SideTab::inspector, "Inspector", run_inspector);
  tab(SideTab::level, "Level", run_level_form);
  tab(SideTab::timing, "Timing", run_timing_form);
  tab(SideTab::checks, checks == 0 ? "Checks###checks" : fmt::format("Checks: {}###checks", checks),
      run_checks);
  ImGui::EndTabBar();
}

void WindowLayout::run_panels(const Rect& room) {
  const float gap = em(0.35F);
  const Vec2 end = far_corner(room);
  const float side = end.x - min_of(em(side_ems_), std::round(room.size.x / 2));
  const float toolbox = room.corner.x + em(toolbox_ems_);
  const float timeline = std::round(end.y - room.size.y * timeline_share_);
  const auto between = [](float left, float top, float right, float bottom) {
    return Rect{{left, top}, {right - left, bottom - top}};
  };
  const float top = room.corner.y;
  const float left = room.corner.x;
  side_ems_ = clamp_to(side_ems_ - splitter("side", between(side - gap, top, side, end.y)).x / em(),
                       15, 40);
  toolbox_ems_ = clamp_to(
      toolbox_ems_ +
          splitter("toolbox", between(toolbox, top, toolbox + gap, timeline - gap)).x / em(),
      5, 16);
  timeline_share_ = clamp_to(
      timeline_share_ -
          splitter("timeline", between(left, timeline - gap, side - gap, timeline)).y / room.size.y,
      0.2F, 0.8F);

  // While a person plays, the mouse steers.
  ImGui::BeginDisabled(bench.is_steered());
  in_panel("tools", between(left, top, toolbox, timeline - gap), Panel::scrolling,
           [&] { run_toolbox(bench); });
  in_panel("forms", between(side, top, end.x, end.y), Panel::fixed, [&] { run_side(); });
  ImGui::EndDisabled();
  in_panel("time", between(left, timeline, side - gap, end.y), Panel::fixed, [&] {
    run_transport(bench);
    timeline_.run(bench);
  });
  eases_.run(bench);
  in_panel("picture", between(toolbox + gap, top, side - gap, timeline - gap), Panel::edge_to_edge,
           [&] { viewport.run(bench); });
}

void WindowLayout::run_windows() {
  Document& document = bench.editor.document;
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) document.end_step();
  // Escape gives a field its old value back, which must not go to the other selected objects.
  const bool cancels_typing = ImGui::GetIO().WantTextInput && is_key_pressed(sf::Keyboard::Escape);
  run_shortcuts(bench);

  const Vec2 screen = vec(ImGui::GetIO().DisplaySize);
  ImGui::SetNextWindowPos({});
  ImGui::SetNextWindowSize(im(screen));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.4F), em(0.4F)});
  const float bar = ImGui::GetFrameHeight();
  ImGui::Begin("layout", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_MenuBar | kUnscrolled);
  run_menu_bar(bench);
  ImGui::PopStyleVar();
  run_panels(rect_between({em(0.35F), bar}, screen - Vec2{em(0.35F), em(0.35F)}));
  dialogs_.run(bench);
  ImGui::End();
  run_help(bench);

  bench.wants_views_reset = false;
  if (cancels_typing) bench.editor.take_back_gesture();
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) document.end_step();
}

void WindowLayout::run(Gui& gui, Canvas& canvas, const RenderOptions& options,
                       float elapsed_seconds) {
  canvas.clear(kNight);
  gui.begin_frame(canvas, elapsed_seconds);
  run_windows();
  viewport.draw(bench, canvas, options, elapsed_seconds);
  gui.end_frame(canvas);
}

}  // namespace tutti::studio
