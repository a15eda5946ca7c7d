#pragma once

#include "client/studio/model/checker.hpp"
#include "client/studio/model/library.hpp"
#include "client/studio/model/preview.hpp"
#include "client/studio/model/shared_clipboard.hpp"
#include "client/studio/model/song.hpp"
#include "client/studio/model/trial.hpp"
#include "client/studio/studio_folders.hpp"

namespace tutti::studio {

enum class Dialog : std::uint8_t {
  none,
  welcome,
  new_level,
  open,
  save_as,
  export_level,
  song,
  texture,
  font,
  unsaved
};
enum class SideTab : std::uint8_t { inspector, level, timing, checks };
enum class Departure : std::uint8_t { menu, quit, host };

struct MarkedHit {
  LevelTime time;
  Subject hazard{};
};

// What all panels share while one level is open.
struct Workbench {
  static constexpr std::size_t kMaxMarkedHits = 1000;

  Workbench(std::unique_ptr<Project> opened, StudioFolders given);

  // Once a frame, before the panels.
  void advance(Instant now, double seconds, const std::function<Input()>& read_controls);
  [[nodiscard]] bool is_running() const { return is_playing || trial; }
  [[nodiscard]] bool is_steered() const { return trial && trial->pilot() == Pilot::person; }
  void toggle_playing();
  void start_trial(Pilot pilot);
  // A trial goes back to where it began.
  void stop();
  void seek(LevelTime time);
  // An empty one is none.
  void set_loop(LevelTime from, LevelTime until);
  // Loops over the selected objects, or else between the markers or bar lines around the playhead.
  void toggle_loop();
  [[nodiscard]] float playing_rate() const { return trial ? 1 : is_playing ? speed : 0; }
  [[nodiscard]] bool is_asking() const {
    return dialog != Dialog::none || project->can_recover() || project->is_in_conflict();
  }
  // Selects it, and has the timeline show its row, at an instant when it is alive.
  void go_to(Subject subject);

  // Each gives whether it worked, and else says why not.
  bool succeeds(const Status& status);
  bool save();
  // Runs `next` at once, or when unsaved work has been saved or given up.
  void unless_unsaved(std::function<void()> next);
  void depart(Departure where);
  void say(std::string_view words, bool is_trouble = false);

  std::unique_ptr<Project> project;
  Editor& editor;
  StudioFolders folders;
  Library library;
  SharedClipboard clipboard;
  Preview preview;
  Checker checker;
  Waveform waveform;

  bool is_playing = false;
  float speed = 1;
  bool is_looping = false;
  TempoMap::Cell loop;
  std::optional<Trial> trial;
  LevelTime trial_start;
  Version trial_version{};
  std::vector<MarkedHit> hits;  // The hits that the latest trial took.

  bool shows_hitboxes = false;
  bool shows_effects = true;
  bool shows_avatar = true;
  bool shows_frames = false;
  bool shows_library = false;
  bool shows_eases = false;
  bool shows_help = false;
  bool is_over_picture = false;  // The pointer is.
  Dialog dialog = Dialog::none;
  std::function<void()> after_saving;

  // Requests, which whoever they are for takes.
  std::optional<SideTab> wanted_tab;
  bool wants_focus_shown = false;
  bool wants_keys_shown = false;
  bool wants_picture_selected = false;
  bool wants_views_reset = false;
  std::unique_ptr<Project> next_project;
  Dialog next_dialog = Dialog::none;  // To open along with it.
  std::optional<Departure> departure;

  std::string message;
  bool is_message_trouble = false;
  double message_seconds = 0;  // That are left.
};

// "ball", or what it is if it has no id.
[[nodiscard]] std::string display_name(Subject subject, const Draft& draft);

}  // namespace tutti::studio
