#pragma once

#include "client/studio/gui/imgui_versions.hpp"
#include "client/studio/panels/workbench.hpp"

// What the menus, the shortcuts and the help all list.
namespace tutti::studio {

struct Shortcut {
  const char* label = "";
  sf::Keyboard::Key key = sf::Keyboard::Unknown;
  bool ctrl = false;
  bool shift = false;
};

struct Action {
  const char* name;
  Shortcut shortcut;
  void (*run)(Workbench&);
  bool (*is_possible)(const Workbench&) = nullptr;  // Always, if null.
  bool Workbench::* tick = nullptr;
  bool repeats = false;
};

struct ActionMenu {
  const char* name;
  std::vector<Action> actions;
};

[[nodiscard]] std::span<const ActionMenu> action_menus();
// Lists a menu's actions in the menu or popup that is open.
void run_menu_items(Workbench& bench, std::string_view menu);
void run_action(Workbench& bench, std::string_view name);
void run_shortcuts(Workbench& bench);

}  // namespace tutti::studio
