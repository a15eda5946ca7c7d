#pragma once

#include "client/studio/panels/time_axis.hpp"
#include "client/studio/panels/tree_rows.hpp"

namespace tutti::studio {

inline constexpr const char* kMoveSpan = "move span";
inline constexpr const char* kStretchSpan = "stretch span";

// The object tree, with each object's span and each track's keys beside it.
class TimelinePanel {
 public:
  void run(Workbench& bench);

 private:
  enum class Part : std::uint8_t { nothing, arrow, name, lane, key, span, span_start, span_end };

  struct Spot {
    Part part = Part::nothing;
    TreeRow row;
    LevelTime time;  // In the level's time: of the key, or of the span's end that is meant.
  };

  struct Drag {
    Spot from;
    Vec2 pointer;  // As if nothing were scrolled.
    LevelTime time;
    KeyRefs keys;  // These two were selected when it began.
    Subjects subjects;
    std::optional<LevelTime> shift;  // Unset until the pointer has moved.
  };

  void run_rows(Workbench& bench);
  void scroll_to_focus(Workbench& bench);
  [[nodiscard]] Rect row_box(std::size_t index) const;
  [[nodiscard]] std::pair<std::size_t, std::size_t> rows_between(float top, float bottom) const;
  [[nodiscard]] Rect span_box(const Editor& editor, Subject object, const Rect& row) const;

  // The objects of a row whose spans may reach between those two places.
  [[nodiscard]] std::vector<Subject> objects_between(const TreeRow& row, float left,
                                                     float right) const;
  [[nodiscard]] bool is_dragging_spans(const Editor& editor) const;

  // In timeline_gestures.cpp.
  [[nodiscard]] Spot spot_in_lane(const Editor& editor, std::size_t index, float x) const;
  [[nodiscard]] Spot spot_at(const Editor& editor, Vec2 point) const;
  void press(Workbench& bench, const Spot& spot);
  void double_click(Workbench& bench, const Spot& spot);
  void drag(Editor& editor);
  void select_in_box(Editor& editor);
  void run_gestures(Workbench& bench);

  void draw_name(const Editor& editor, const TreeRow& row, const Rect& box) const;
  void draw_span(const Editor& editor, Subject subject, const Rect& box) const;
  void draw_key_marks(const Editor& editor, Subject subject, const Rect& box) const;
  void draw_row(const Editor& editor, const TreeRow& row, const Rect& box) const;
  void draw_keys(const Editor& editor, TrackRef track, const Rect& box) const;
  void draw_drag(const Editor& editor) const;

  TimeAxis axis_;
  TreeRows tree_;
  float names_ems_ = 12;
  std::optional<Drag> drag_;
  Subject shown_focus_ = Subject::level;

  // These are worked out afresh in each frame.
  std::span<const TreeRow> rows_;
  Rect view_;
  float top_ = 0;  // Where the first row begins, which may be far above the view.
  float lanes_left_ = 0;
};

}  // namespace tutti::studio
