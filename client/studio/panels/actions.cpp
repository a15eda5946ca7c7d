#include "client/studio/panels/actions.hpp"

#include <SFML/Window/Keyboard.hpp>
#include <imgui.h>

namespace tutti::studio {
namespace {

using Keys = sf::Keyboard;

bool has_objects(const Workbench& bench) {
  const Subjects& subjects = bench.editor.selection.subjects;
  return !subjects.empty() && is_object(*subjects.rbegin());
}

bool has_keys_or_objects(const Workbench& bench) {
  return !bench.editor.selection.keys.empty() || has_objects(bench);
}

void select_all_keys(Workbench& bench) {
  KeyRefs keys;
  for (const Subject subject : bench.editor.selection.subjects)
    keys.merge(all_keys_of(bench.editor.draft(), subject));
  bench.editor.select_keys(std::move(keys));
}

void key_positions(Workbench& bench) {
  KeyRefs keys;
  for (const Subject subject : bench.editor.selection.subjects) {
    if (const auto position = find_track(subject, "position"))
      keys.insert(bench.editor.at_playhead(*position));
  }
  bench.editor.add_keys(keys);
  bench.wants_keys_shown = true;
}

void add_checkpoint(Workbench& bench) {
  bench.editor.add_keys({bench.editor.at_playhead(*find_track(Subject::level, "checkpoints"))});
  bench.wants_keys_shown = true;
}

void select_everything(Workbench& bench) {
  if (!bench.editor.selection.keys.empty()) return select_all_keys(bench);
  if (!bench.is_over_picture) return bench.editor.select_all();
  bench.wants_picture_selected = true;
}

void step_playhead(Workbench& bench, int steps) {
  const Editor& editor = bench.editor;
  const Snap snap = std::max(editor.snap, Snap::frame);
  bench.seek(steps < 0 ? editor.tempo().line_before(editor.playhead, snap)
                       : editor.tempo().cell_at(editor.playhead, snap).until);
}

void go_to_nearest(Workbench& bench, const std::set<LevelTime>& times, bool is_forward) {
  const LevelTime now = bench.editor.playhead;
  const auto next = is_forward ? times.upper_bound(now) : times.lower_bound(now);
  if (next != (is_forward ? times.end() : times.begin()))
    bench.seek(is_forward ? *next : *std::prev(next));
}

void go_to_marker(Workbench& bench, bool is_forward) {
  std::set<LevelTime> times{{}, bench.editor.stage().length};
  for (const Marker& marker : bench.editor.stage().editor.markers) times.insert(marker.time);
  go_to_nearest(bench, times, is_forward);
}

bool has_placement(const Workbench& bench) {
  const Item* item = bench.editor.draft().find(bench.editor.selection.focus);
  return item != nullptr && !item->object.prefab.empty();
}

void keep_in_library(Workbench& bench) {
  const Editor& editor = bench.editor;
  const Result<LoadedLevel> clipping = editor.clip_selection();
  if (!clipping) return bench.say(clipping.error().message, true);
  const Object& first =
      editor.draft().object(*editor.outline().topmost(editor.selection.subjects).begin());
  const Result<std::string> name =
      bench.library.keep(first.prefab.empty() ? first.id : first.prefab, *clipping);
  bench.say(name ? "Kept in the library as " + *name : name.error().message, !name);
  bench.shows_library = true;
}

template <RepeatKind Kind>
Action repeat_action(const char* name, Shortcut shortcut) {
  const auto repeat = [](Workbench& bench) {
    bench.editor.repeat_selection(Kind);
    bench.wanted_tab = SideTab::inspector;
  };
  return {name, shortcut, repeat, has_objects};
}

void go_to_key(Workbench& bench, bool is_forward) {
  const Editor& editor = bench.editor;
  std::set<LevelTime> times{{}, editor.stage().length};
  for (const KeyRef& key : all_keys_of(editor.draft(), editor.selection.focus))
    times.insert(key.time + editor.start_of(key.track.subject));
  go_to_nearest(bench, times, is_forward);
}

void back_out(Workbench& bench) {
  if (bench.is_running()) return bench.stop();
  if (std::exchange(bench.shows_help, false) || std::exchange(bench.shows_eases, false)) return;
  Editor& editor = bench.editor;
  if (!editor.selection.keys.empty()) return editor.select_keys({});
  editor.select(editor.placement_of(editor.selection.focus).value_or(Subject::level));
}

std::vector<Action> file_actions() {
  return {
      {"New…",
       {"Ctrl+N", Keys::N, true},
       [](Workbench& bench) { bench.dialog = Dialog::new_level; }},
      {"Open…", {"Ctrl+O", Keys::O, true}, [](Workbench& bench) { bench.dialog = Dialog::open; }},
      {"Save", {"Ctrl+S", Keys::S, true}, [](Workbench& bench) { bench.save(); }},
      {"Save as…",
       {"Ctrl+Shift+S", Keys::S, true, true},
       [](Workbench& bench) { bench.dialog = Dialog::save_as; }},
      {"Export…",
       {"Ctrl+E", Keys::E, true},
       [](Workbench& bench) { bench.dialog = Dialog::export_level; }},
      {"Choose a song…",
       {"Ctrl+M", Keys::M, true},
       [](Workbench& bench) { bench.dialog = Dialog::song; }},
      {"Host a game",
       {"Ctrl+H", Keys::H, true},
       [](Workbench& bench) { bench.departure = Departure::host; }},
      {"Back to the menu",
       {"Ctrl+W", Keys::W, true},
       [](Workbench& bench) { bench.depart(Departure::menu); }},
      {"Quit", {"Ctrl+Q", Keys::Q, true}, [](Workbench& bench) { bench.depart(Departure::quit); }},
  };
}

std::vector<Action> edit_actions() {
  const auto cut = [](Workbench& bench) {
    bench.succeeds(bench.clipboard.copy(bench.editor));
    bench.editor.delete_selection();
  };
  return {
      {"Undo",
       {"Ctrl+Z", Keys::Z, true},
       [](Workbench& bench) { bench.editor.undo(); },
       [](const Workbench& bench) { return !bench.editor.document.undo_label().empty(); },
       nullptr,
       true},
      {"Redo",
       {"Ctrl+Y", Keys::Y, true},
       [](Workbench& bench) { bench.editor.redo(); },
       [](const Workbench& bench) { return !bench.editor.document.redo_label().empty(); },
       nullptr,
       true},
      {"Cut", {"Ctrl+X", Keys::X, true}, cut, has_keys_or_objects},
      {"Copy",
       {"Ctrl+C", Keys::C, true},
       [](Workbench& bench) { bench.succeeds(bench.clipboard.copy(bench.editor)); },
       has_keys_or_objects},
      {"Paste at the playhead",
       {"Ctrl+V", Keys::V, true},
       [](Workbench& bench) { bench.succeeds(bench.clipboard.paste(*bench.project)); },
       [](const Workbench& bench) { return bench.clipboard.can_paste(bench.editor); }},
      {"Duplicate",
       {"Ctrl+D", Keys::D, true},
       [](Workbench& bench) { bench.editor.duplicate_selection(); },
       has_keys_or_objects},
      {"Delete",
       {"Delete", Keys::Delete},
       [](Workbench& bench) { bench.editor.delete_selection(); },
       has_keys_or_objects},
      {"Select all", {"Ctrl+A", Keys::A, true}, select_everything},
      {"Select its keys", {"Ctrl+Shift+A", Keys::A, true, true}, select_all_keys},
      {"Add a position key", {"K", Keys::K}, key_positions, has_objects},
      {"Add a checkpoint", {"C", Keys::C}, add_checkpoint},
      {"Choose an ease…",
       {"E", Keys::E},
       [](Workbench& bench) { bench.shows_eases = !bench.shows_eases; }},
  };
}

std::vector<Action> pattern_actions() {
  return {
      repeat_action<RepeatKind::in_time>("Repeat in time", {"R", Keys::R}),
      repeat_action<RepeatKind::in_circle>("Repeat in a circle", {"Shift+R", Keys::R, false, true}),
      repeat_action<RepeatKind::in_line>("Repeat in a line", {"Ctrl+R", Keys::R, true}),
      {"Make a prefab",
       {"Ctrl+G", Keys::G, true},
       [](Workbench& bench) { bench.editor.make_prefab_of_selection(); },
       has_objects},
      {"Edit in place",
       {"I", Keys::I},
       [](Workbench& bench) { bench.editor.go_inside(bench.editor.selection.focus); },
       has_placement},
      {"Unpack",
       {"Ctrl+Shift+G", Keys::G, true, true},
       [](Workbench& bench) { bench.editor.unpack_selection(); },
       has_placement},
      {"Keep in the library", {"Ctrl+L", Keys::L, true}, keep_in_library, has_objects},
  };
}

std::vector<Action> play_actions() {
  return {
      {"Play or pause", {"Space", Keys::Space}, [](Workbench& bench) { bench.toggle_playing(); }},
      {"Try it yourself",
       {"F5", Keys::F5},
       [](Workbench& bench) { bench.start_trial(Pilot::person); }},
      {"Let the bot try",
       {"F6", Keys::F6},
       [](Workbench& bench) { bench.start_trial(Pilot::bot); }},
      {"Stop, or deselect", {"Escape", Keys::Escape}, back_out},
      {"Step back",
       {"Left", Keys::Left},
       [](Workbench& bench) { step_playhead(bench, -1); },
       nullptr,
       nullptr,
       true},
      {"Step on",
       {"Right", Keys::Right},
       [](Workbench& bench) { step_playhead(bench, 1); },
       nullptr,
       nullptr,
       true},
      {"Previous key",
       {"Ctrl+Left", Keys::Left, true},
       [](Workbench& bench) { go_to_key(bench, false); }},
      {"Next key",
       {"Ctrl+Right", Keys::Right, true},
       [](Workbench& bench) { go_to_key(bench, true); }},
      {"Previous marker",
       {"Shift+Left", Keys::Left, false, true},
       [](Workbench& bench) { go_to_marker(bench, false); }},
      {"Next marker",
       {"Shift+Right", Keys::Right, false, true},
       [](Workbench& bench) { go_to_marker(bench, true); }},
      {"Add a marker",
       {"M", Keys::M},
       [](Workbench& bench) {
         bench.editor.add_marker();
         bench.wanted_tab = SideTab::timing;
       }},
      {"Loop",
       {"L", Keys::L},
       [](Workbench& bench) { bench.toggle_loop(); },
       nullptr,
       &Workbench::is_looping},
      {"To the start", {"Home", Keys::Home}, [](Workbench& bench) { bench.seek({}); }},
      {"To the end",
       {"End", Keys::End},
       [](Workbench& bench) { bench.seek(bench.editor.stage().length); }},
  };
}

template <bool Workbench::* Flag>
Action switch_action(const char* name, Shortcut shortcut) {
  return {name, shortcut, [](Workbench& bench) { bench.*Flag = !(bench.*Flag); }, nullptr, Flag};
}

std::vector<Action> view_actions() {
  return {
      switch_action<&Workbench::shows_hitboxes>("Hitboxes", {"H", Keys::H}),
      switch_action<&Workbench::shows_effects>("Post effects", {"P", Keys::P}),
      switch_action<&Workbench::shows_avatar>("Avatar for scale", {"A", Keys::A}),
      switch_action<&Workbench::shows_frames>("Times in frames", {"T", Keys::T}),
      {"Fit everything", {"F", Keys::F}, [](Workbench& bench) { bench.wants_views_reset = true; }},
      switch_action<&Workbench::shows_help>("Help", {"F1", Keys::F1}),
  };
}

bool is_possible(const Action& action, const Workbench& bench) {
  return action.is_possible == nullptr || action.is_possible(bench);
}

}  // namespace

std::span<const ActionMenu> action_menus() {
  static const std::array<ActionMenu, 5> menus{{{"File", file_actions()},
                                                {"Edit", edit_actions()},
                                                {"Pattern", pattern_actions()},
                                                {"Play", play_actions()},
                                                {"View", view_actions()}}};
  return menus;
}

void run_menu_items(Workbench& bench, std::string_view menu) {
  const Document& document = bench.editor.document;
  for (const Action& action : std::ranges::find(action_menus(), menu, &ActionMenu::name)->actions) {
    std::string name = action.name;
    if (name == "Undo") name += " " + document.undo_label();
    if (name == "Redo") name += " " + document.redo_label();
    const bool is_ticked = action.tick != nullptr && bench.*action.tick;
    if (ImGui::MenuItem(name.c_str(), action.shortcut.label, is_ticked, is_possible(action, bench)))
      action.run(bench);
  }
}

void run_action(Workbench& bench, std::string_view name) {
  for (const ActionMenu& menu : action_menus()) {
    const auto action = std::ranges::find(menu.actions, name, &Action::name);
    if (action != menu.actions.end() && is_possible(*action, bench)) action->run(bench);
  }
}

void run_shortcuts(Workbench& bench) {
  const ImGuiIO& io = ImGui::GetIO();
  if (bench.is_steered()) {
    if (is_key_pressed(Keys::Escape) || is_key_pressed(Keys::F5)) bench.stop();
    return;
  }
  if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
    // Taking the focus from every window closes all pop-ups. A dialog answers Escape itself.
    if (is_key_pressed(Keys::Escape) && !bench.is_asking()) ImGui::SetWindowFocus(nullptr);
    return;
  }
  if (ImGui::IsAnyMouseDown()) return;
  for (const ActionMenu& menu : action_menus()) {
    // While a field is being typed in, the other keys are its own.
    if (ImGui::IsAnyItemActive() && &menu != action_menus().data()) break;
    for (const Action& action : menu.actions) {
      const Shortcut& keys = action.shortcut;
      if (io.KeyCtrl == keys.ctrl && io.KeyShift == keys.shift &&
          is_key_pressed(keys.key, action.repeats) && is_possible(action, bench)) {
        action.run(bench);
      }
    }
  }
}

}  // namespace tutti::studio
