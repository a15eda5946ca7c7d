#include "client/studio/gui/number_fields.hpp"
#include "client/studio/gui/text_input.hpp"
#include "client/studio/model/object_commands.hpp"
#include "client/studio/panels/panels.hpp"
#include "shared/core/text.hpp"
#include "shared/level_json/level_schema.hpp"

namespace tutti::studio {
namespace {

constexpr int kMostParentsListed = 40;

std::string shape_title(const Shape& shape) {
  if (const auto* listed = std::get_if<CatalogueShape>(&shape))
    return title_of(name_of(listed->form));
  const auto* custom = std::get_if<CustomShape>(&shape);
  return custom != nullptr ? printable(custom->name, 80) : "None";
}

bool shape_choice(Shape& shape, const Level& stage) {
  if (!begin_words_combo("##form", shape_title(shape))) return false;
  std::vector<Shape> offers{NoShape{}};
  for (std::size_t i = 0; i < kNamesOf<ShapeForm>.size(); ++i) {
    const auto form = static_cast<ShapeForm>(i);
    offers.emplace_back(
        CatalogueShape{form, static_cast<std::uint8_t>(form == ShapeForm::polygon ? 6 : 0)});
  }
  for (const auto& [name, mesh] : stage.shapes) offers.emplace_back(CustomShape{name});
  const Shape before = shape;
  for (std::size_t i = 0; i < offers.size(); ++i) {
    const IdScope scope{i};
    if (words_choice(shape_title(offers[i]), offers[i] == before)) shape = offers[i];
  }
  ImGui::EndCombo();
  return shape != before;
}

bool shape_field(std::string_view label, Shape& shape, const Level& stage, std::string_view help) {
  const IdScope scope{label};
  field(label, help, 1);
  bool is_changed = shape_choice(shape, stage);
  auto* listed = std::get_if<CatalogueShape>(&shape);
  if (listed == nullptr) return is_changed;
  ImGui::SameLine();
  if (icon_button("cut", Icon::open, "Hollow it, or cut a sector from it")) ImGui::OpenPopup("cut");
  ImGui::SetNextWindowSize({em(16), 0});
  if (!ImGui::BeginPopup("cut")) return is_changed;
  int sides = listed->sides;
  is_changed |= any_changed(
      {listed->form == ShapeForm::polygon &&
           whole_field("Sides", sides, kMinPolygonSides, kMaxPolygonSides),
       number_field("Thickness", listed->thickness, kShare, "1 is filled"),
       number_field("Sector", listed->sector, kShare, "The share of a turn that is kept"),
       number_field("Sector start", listed->sector_start, kShare),
       check_field("Inverted", listed->inverted)});
  listed->sides = static_cast<std::uint8_t>(sides);
  ImGui::EndPopup();
  return is_changed;
}

// Gives whether to clear it.
bool media_field(Workbench& bench, std::string_view label, const std::string& name, Dialog dialog) {
  const IdScope scope{label};
  field(label, {}, 1);
  if (words_button("file", name.empty() ? "Choose…" : printable(name), ImGui::CalcItemWidth()))
    bench.dialog = dialog;
  if (name.empty()) return false;
  ImGui::SameLine();
  return icon_button("clear", Icon::cross, "Use none");
}

bool shape_rows(Workbench& bench, Object& object) {
  const Level& stage = bench.editor.stage();
  bool is_changed = shape_field("Shape", object.shape, stage,
                                "What is drawn. A collider of the same shape changes with it.");
  is_changed |=
      shape_field("Collider", object.collider, stage, "What hurts. None makes it decoration.");
  if (object.collider != Shape{NoShape{}}) {
    is_changed |=
        choice_field("Hurts when", object.hurts_when, kNamesOf<HurtsWhen>,
                     "Opaque spares players while it is see-through, which makes a warning");
  }
  if (media_field(bench, "Texture", object.texture, Dialog::texture)) {
    object.texture.clear();
    return true;
  }
  return (!object.texture.empty() &&
          choice_field("Wrap", object.texture_wrap, kNamesOf<TextureWrap>)) ||
         is_changed;
}

bool text_rows(Workbench& bench, Text& text) {
  field("Text");
  bool is_changed = text_input("##text", text.content, 0, "", 3);
  if (media_field(bench, "Font", text.font, Dialog::font)) {
    text.font.clear();
    is_changed = true;
  }
  return any_changed(
      {is_changed, choice_field("Across", text.horizontal, kNamesOf<HorizontalAlign>),
       choice_field("Upright", text.vertical, kNamesOf<VerticalAlign>),
       check_field("Wrap lines", text.wrap),
       text_field("Mask", text.mask, "Hidden characters are drawn as one of these")});
}

void run_parent_choice(Editor& editor, Subject subject) {
  const Item item = *editor.draft().find(subject);
  field("Parent",
        "It stays where it is, and from then on moves with its parent. You can also drag its name "
        "onto "
        "another.");
  const std::string& parent = item.object.parent;
  if (!begin_words_combo("##parent", parent.empty() ? "None" : printable(parent))) return;
  static std::string filter;
  if (ImGui::IsWindowAppearing()) filter.clear();
  ImGui::SetNextItemWidth(-1);
  text_input("##filter", filter, 0, "Find by id");
  std::optional<Subject> chosen;
  if (ImGui::Selectable("None")) chosen = Subject::level;
  if (ImGui::Selectable("The camera")) chosen = Subject::camera;
  if (ImGui::Selectable("Each viewer's avatar")) chosen = Subject::player;
  int listed = 0;
  for (std::size_t slot = 0; slot < editor.draft().items.size() && listed < kMostParentsListed;
       ++slot) {
    const Item* other = editor.draft().find(subject_in(slot));
    if (other == nullptr || subject_in(slot) == subject || other->home != item.home ||
        other->object.id.find(filter) == std::string::npos) {
      continue;
    }
    const IdScope scope{slot};
    if (words_choice(display_name(subject_in(slot), editor.draft()))) chosen = subject_in(slot);
    ++listed;
  }
  ImGui::EndCombo();
  if (chosen) editor.hang_selection_on(*chosen);
}

void run_place_in_tree(Workbench& bench, Subject subject) {
  Editor& editor = bench.editor;
  std::string id = editor.draft().object(subject).id;
  if (text_field("Id", id))
    editor.change("rename",
                  [&](Edit& edit) { rename_object(edit, editor.outline(), subject, id); });
  run_parent_choice(editor, subject);
  const LevelTime before = editor.start_of(subject);
  if (LevelTime start = before;
      time_fields(bench).instant_field("Start", start, "Its keys and its children move with it."))
    editor.change("move span", [&](Edit& edit) {
      move_spans(edit, editor.outline(), editor.selection.subjects, start - before);
    });
}

bool following_rows(const TimeFields& times, Object& object) {
  return any_changed({check_field("Takes position", object.inherit.position),
                      check_field("Takes scale", object.inherit.scale),
                      check_field("Takes rotation", object.inherit.rotation),
                      times.length_field("Position delay", object.delay.position, object.start),
                      times.length_field("Scale delay", object.delay.scale, object.start),
                      times.length_field("Rotation delay", object.delay.rotation, object.start)});
}

}  // namespace

void run_object_form(Workbench& bench, Subject subject) {
  Editor& editor = bench.editor;
  Object object = editor.draft().object(subject);
  if (object.prefab.empty()) {
    section("Look");
    if (object.text ? text_rows(bench, *object.text) : shape_rows(bench, object))
      editor.set_selected_objects(object);
  }
  section("Object");
  run_place_in_tree(bench, subject);

  object = editor.draft().object(subject);
  LevelTime duration = duration_of(object, editor.stage());
  bool is_changed = time_fields(bench).length_field("Duration", duration, editor.start_of(subject),
                                                    "Its keys stay as they are");
  if (is_changed) object.duration = std::max(duration, LevelTime{});
  is_changed |=
      any_changed({whole_field("Layer", object.layer, -1'000'000, 1'000'000,
                               "Higher is in front. Players are between 0 and 1."),
                   whole_field("Salt", object.salt, -1'000'000'000, 1'000'000'000,
                               "Objects with the same start, layer and salt roll alike"),
                   check_field("Active", object.active, "Off hides it and its children"),
                   !object.parent.empty() && check_field("Outlives parent", object.outlive_parent),
                   !object.parent.empty() && editor.stage().hierarchy == Hierarchy::affine &&
                       following_rows(time_fields(bench), object)});
  if (is_changed) editor.set_selected_objects(object);
}

}  // namespace tutti::studio
