#pragma once

#include "client/studio/gui/time_fields.hpp"
#include "client/studio/gui/widgets.hpp"
#include "client/studio/panels/workbench.hpp"

// The panels that remember nothing themselves: one file each. Each fills the present window.
namespace tutti::studio {

inline TimeFields time_fields(const Workbench& bench) {
  return {bench.editor.tempo(), bench.shows_frames};
}

void run_menu_bar(Workbench& bench);
void run_toolbox(Workbench& bench);
void run_transport(Workbench& bench);
void run_inspector(Workbench& bench);
// The part of the inspector for what an object has beside its tracks.
void run_object_form(Workbench& bench, Subject subject);
// The part for repeating it, and for its prefab.
void run_pattern_form(Workbench& bench, Subject subject);
void run_level_form(Workbench& bench);
void run_timing_form(Workbench& bench);
// Over the top of the picture: the prefab that is being edited, and the offer to follow a new grid.
void run_banners(Workbench& bench, const Rect& picture);
void run_checks(Workbench& bench);
[[nodiscard]] std::size_t count_of_checks(const Workbench& bench);
// In a window of its own.
void run_help(Workbench& bench);

}  // namespace tutti::studio
