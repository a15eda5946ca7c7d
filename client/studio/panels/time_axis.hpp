#pragma once

#include "client/studio/gui/widgets.hpp"
#include "client/studio/panels/workbench.hpp"

namespace tutti::studio {

// Which stretch of the level the timeline shows, and the ruler above it.
class TimeAxis {
 public:
  // Once a frame, with the box in which the ruler lies. The lanes below are as wide.
  void run_ruler(Workbench& bench, const Rect& box);
  // For the item that is hovered or active: the wheel and the middle button.
  void zoom_and_pan(bool wheel_zooms);
  void fit() { frames_shown_ = 0; }

  // Times far outside the view are brought nearer, to where they can still be drawn.
  [[nodiscard]] float x_of(LevelTime time) const;
  [[nodiscard]] LevelTime time_at(float x) const;

  // Beats behind the lanes, and the playhead and the level's end in front of them.
  void draw_grid(const Editor& editor, const Rect& box) const;
  void draw_loop(const Workbench& bench, const Rect& box) const;
  void draw_playhead(const Editor& editor, const Rect& box) const;

 private:
  void keep_in_bounds(const Workbench& bench);
  void run_overview(const Editor& editor, const Rect& box);
  void draw_waveform(const Workbench& bench, const Rect& box) const;
  void draw_bar_numbers(const Editor& editor, const Rect& box) const;
  void draw_marks(const Workbench& bench, const Rect& box) const;
  void draw_notes(const Editor& editor, const Rect& box) const;
  void run_scrubbing(Workbench& bench);
  // Lines of the grid in view, the finest that are at least that far apart.
  [[nodiscard]] std::vector<LevelTime> grid_lines(const Editor& editor, float pixels,
                                                  Snap finest) const;

  float left_ = 0;
  float width_ = 1;
  double first_frame_ = 0;
  double frames_shown_ = 0;  // 0 asks for all.
  LevelTime followed_;
  std::optional<LevelTime> loop_from_;  // While a loop is being dragged out.
};

}  // namespace tutti::studio
