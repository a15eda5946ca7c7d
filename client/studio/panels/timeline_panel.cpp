#include "client/studio/panels/timeline_panel.hpp"

#include <fmt/format.h>

#include "client/studio/gui/any_script.hpp"
#include "client/studio/gui/ease_curve.hpp"
#include "client/studio/gui/text_input.hpp"
#include "client/studio/model/object_commands.hpp"

namespace tutti::studio {
namespace {

float row_height() { return em(1.2F); }

// "  ×128" for the copies of a placement, and "  +3" for children.
std::string contents_of(const Editor& editor, Subject subject) {
  std::int64_t copies = 1;
  for (const RepeatAxis& axis : editor.draft().object(subject).repeat) copies *= axis.count;
  const std::size_t children = editor.outline().children(subject).size();
  return (copies > 1 ? fmt::format("  ×{}", copies) : "") +
         (children > 0 ? fmt::format("  +{}", children) : "");
}

void draw_copy_starts(const TimeAxis& axis, const Object& object, LevelTime start,
                      const Rect& span) {
  constexpr int kMostCopyMarks = 512;
  const auto timed = std::ranges::find_if(
      object.repeat, [](const RepeatAxis& each) { return each.every > LevelTime{}; });
  if (timed == object.repeat.end() || axis.x_of(start + timed->every) - axis.x_of(start) < 3)
    return;
  for (int copy = 1; copy < std::min(timed->count, kMostCopyMarks); ++copy) {
    const float x = axis.x_of(start + LevelTime{timed->every.units * copy});
    if (x < far_corner(span).x)
      fill_box({{x, span.corner.y}, {1, span.size.y}}, faded(kBlack, 0.35F));
  }
}

Color color_of_kind(const Object& object) {
  if (!object.active) return kRim;
  if (!object.prefab.empty()) return kViolet;
  if (object.text) return kCaution;
  return std::holds_alternative<NoShape>(object.collider) ? rgb(0x6f8fd8) : kAlarm;
}

}  // namespace

Rect TimelinePanel::row_box(std::size_t index) const {
  return {{view_.corner.x, top_ + static_cast<float>(index) * row_height()},
          {view_.size.x, row_height()}};
}

std::pair<std::size_t, std::size_t> TimelinePanel::rows_between(float top, float bottom) const {
  const auto index_at = [&](float place) {
    return static_cast<std::size_t>(clamp_to(place, 0, static_cast<float>(rows_.size())));
  };
  return {index_at((top - top_) / row_height()), index_at((bottom - top_) / row_height() + 1)};
}

Rect TimelinePanel::span_box(const Editor& editor, Subject object, const Rect& row) const {
  const LevelTime start = editor.start_of(object);
  const float left = axis_.x_of(start);
  const float right =
      axis_.x_of(start + duration_of(editor.draft().object(object), editor.stage()));
  return {{left, row.corner.y + 2}, {max_of(right - left, 3), row.size.y - 4}};
}

std::vector<Subject> TimelinePanel::objects_between(const TreeRow& row, float left,
                                                    float right) const {
  if (row.track || !is_object(row.subject)) return {};
  if (row.lane.empty()) return {row.subject};
  std::vector<Subject> objects;
  for (const Lanes::Entry& entry :
       entries_between(row.lane, axis_.time_at(left), axis_.time_at(right)))
    objects.push_back(entry.object);
  return objects;
}

bool TimelinePanel::is_dragging_spans(const Editor& editor) const {
  const std::string label = editor.document.undo_label();
  const bool holds_span = drag_ && drag_->shift && drag_->from.part >= Part::span;
  return holds_span && (label == kMoveSpan || label == kStretchSpan);
}

void TimelinePanel::draw_name(const Editor& editor, const TreeRow& row, const Rect& box) const {
  const float left = box.corner.x + em(0.8F) * static_cast<float>(std::min(row.depth, 8));
  const Rect words{{left + em(1.9F), box.corner.y}, {lanes_left_ - left - em(2.2F), box.size.y}};
  if (row.track)
    return draw_words(title_of(tracks_of(row.subject)[*row.track].name), words, kQuietInk);
  const Subject subject = named_in(row, editor);
  draw_icon(tree_.is_open(subject) ? Icon::open : Icon::closed, {left + em(0.55F), box.center().y},
            kQuietInk);
  const Color mark = is_object(subject) ? color_of_kind(editor.draft().object(subject)) : kQuietInk;
  fill_box(Rect::around({left + em(1.35F), box.center().y}, {em(0.45F), em(0.45F)}), mark, 2);
  const std::string others = row.lane.size() > 1 ? fmt::format(" +{}", row.lane.size() - 1) : "";
  draw_words(others, words, faded(kQuietInk, 0.7F), 1);
  draw_words(display_name(subject, editor.draft()),
             {words.corner, words.size - Vec2{width_of(others), 0}},
             editor.selection.subjects.contains(subject) ? kAccent : kInk);
}

void TimelinePanel::draw_span(const Editor& editor, Subject subject, const Rect& box) const {
  const Object& object = editor.draft().object(subject);
  Rect span = span_box(editor, subject, box);
  span.size.x -= 1;  // Parts it from the next in its lane.
  const bool is_selected = editor.selection.subjects.contains(subject);
  fill_box(span, faded(color_of_kind(object), is_selected ? 0.8F : 0.5F), em(0.22F));
  if (is_selected) outline_box(span, kInk, em(0.22F), 1.5F);
  if (span.size.x < em()) return;
  draw_copy_starts(axis_, object, editor.start_of(subject), span);
  draw_key_marks(editor, subject, {box.corner + Vec2{0, box.size.y * 0.3F}, box.size});
  const float left = max_of(span.corner.x, lanes_left_) + em(0.3F);
  if (far_corner(span).x - left < em(1.5F)) return;
  draw_words(display_name(subject, editor.draft()) + contents_of(editor, subject),
             {{left, box.corner.y - 1}, {far_corner(span).x - left - 2, box.size.y}}, kInk);
}

void TimelinePanel::draw_key_marks(const Editor& editor, Subject subject, const Rect& box) const {
  const LevelTime start = editor.start_of(subject);
  for (TrackRef track{subject}; track.index < tracks_of(subject).size(); ++track.index) {
    const AnyTrack keys = read_track(editor.draft(), track);
    if (keys.size() == 1 && keys[0].time == LevelTime{}) continue;
    float drawn = lanes_left_ - em();
    for (const AnyKey& key : keys) {
      const float x = axis_.x_of(start + key.time);
      if (x < drawn + 3 || x > far_corner(box).x) continue;
      draw_diamond({(drawn = x) + 0.5F, box.center().y}, em(0.17F), faded(kInk, 0.8F));
    }
  }
}

void TimelinePanel::draw_row(const Editor& editor, const TreeRow& row, const Rect& box) const {
  if (row.track) return draw_keys(editor, {row.subject, *row.track}, box);
  if (!is_object(row.subject)) return draw_key_marks(editor, row.subject, box);
  float drawn = -1;
  for (const Subject object : objects_between(row, lanes_left_, far_corner(box).x)) {
    // Of many spans within one pixel, the first stands for all.
    const float right = far_corner(span_box(editor, object, box)).x;
    if (std::exchange(drawn, right) != right) draw_span(editor, object, box);
  }
}

void TimelinePanel::draw_keys(const Editor& editor, TrackRef track, const Rect& box) const {
  const LevelTime start = editor.start_of(track.subject);
  const AnyTrack keys = read_track(editor.draft(), track);
  const auto color_of_key = [&](const AnyKey& key) {
    if (editor.selection.keys.contains({track, key.time})) return kAccent;
    return std::holds_alternative<Checkpoint>(key.value) ? kGood
           : keys.size() > 1                             ? kCaution
                                                         : kQuietInk;
  };
  if (is_object(track.subject))
    fill_box(span_box(editor, track.subject, box).inset({0, -2}), faded(kWhite, 0.035F));
  for (std::size_t i = 1; i < keys.size() && info_of(track).has_ease(); ++i) {
    const float from = axis_.x_of(start + keys[i - 1].time);
    const float to = axis_.x_of(start + keys[i].time);
    if (to - from < em() || to < lanes_left_ || from > far_corner(box).x) continue;
    draw_ease(keys[i].ease, {{from, box.corner.y + 4}, {to - from, box.size.y - 8}},
              faded(color_of_key(keys[i]), 0.55F), 1.2F);
  }
  float drawn = lanes_left_ - em();
  for (const AnyKey& key : keys) {
    const float x = axis_.x_of(start + key.time);
    if (x < drawn + 3 || x > far_corner(box).x + em()) continue;
    const Vec2 center{(drawn = x) + 0.5F, box.center().y};
    if (const bool* is_on = std::get_if<bool>(&key.value)) {
      const Rect square = Rect::around(center, {em(0.55F), em(0.55F)});
      *is_on ? fill_box(square, color_of_key(key))
             : outline_box(square, color_of_key(key), 0, 1.5F);
    } else {
      draw_diamond(center, em(0.45F), kWell);
      draw_diamond(center, em(0.35F), color_of_key(key));
    }
  }
}

void TimelinePanel::draw_drag(const Editor& editor) const {
  if (!drag_ || !drag_->shift) return;
  if (drag_->from.part == Part::lane) {
    const Rect box = rect_between(drag_->pointer + Vec2{0, top_}, pointer());
    fill_box(box, faded(kAccent, 0.1F));
    outline_box(box, faded(kAccent, 0.7F));
  } else if (const Spot over = spot_at(editor, pointer());
             drag_->from.part == Part::name && over.part != Part::nothing) {
    const std::string target = display_name(over.row.subject, editor.draft());
    show_tooltip(over.row.subject == Subject::level ? "No parent" : "Hang on " + target);
  }
}

void TimelinePanel::scroll_to_focus(Workbench& bench) {
  const Subject focus = bench.editor.selection.focus;
  const bool is_new = std::exchange(shown_focus_, focus) != focus && is_object(focus);
  const bool opens = std::exchange(bench.wants_keys_shown, false);
  if (!std::exchange(bench.wants_focus_shown, false) && !is_new && !opens) return;
  const float top = static_cast<float>(tree_.reveal(bench.editor, focus, opens)) * row_height();
  const float wanted = min_of((opens ? 6.0F : 1.0F) * row_height(), view_.size.y);
  ImGui::SetScrollY(clamp_to(ImGui::GetScrollY(), top + wanted - view_.size.y, top));
}

void TimelinePanel::run_rows(Workbench& bench) {
  const Editor& editor = bench.editor;
  view_ = {vec(ImGui::GetWindowPos()),
           {ImGui::GetContentRegionAvail().x, ImGui::GetWindowHeight()}};
  top_ = view_.corner.y - ImGui::GetScrollY();
  scroll_to_focus(bench);
  rows_ = tree_.list(editor, is_dragging_spans(editor));
  claim_area("rows", {{view_.corner.x, top_},
                      {view_.size.x,
                       max_of(static_cast<float>(rows_.size() + 1) * row_height(), view_.size.y)}});
  run_gestures(bench);
  shown_focus_ = editor.selection.focus;
  rows_ = tree_.list(editor, is_dragging_spans(editor));

  const Rect lanes = rect_between({lanes_left_, view_.corner.y}, far_corner(view_));
  const auto [first, last] = rows_between(view_.corner.y, far_corner(view_).y);
  fill_box(lanes, kWell);
  for (std::size_t i = first; i < last; ++i) {
    const bool is_selected =
        !rows_[i].track && editor.selection.subjects.contains(named_in(rows_[i], editor));
    if (!rows_[i].track)
      fill_box(row_box(i).inset({0, 0.5F}),
               is_selected ? faded(kAccent, 0.11F) : faded(kWhite, 0.025F));
    draw_name(editor, rows_[i], row_box(i));
  }
  ImGui::PushClipRect(im(lanes.corner), im(far_corner(lanes)), true);
  axis_.draw_grid(editor, lanes);
  for (const MarkedHit& hit : bench.hits)
    fill_box({{axis_.x_of(hit.time), lanes.corner.y}, {1, lanes.size.y}}, faded(kAlarm, 0.5F));
  axis_.draw_loop(bench, lanes);
  axis_.draw_playhead(editor, lanes);
  for (std::size_t i = first; i < last; ++i) draw_row(editor, rows_[i], row_box(i));
  draw_drag(editor);
  ImGui::PopClipRect();
}

void TimelinePanel::run(Workbench& bench) {
  if (bench.wants_views_reset) axis_.fit();
  const Rect room = room_left();
  const float ruler = em(3.3F);
  const float names = min_of(em(names_ems_), room.size.x / 2);
  lanes_left_ = room.corner.x + names;

  ImGui::SetCursorScreenPos(im(room.corner + Vec2{0, em(0.5F)}));
  ImGui::SetNextItemWidth(names - em(0.7F));
  if (std::string filter = tree_.filter(); text_input("##find", filter, 0, "Find by id"))
    tree_.set_filter(filter);
  const std::size_t count = bench.editor.outline().object_count();
  draw_words(fmt::format("{} {}", count, count == 1 ? "object" : "objects"),
             {room.corner + Vec2{em(0.4F), em(2.05F)}, {names, em()}}, faded(kQuietInk, 0.8F));
  const float dragged =
      splitter("names", {{lanes_left_ - em(0.4F), room.corner.y}, {em(0.35F), ruler}}).x;
  names_ems_ = clamp_to(names_ems_ + dragged / em(), 6, 30);
  axis_.run_ruler(bench, {{lanes_left_, room.corner.y},
                          {room.size.x - names - ImGui::GetStyle().ScrollbarSize, ruler}});

  ImGui::SetCursorScreenPos(im(room.corner + Vec2{0, ruler + 2}));
  ImGui::BeginChild("rows", {}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  run_rows(bench);
  ImGui::EndChild();
}

}  // namespace tutti::studio
