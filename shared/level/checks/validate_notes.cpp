#include "shared/level/checks/validate_notes.hpp"

#include <bit>

#include <fmt/format.h>

#include "shared/level/checks/validate_values.hpp"
#include "shared/level/limits.hpp"

namespace tutti {
namespace {

void check_tempo_change(const TempoChange& change, const LevelPath& where, FaultReport& report) {
  report.add(where / "frame", fault_in(change.time));
  if (!(change.bpm >= kMinBpm && change.bpm <= kMaxBpm))
    report.add(where / "bpm", fmt::format("bpm must be from {} to {}", kMinBpm, kMaxBpm));
  if (change.beats_per_bar < 1 || change.beats_per_bar > kMaxBeatsPerBar)
    report.add(where / "beats_per_bar", fmt::format("a bar has 1 to {} beats", kMaxBeatsPerBar));
  if (!std::has_single_bit(static_cast<std::uint32_t>(change.beat_note)) || change.beat_note < 2 ||
      change.beat_note > 16)
    report.add(where / "beat_note", "beat_note must be 2, 4, 8 or 16");
}

}  // namespace

void check_editor_notes(const EditorNotes& notes, FaultReport& report) {
  const LevelPath editor{"editor"};
  const LevelPath markers = editor / "markers";
  const LevelPath tempo = editor / "tempo";
  report.add(markers, fault_in_count(notes.markers.size(), kMaxEditorNotes, "markers"));
  report.add(tempo, fault_in_count(notes.tempo.size(), kMaxEditorNotes, "tempo changes"));
  for (std::size_t i = 0; i < notes.markers.size(); ++i) {
    report.add(markers[i] / "frame", fault_in(notes.markers[i].time));
    report.add(markers[i] / "name", fault_in_name(notes.markers[i].name));
  }
  for (std::size_t i = 0; i < notes.tempo.size(); ++i) {
    check_tempo_change(notes.tempo[i], tempo[i], report);
    if (i > 0 && notes.tempo[i].time <= notes.tempo[i - 1].time)
      report.add(tempo[i] / "frame", "a tempo change must come after the one before it");
  }
}

}  // namespace tutti
