#include "client/studio/panels/timeline_panel.hpp"

#include <fmt/format.h>

#include "client/studio/gui/ease_curve.hpp"
#include "client/studio/model/object_commands.hpp"

namespace tutti::studio {
namespace {

float row_height() { return em(1.2F); }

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

void TimelinePanel::draw_name(const Editor& editor, const TreeRow& row, const Rect& box) const {
  const float left = box.corner.x + em(0.8F) * static_cast<float>(std::min(row.depth, 8));
  const Rect words{{left + em(1.9F), box.corner.y}, {lanes_left_ - left - em(2.2F), box.size.y}};
  if (row.track)
    return draw_words(title_of(tracks_of(row.subject)[*row.track].name), words, kQuietInk);
  draw_icon(tree_.is_open(row.subject) ? Icon::open : Icon::closed,
            {left + em(0.55F), box.center().y}, kQuietInk);
  const Color mark =
      is_object(row.subject) ? color_of_kind(editor.draft().object(row.subject)) : kQuietInk;
  fill_box(Rect::around({left + em(1.35F), box.center().y}, {em(0.45F), em(0.45F)}), mark, 2);
  const std::size_t children =
      is_object(row.subject) ? editor.outline().children(row.subject).size() : 0;
  draw_words(display_name(row.subject, editor.draft()) +
                 (children > 0 ? fmt::format("  +{}", children) : ""),
             words, editor.selection.subjects.contains(row.subject) ? kAccent : kInk);
}

void TimelinePanel::draw_span(const Editor& editor, Subject subject, const Rect& box) const {
  if (is_object(subject)) {
    const Rect span = span_box(editor, subject, box);
    const bool is_selected = editor.selection.subjects.contains(subject);
    fill_box(span, faded(color_of_kind(editor.draft().object(subject)), is_selected ? 0.8F : 0.5F),
             em(0.22F));
    if (is_selected) outline_box(span, kInk, em(0.22F), 1.5F);
  }
  const LevelTime start = editor.start_of(subject);
  for (TrackRef track{subject}; track.index < tracks_of(subject).size(); ++track.index) {
    const AnyTrack keys = read_track(editor.draft(), track);
    if (keys.size() == 1 && keys[0].time == LevelTime{}) continue;
    float drawn = lanes_left_ - em();
    for (const AnyKey& key : keys) {
      const float x = axis_.x_of(start + key.time);
      if (x < drawn + 3 || x > far_corner(box).x) continue;
      draw_diamond({(drawn = x) + 0.5F, box.center().y}, em(0.19F), faded(kInk, 0.8F));
    }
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
    ImGui::SetTooltip(
        "%s", over.row.subject == Subject::level ? "No parent" : ("Hang on " + target).c_str());
  }
}

void TimelinePanel::scroll_to_focus(Workbench& bench) {
  const Subject focus = bench.editor.selection.focus;
  const bool is_new = std::exchange(shown_focus_, focus) != focus && is_object(focus);
  if (!std::exchange(bench.wants_focus_shown, false) && !is_new) return;
  const float top = static_cast<float>(tree_.reveal(bench.editor, focus)) * row_height();
  const float wanted = min_of(6 * row_height(), view_.size.y);
  ImGui::SetScrollY(clamp_to(ImGui::GetScrollY(), top + wanted - view_.size.y, top));
}

void TimelinePanel::run_rows(Workbench& bench) {
  const Editor& editor = bench.editor;
  view_ = {vec(ImGui::GetWindowPos()),
           {ImGui::GetContentRegionAvail().x, ImGui::GetWindowHeight()}};
  top_ = view_.corner.y - ImGui::GetScrollY();
  scroll_to_focus(bench);
  rows_ = tree_.list(editor);
  claim_area("rows", {{view_.corner.x, top_},
                      {view_.size.x,
                       max_of(static_cast<float>(rows_.size() + 1) * row_height(), view_.size.y)}});
  run_gestures(bench);
  shown_focus_ = editor.selection.focus;
  rows_ = tree_.list(editor);

  const Rect lanes = rect_between({lanes_left_, view_.corner.y}, far_corner(view_));
  const auto [first, last] = rows_between(view_.corner.y, far_corner(view_).y);
  fill_box(lanes, kWell);
  for (std::size_t i = first; i < last; ++i) {
    const bool is_selected =
        !rows_[i].track && editor.selection.subjects.contains(rows_[i].subject);
    if (!rows_[i].track)
      fill_box(row_box(i).inset({0, 0.5F}),
               is_selected ? faded(kAccent, 0.11F) : faded(kWhite, 0.025F));
    draw_name(editor, rows_[i], row_box(i));
  }
  ImGui::PushClipRect(im(lanes.corner), im(far_corner(lanes)), true);
  axis_.draw_grid(editor, lanes);
  for (const MarkedHit& hit : bench.hits)
    fill_box({{axis_.x_of(hit.time), lanes.corner.y}, {1, lanes.size.y}}, faded(kAlarm, 0.5F));
  axis_.draw_playhead(editor, lanes);
  for (std::size_t i = first; i < last; ++i) {
    const TreeRow& row = rows_[i];
    row.track ? draw_keys(editor, {row.subject, *row.track}, row_box(i))
              : draw_span(editor, row.subject, row_box(i));
  }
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
  if (std::string filter = tree_.filter();
      ImGui::InputTextWithHint("##find", "Find by id", &filter))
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
