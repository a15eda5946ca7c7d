#include "client/studio/panels/workbench.hpp"

#include <fmt/format.h>

#include "client/studio/model/object_commands.hpp"
#include "client/ui/page.hpp"
#include "shared/core/text.hpp"

namespace tutti::studio {

Workbench::Workbench(std::unique_ptr<Project> opened, StudioFolders given)
    : project(std::move(opened)), editor(project->editor), folders(std::move(given)) {}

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
    editor.seek(editor.playhead + from_seconds(seconds, editor.stage().fps));
    is_playing = editor.playhead < editor.stage().length;
  }
}

void Workbench::toggle_playing() {
  if (is_running()) return stop();
  if (editor.playhead == editor.stage().length) editor.seek({});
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
