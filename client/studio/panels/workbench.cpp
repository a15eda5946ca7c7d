#include "client/studio/panels/workbench.hpp"

#include <fmt/format.h>

#include "client/studio/model/object_commands.hpp"
#include "client/ui/page.hpp"
#include "shared/core/text.hpp"

namespace tutti::studio {

Workbench::Workbench(std::unique_ptr<Project> opened, StudioFolders given)
    : project(std::move(opened)),
      editor(project->editor),
      folders(std::move(given)),
      library(folders.library),
      clipboard(folders.clipboard) {}

void Workbench::advance(Instant now, double seconds, const std::function<Input()>& read_controls) {
  project->update(now);
  checker.follow(editor.document, now);
  message_seconds -= seconds;
  if (const auto complaint = std::exchange(editor.complaint, {})) say(*complaint, true);
  if (trial && (trial->match().finished || editor.document.version() != trial_version)) {
    if (trial->match().finished) say(fmt::format("The level ended. Hits: {}", hits.size()));
    stop();
  }
  if (trial) {
    for (const TrialHit& hit : trial->advance(seconds, read_controls)) {
      if (hits.size() < kMaxMarkedHits) hits.push_back({hit.time, preview.subject_of(hit.hazard)});
    }
    editor.seek(trial->match().playhead);
  } else if (is_playing) {
    LevelTime time = editor.playhead + from_seconds(seconds * speed, editor.stage().fps);
    const LevelTime end = std::min(loop.until, editor.stage().length);
    if (is_looping && loop.from < end && editor.playhead < end && time >= end)
      time = loop.from + LevelTime{(time - end).units % (end - loop.from).units};
    editor.seek(time);
    is_playing = editor.playhead < editor.stage().length;
  }
}

void Workbench::toggle_playing() {
  if (is_running()) return stop();
  if (editor.playhead == editor.stage().length) editor.seek({});
  if (is_looping && editor.playhead >= loop.until) editor.seek(loop.from);
  is_playing = true;
}

void Workbench::start_trial(Pilot pilot) {
  stop();
  const auto baked = preview.bake_exactly(editor.document);
  if (!baked) return say(baked.error().message, true);
  trial_start = editor.playhead < editor.stage().length ? editor.playhead : LevelTime{};
  trial_version = editor.document.version();
  trial.emplace(*baked, editor.seed(), trial_start, pilot);
  hits.clear();
}

void Workbench::stop() {
  if (trial) editor.seek(trial_start);
  if (is_playing) editor.seek(editor.snapped(editor.playhead));
  trial.reset();
  is_playing = false;
}

void Workbench::seek(LevelTime time) {
  trial.reset();
  editor.seek(time);
}

void Workbench::set_loop(LevelTime from, LevelTime until) {
  loop = {std::max(from, LevelTime{}), std::min(until, editor.stage().length)};
  is_looping = loop.from < loop.until;
}

void Workbench::toggle_loop() {
  if (std::exchange(is_looping, false)) return;
  TempoMap::Cell around{editor.stage().length, {}};
  for (const Subject subject : editor.selection.subjects) {
    if (!is_object(subject)) continue;
    const LevelTime start = editor.start_of(subject);
    const LevelTime end = start + duration_of(editor.draft().object(subject), editor.stage());
    around = {std::min(around.from, start), std::max(around.until, end)};
  }
  if (around.from < around.until) return set_loop(around.from, around.until);
  const std::vector<Marker>& markers = editor.stage().editor.markers;
  around = markers.empty() ? editor.tempo().cell_at(editor.playhead, Snap::bar)
                           : TempoMap::Cell{{}, editor.stage().length};
  for (const Marker& marker : markers) {
    if (marker.time <= editor.playhead) around.from = std::max(around.from, marker.time);
    if (marker.time > editor.playhead) around.until = std::min(around.until, marker.time);
  }
  set_loop(around.from, around.until);
}

void Workbench::go_to(Subject subject) {
  if (!editor.draft().has(subject)) return;
  editor.select(subject);
  wants_focus_shown = true;
  if (!is_object(subject)) return;
  const LevelTime age = editor.playhead - editor.start_of(subject);
  if (age < LevelTime{} || age >= duration_of(editor.draft().object(subject), editor.stage()))
    seek(editor.start_of(subject));
}

bool Workbench::succeeds(const Status& status) {
  if (!status) say(status.error().message, true);
  return static_cast<bool>(status);
}

bool Workbench::save() {
  if (!project->file()) {
    dialog = Dialog::save_as;
    return false;
  }
  if (!succeeds(project->save())) return false;
  say("Saved " + printable(project->file()->string()));
  return true;
}

void Workbench::unless_unsaved(std::function<void()> next) {
  if (!project->would_lose_work()) return next();
  stop();
  after_saving = std::move(next);
  dialog = Dialog::unsaved;
}

void Workbench::depart(Departure where) {
  unless_unsaved([this, where] { departure = where; });
}

void Workbench::say(std::string_view words, bool is_trouble) {
  message = capitalised(words);
  is_message_trouble = is_trouble;
  message_seconds = is_trouble ? 8 : 4;
}

std::string display_name(Subject subject, const Draft& draft) {
  if (subject == Subject::level) return "Level";
  if (subject == Subject::camera) return "Camera";
  if (subject == Subject::player) return "Players";
  if (subject == Subject::effects) return "Effects";
  const Object& object = draft.object(subject);
  if (!object.id.empty()) return printable(object.id, 80);
  const std::string kind = !object.prefab.empty() ? printable(object.prefab, 80)
                           : object.text          ? "text"
                                                  : "object";
  return fmt::format("{} #{}", kind, slot_of(subject));
}

}  // namespace tutti::studio
