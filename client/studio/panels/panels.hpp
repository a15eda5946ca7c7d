#pragma once

#include "client/studio/gui/widgets.hpp"
#include "client/studio/panels/workbench.hpp"

// The panels that remember nothing themselves: one file each. Each fills the present window.
namespace tutti::studio {

void run_menu_bar(Workbench& bench);
void run_toolbox(Workbench& bench);
void run_transport(Workbench& bench);
void run_inspector(Workbench& bench);
// The part of the inspector for what an object has beside its tracks.
void run_object_form(Workbench& bench, Subject subject);
void run_level_form(Workbench& bench);
void run_checks(Workbench& bench);
[[nodiscard]] std::size_t count_of_checks(const Workbench& bench);
// In a window of its own.
void run_help(Workbench& bench);

}  // namespace tutti::studio
