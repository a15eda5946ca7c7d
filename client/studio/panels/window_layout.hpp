#pragma once

#include "client/studio/gui/gui.hpp"
#include "client/studio/panels/dialogs.hpp"
#include "client/studio/panels/ease_picker.hpp"
#include "client/studio/panels/timeline_panel.hpp"
#include "client/studio/panels/viewport_panel.hpp"

namespace tutti::studio {

// Lays out all the panels of one open level.
class WindowLayout {
 public:
  WindowLayout(std::unique_ptr<Project> project, StudioFolders folders)
      : bench(std::move(project), std::move(folders)) {}

  // Answers the input that `gui` holds, and covers the canvas with the outcome.
  void run(Gui& gui, Canvas& canvas, const RenderOptions& options, float elapsed_seconds);

  Workbench bench;
  ViewportPanel viewport;

 private:
  void run_side();
  void run_panels(const Rect& room);
  void run_windows();

  TimelinePanel timeline_;
  EasePicker eases_;
  Dialogs dialogs_;
  float side_ems_ = 19;
  float toolbox_ems_ = 6.8F;
  float timeline_share_ = 0.45F;
};

}  // namespace tutti::studio
