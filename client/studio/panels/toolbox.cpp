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

void offer(Workbench& bench, const std::string& name, std::string_view purpose,
           const Object& object) {
  const IdScope scope{name + object.prefab};
  const Rect box{room_left().corner, {room_left().size.x, em(1.45F)}};
  if (ImGui::InvisibleButton("add", im(box.size))) {
    bench.stop();
    bench.editor.add(object);
    bench.wants_focus_shown = true;
    bench.wanted_tab = SideTab::inspector;
  }
  tooltip(purpose);
  fill_box(box, ImGui::IsItemHovered() ? mix(kRim, kQuietInk, 0.2F) : kField, em(0.28F));
  draw_likeness(object, {box.corner.x + em(0.9F), box.center().y});
  draw_words(name, {box.corner + Vec2{em(1.8F), 0}, box.size - Vec2{em(2), 0}}, kInk);
}

}  // namespace

void run_toolbox(Workbench& bench) {
  const Editor& editor = bench.editor;
  section("Add");
  tooltip("It starts at the playhead");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.2F)});
  for (const Starter& starter :
       starters_for(editor.stage(), editor.playhead, editor.frames_per_beat()))
    offer(bench, std::string{starter.name}, starter.purpose, starter.object);
  const std::shared_ptr<const Level> stage = editor.draft().stage;
  if (!stage->prefabs.empty()) section("Prefabs");
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(stage->prefabs.size()));
  while (clipper.Step()) {
    auto prefab = std::next(stage->prefabs.begin(), clipper.DisplayStart);
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row, ++prefab) {
      const std::string name = printable(prefab->first, 80);
      offer(bench, name, "Places a copy of " + name,
            {.id = prefab->first, .prefab = prefab->first});
    }
  }
  ImGui::PopStyleVar();
}

}  // namespace tutti::studio
