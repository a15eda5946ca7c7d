#include <fmt/format.h>

#include "client/studio/model/editor.hpp"
#include "client/studio/model/retiming.hpp"
#include "shared/level/validate_report.hpp"

namespace tutti::studio {

const TempoMap& Editor::tempo() const {
  if (std::exchange(stage_of_tempo_, draft().stage) != draft().stage) tempo_.emplace(stage());
  return *tempo_;
}

void Editor::note_grid_change(const TempoMap& before) {
  if (before == tempo()) return;
  const bool goes_on = grid_change_ && grid_change_->second == before && !before_move_onto_grid_;
  before_move_onto_grid_.reset();
  grid_change_ = {goes_on ? grid_change_->first : before, tempo()};
}

bool Editor::offers_move_onto_grid() const {
  if (!grid_change_ || grid_change_->second != tempo() || outline().object_count() == 0)
    return false;
  if (before_move_onto_grid_ && *before_move_onto_grid_ != document.version()) return false;
  // A new metre, or a change to the same tempo, moves nothing.
  const TempoMap& earlier = grid_change_->first;
  const auto moves = [&](LevelTime time) {
    return std::abs(to_frames(tempo().carried_from(earlier, time) - time)) > 0.01;
  };
  return moves(stage().length) ||
         std::ranges::any_of(tempo().changes(), [&](const TempoChange& change) {
           return moves(change.time) || moves(change.time - frames(1));
         });
}

void Editor::answer_grid_offer(bool moves_objects) {
  if (!moves_objects || !offers_move_onto_grid()) return grid_change_.reset();
  const TempoMap& earlier = grid_change_->first;
  std::optional<std::string> warning;
  for (const Subject subject : outline().members("")) {
    const Object& object = draft().object(subject);
    const LevelTime last = object.start + duration_of(object, stage()) - LevelTime{1};
    if (object.prefab.empty() ||
        tempo().slowing_from(earlier, object.start) == tempo().slowing_from(earlier, last))
      continue;
    warning =
        fmt::format("{} crosses a change of tempo, and follows only the first: unpack or split it",
                    in_quotes(object.id));
  }
  const Version before = document.version();
  if (!change("move onto the grid", [&](Edit& edit) { move_onto_grid(edit, outline(), earlier); }))
    return;
  complaint = warning;
  if (document.version() == before) return grid_change_.reset();
  before_move_onto_grid_ = before;
}

void Editor::change_tempo(std::vector<TempoChange> changes) {
  const TempoMap before = tempo();
  change("change tempo", [&](Edit& edit) { edit.stage().editor.tempo = std::move(changes); });
  note_grid_change(before);
}

void Editor::skip_into_song(float seconds) {
  const TempoMap before = tempo();
  change("skip into the song", [&](Edit& edit) {
    Level& level = edit.stage();
    Music& music = level.music ? *level.music : level.music.emplace();
    const double skipped = std::clamp(double{seconds} - music.offset, -1e6, 1e6);
    music.offset = seconds;
    level.editor.tempo = before.changes();
    for (TempoChange& change : level.editor.tempo)
      change.time = change.time - from_seconds(skipped, level.fps);
    for (Marker& marker : level.editor.markers)
      marker.time = marker.time - from_seconds(skipped, level.fps);
  });
  note_grid_change(before);
}

void Editor::add_marker() {
  const LevelTime time = snapped(playhead);
  change("add marker", [&](Edit& edit) {
    std::vector<Marker>& markers = edit.stage().editor.markers;
    const auto place = std::ranges::lower_bound(markers, time, {}, &Marker::time);
    if (place != markers.end() && place->time == time) return;
    markers.insert(place, {time, fmt::format("Marker {}", markers.size() + 1)});
  });
}

void Editor::set_fps(int fps) {
  if (offers_move_onto_grid()) {
    complaint = "first say whether everything is to move onto the new grid";
    return;
  }
  const double seconds = to_seconds(playhead, stage().fps);
  selection.keys.clear();
  change("change frames a second", [&](Edit& edit) { change_fps(edit, outline(), fps); });
  seek(from_seconds(seconds, stage().fps));
}

}  // namespace tutti::studio
