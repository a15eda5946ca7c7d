#include "client/studio/model/starters.hpp"
#include "client/studio/panels/panels.hpp"
#include "shared/core/text.hpp"
#include "shared/math/trig.hpp"
#include "shared/timeline/exact.hpp"

namespace tutti::studio {
namespace {

void draw_likeness(const Object& object, Vec2 center) {
  const auto* shape = std::get_if<CatalogueShape>(&object.shape);
  if (object.text) return draw_words("Aa", Rect::around(center, {em(2), em()}), kInk, 0.5F);
  if (shape == nullptr || !object.prefab.empty())
    return outline_box(Rect::around(center, {em(0.8F), em(0.8F)}),
                       object.prefab.empty() ? kQuietInk : kViolet, 2, 1.5F);
  const Vec2 sides = std::get<Vec2>(object.size.front().value);
  const Vec2 fitted = sides * (em(sides.x < 1 ? 0.5F : 0.9F) / max_of(sides.x, sides.y));
  const Vec2 size{max_of(fitted.x, 3), -max_of(fitted.y, 3)};
  const Vec2 turn = heading(object.rotation.empty() ? 0.0F : -0.7F);
  const Mesh mesh = catalogue_mesh(*shape);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto at = [&](std::uint16_t vertex) {
    return im(center + rotate(turn, mesh.vertices[vertex] * size));
  };
  for (const auto& [a, b, c] : mesh.triangles)
    list.AddTriangleFilled(at(a), at(c), at(b), ink(kAlarm));
}

bool tool_button(const std::string& name, std::string_view purpose, const Object& likeness) {
  const Rect box{room_left().corner, {room_left().size.x, em(1.45F)}};
  const bool is_pressed = ImGui::InvisibleButton("add", im(box.size));
  tooltip(purpose);
  fill_box(box, ImGui::IsItemHovered() ? mix(kRim, kQuietInk, 0.2F) : kField, em(0.28F));
  draw_likeness(likeness, {box.corner.x + em(0.8F), box.center().y});
  draw_words(name, {box.corner + Vec2{em(1.6F), 0}, box.size - Vec2{em(1.7F), 0}}, kInk);
  return is_pressed;
}

// For the latest button. Gives whether its one command was chosen.
bool is_removed_by_menu(const char* command) {
  if (!ImGui::BeginPopupContextItem("menu")) return false;
  const bool is_chosen = ImGui::MenuItem(command);
  ImGui::EndPopup();
  return is_chosen;
}

void add_and_show(Workbench& bench, const std::function<void()>& add) {
  bench.stop();
  add();
  bench.wants_focus_shown = true;
  bench.wanted_tab = SideTab::inspector;
}

void run_starters(Workbench& bench) {
  Editor& editor = bench.editor;
  for (const Starter& starter : starters_for(editor.stage(), editor.playhead,
                                             editor.tempo().frames_per_quarter(editor.playhead))) {
    const IdScope scope{starter.name};
    if (tool_button(std::string{starter.name}, starter.purpose, starter.object))
      add_and_show(bench, [&] { editor.add(starter.object); });
  }
}

void run_library(Workbench& bench) {
  std::optional<LibraryEntry> removed;
  for (const LibraryEntry& entry : bench.library.entries()) {
    const IdScope scope{entry.name + entry.file.string()};
    const bool is_own = !entry.file.empty();
    const std::string title = is_own ? entry.name : title_of(entry.name);
    if (tool_button(title, title + ": " + entry.purpose, {.prefab = "any"})) {
      const Result<LoadedLevel> clipping = Library::load(entry);
      if (bench.succeeds(clipping ? Status{Ok{}} : clipping.error()))
        add_and_show(bench, [&] { bench.project->add_clipping(*clipping); });
    }
    if (is_own && is_removed_by_menu("Remove from the library")) removed = entry;
  }
  if (removed) bench.succeeds(bench.library.remove(*removed));
}

void run_prefabs(Workbench& bench) {
  Editor& editor = bench.editor;
  const std::shared_ptr<const Level> stage = editor.draft().stage;
  if (!stage->prefabs.empty()) section("This level's");
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(stage->prefabs.size()));
  while (clipper.Step()) {
    auto prefab = std::next(stage->prefabs.begin(), clipper.DisplayStart);
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row, ++prefab) {
      const std::string& name = prefab->first;
      const IdScope scope{"prefab " + name};
      if (tool_button(printable(name, 80), "Places a copy of " + printable(name, 80),
                      {.prefab = name}))
        add_and_show(bench, [&] { editor.place_prefab(name); });
      if (!is_removed_by_menu("Delete this prefab")) continue;
      editor.try_change("delete prefab",
                        [&](Edit& edit) { return delete_prefab(edit, editor.outline(), name); });
    }
  }
}

// Gives whether it was clicked.
bool page_title(const char* words, bool is_shown, std::string_view help) {
  ImGui::PushFont(bold_font());
  const Rect box{room_left().corner, {ImGui::CalcTextSize(words).x, em()}};
  const bool is_clicked = ImGui::InvisibleButton(words, im(box.size));
  draw_words(words, box, is_shown ? kAccent : ImGui::IsItemHovered() ? kInk : kQuietInk);
  ImGui::PopFont();
  tooltip(help);
  return is_clicked;
}

}  // namespace

void run_toolbox(Workbench& bench) {
  ImGui::Spacing();
  if (page_title("Add", !bench.shows_library, "It starts at the playhead"))
    bench.shows_library = false;
  ImGui::SameLine(0, em(0.7F));
  if (page_title("Library", bench.shows_library, "Whole patterns, and this level's prefabs")) {
    bench.shows_library = true;
    bench.library.refresh();
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.15F)});
  if (bench.shows_library) {
    run_library(bench);
    run_prefabs(bench);
  } else {
    run_starters(bench);
  }
  ImGui::PopStyleVar();
}

}  // namespace tutti::studio
