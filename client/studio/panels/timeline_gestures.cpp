#include "client/studio/model/object_commands.hpp"
#include "client/studio/model/retiming.hpp"
#include "client/studio/panels/actions.hpp"
#include "client/studio/panels/timeline_panel.hpp"

namespace tutti::studio {
namespace {

KeyRef key_in_row(const Editor& editor, const TreeRow& row, LevelTime time) {
  return {{row.subject, *row.track}, time - editor.start_of(row.subject)};
}

bool adds_to_selection() { return ImGui::GetIO().KeyCtrl; }

}  // namespace

// The span that holds the point wins over a neighbour that only comes near it.
TimelinePanel::Spot TimelinePanel::spot_in_lane(const Editor& editor, std::size_t index,
                                                float x) const {
  Spot spot{Part::lane, rows_[index]};
  float nearest = em(0.3F);
  for (const Subject object : objects_between(rows_[index], x - em(0.5F), x + em(0.5F))) {
    const Rect span = span_box(editor, object, row_box(index));
    const float along = x - span.corner.x;
    const float distance = max_of(max_of(-along, along - span.size.x), 0);
    if (distance > nearest) continue;
    nearest = distance;
    const float grip = min_of(em(0.4F), span.size.x / 4);
    const LevelTime start = editor.start_of(object);
    spot = along < span.size.x - grip
               ? Spot{along < grip ? Part::span_start : Part::span, {object}, start}
               : Spot{Part::span_end,
                      {object},
                      start + duration_of(editor.draft().object(object), editor.stage())};
  }
  return spot;
}

TimelinePanel::Spot TimelinePanel::spot_at(const Editor& editor, Vec2 point) const {
  const auto [index, last] = rows_between(point.y, point.y);
  if (index == last) return {point.x < lanes_left_ ? Part::nothing : Part::lane, {Subject::level}};
  const TreeRow& row = rows_[index];
  if (point.x < lanes_left_) {
    const float arrow_end =
        view_.corner.x + em(0.8F) * static_cast<float>(std::min(row.depth, 8)) + em(1.1F);
    return {!row.track && point.x < arrow_end ? Part::arrow : Part::name,
            {named_in(row, editor), row.depth, row.track}};
  }
  if (!row.track) return spot_in_lane(editor, index, point.x);
  Spot spot{Part::lane, row};
  const LevelTime start = editor.start_of(row.subject);
  float nearest = em(0.45F);
  for (const AnyKey& key : read_track(editor.draft(), {row.subject, *row.track})) {
    const float distance = std::abs(axis_.x_of(start + key.time) - point.x);
    if (distance > nearest) continue;
    nearest = distance;
    spot = {Part::key, row, start + key.time};
  }
  return spot;
}

void TimelinePanel::press(Workbench& bench, const Spot& spot) {
  Editor& editor = bench.editor;
  const Subject subject = spot.row.subject;
  if (spot.part == Part::nothing) return;
  if (spot.part == Part::arrow) return tree_.toggle(editor, subject);
  if (spot.part == Part::key) {
    const KeyRef key = key_in_row(editor, spot.row, spot.time);
    KeyRefs keys = editor.selection.keys;
    if (!adds_to_selection() && !keys.contains(key)) keys.clear();
    if (!keys.insert(key).second && adds_to_selection()) keys.erase(key);
    editor.select_keys(std::move(keys));
  } else if (spot.part == Part::lane) {
    if (!adds_to_selection()) editor.select_keys({});
  } else if (adds_to_selection() && is_object(subject)) {
    editor.toggle(subject);
  } else if (ImGui::GetIO().KeyShift && is_object(subject) && spot.part <= Part::span) {
    editor.select_range(subject);
  } else if (editor.selection.subjects.contains(subject) && editor.selection.keys.empty()) {
    editor.selection.focus = subject;
  } else {
    editor.select(subject);
  }
  if (spot.part != Part::lane) bench.wanted_tab = SideTab::inspector;
  editor.document.end_step();
  drag_ = Drag{spot, pointer() - Vec2{0, top_}, axis_.time_at(pointer().x), editor.selection.keys,
               adds_to_selection() ? editor.selection.subjects : Subjects{}};
}

void TimelinePanel::double_click(Workbench& bench, const Spot& spot) {
  Editor& editor = bench.editor;
  if (spot.part == Part::key) {
    bench.seek(spot.time);
    bench.shows_eases = info_of({spot.row.subject, *spot.row.track}).has_ease();
  } else if (spot.part == Part::lane && spot.row.track) {
    bench.seek(editor.snapped(axis_.time_at(pointer().x)));
    editor.add_keys({key_in_row(editor, spot.row, editor.playhead)});
    bench.wanted_tab = SideTab::inspector;
  } else if (spot.part != Part::lane && spot.part != Part::nothing && !spot.row.track) {
    tree_.toggle(editor, spot.row.subject);
  }
}

void TimelinePanel::select_in_box(Editor& editor) {
  const Rect box = rect_between(drag_->pointer + Vec2{0, top_}, pointer());
  KeyRefs keys = existing_keys(editor.draft(), drag_->keys);
  Subjects objects = drag_->subjects;
  std::erase_if(objects, [&](Subject each) { return editor.draft().find(each) == nullptr; });
  const auto [first, last] = rows_between(box.corner.y, far_corner(box).y);
  for (std::size_t i = first; i < last; ++i) {
    const TreeRow& row = rows_[i];
    if (row.track) {
      const TrackRef track{row.subject, *row.track};
      for (const AnyKey& key : read_track(editor.draft(), track)) {
        const float x = axis_.x_of(editor.start_of(row.subject) + key.time);
        if (x >= box.corner.x && x <= far_corner(box).x) keys.insert({track, key.time});
      }
    }
    for (const Subject object : objects_between(row, box.corner.x, far_corner(box).x)) {
      const Rect span = span_box(editor, object, row_box(i));
      if (span.corner.x <= far_corner(box).x && far_corner(span).x >= box.corner.x)
        objects.insert(object);
    }
  }
  editor.select_objects(std::move(objects));
  editor.select_keys(std::move(keys));
}

// Each move starts over from where the drag began, so that nothing it passes is harmed.
void TimelinePanel::drag(Editor& editor) {
  const Part part = drag_->from.part;
  const LevelTime grabbed = drag_->from.time;
  const LevelTime shift =
      editor.snapped(grabbed + axis_.time_at(pointer().x) - drag_->time) - grabbed;
  const bool is_new = std::exchange(drag_->shift, shift) != shift;
  if (part == Part::lane) return select_in_box(editor);
  if (part == Part::name || !is_new) return;
  editor.document.retract_step();
  if (part == Part::key) {
    editor.selection.keys = existing_keys(editor.draft(), drag_->keys);
    editor.move_selected_keys(shift);
  } else if (part == Part::span) {
    editor.change(kMoveSpan, [&](Edit& edit) {
      move_spans(edit, editor.outline(), editor.selection.subjects, shift);
    });
  } else {
    const Stretch stretch = ImGui::GetIO().KeyShift ? Stretch::trims : Stretch::scales_keys;
    const bool is_start = part == Part::span_start;
    const std::size_t prefabs = editor.stage().prefabs.size();
    editor.try_change(kStretchSpan, [&](Edit& edit) {
      return stretch_spans(edit, editor.outline(), editor.selection.subjects,
                           is_start ? shift : LevelTime{}, is_start ? LevelTime{} : shift, stretch);
    });
    if (editor.stage().prefabs.size() > prefabs)
      editor.complaint = "others share that prefab, so this placement now has a copy of its own";
  }
}

void TimelinePanel::run_gestures(Workbench& bench) {
  Editor& editor = bench.editor;
  axis_.zoom_and_pan(false);
  const Spot spot = is_area_hovered() ? spot_at(editor, pointer()) : Spot{};
  if (spot.part == Part::span_start || spot.part == Part::span_end) {
    const Rect row = row_box(rows_between(pointer().y, pointer().y).first);
    const Rect grip =
        Rect::around({axis_.x_of(spot.time), row.center().y}, {em(0.25F), row.size.y});
    ImGui::GetForegroundDrawList()->AddRectFilled(im(grip.corner), im(far_corner(grip)), ink(kInk),
                                                  2);
  }
  if (drag_ && !editor.draft().has(drag_->from.row.subject))
    drag_.reset();  // The file was reloaded.
  if (is_area_clicked()) {
    ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) ? double_click(bench, spot)
                                                       : press(bench, spot);
  } else if (drag_ && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, em(0.2F))) drag(editor);
  } else if (const std::optional<Drag> ended = std::exchange(drag_, {})) {
    const bool is_plain_click =
        !ended->shift && !ImGui::GetIO().KeyCtrl && !ImGui::GetIO().KeyShift;
    if (is_plain_click && (ended->from.part == Part::name || ended->from.part >= Part::span))
      editor.select(ended->from.row.subject);
    const bool is_dropped =
        ended->shift && ended->from.part == Part::name && spot.part != Part::nothing;
    if (is_dropped && spot.row.subject != ended->from.row.subject) {
      editor.hang_selection_on(spot.row.subject);
      bench.wants_focus_shown = true;
    }
  }
  if (is_area_clicked(ImGuiMouseButton_Right)) {
    if (spot.part != Part::lane && spot.part != Part::arrow) press(bench, spot);
    drag_.reset();
    ImGui::OpenPopup("edit");
  }
  if (!ImGui::BeginPopup("edit")) return;
  run_menu_items(bench, "Edit");
  ImGui::Separator();
  if (ImGui::BeginMenu("Pattern")) {
    run_menu_items(bench, "Pattern");
    ImGui::EndMenu();
  }
  ImGui::EndPopup();
}

}  // namespace tutti::studio
