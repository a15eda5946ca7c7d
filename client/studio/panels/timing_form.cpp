#include <bit>

#include "client/studio/gui/number_fields.hpp"
#include "client/studio/gui/text_input.hpp"
#include "client/studio/panels/panels.hpp"
#include "shared/level/limits.hpp"

namespace tutti::studio {
namespace {

void metre_inputs(TempoChange& change) {
  constexpr std::array<std::string_view, 4> kBeatNotes{"2", "4", "8", "16"};
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  const float width = (ImGui::CalcItemWidth() - gap) / 2;
  ImGui::SetNextItemWidth(width);
  ImGui::DragInt("##beats", &change.beats_per_bar, 0.05F, 1, kMaxBeatsPerBar, "%d /",
                 ImGuiSliderFlags_AlwaysClamp);
  ImGui::SameLine(0, gap);
  ImGui::SetNextItemWidth(width);
  auto note =
      static_cast<std::size_t>(std::countr_zero(static_cast<unsigned>(change.beat_note)) - 1);
  if (choice_input("##note", note, kBeatNotes)) change.beat_note = 2 << note;
}

// Gives whether it is to be deleted. Its place is in seconds, since it defines the bars.
bool tempo_change_rows(const Editor& editor, TempoChange& change, bool is_first) {
  const int fps = editor.stage().fps;
  field("From bar " + std::to_string(editor.tempo().bar_at(change.time).bar), {}, 1);
  if (auto seconds = static_cast<float>(to_seconds(change.time, fps));
      number_input("##at", seconds, {-3600, kMaxLevelSeconds, 0.002F, 1, "%.3f s"}))
    change.time = from_seconds(seconds, fps);
  if (!is_first) ImGui::SameLine();
  const bool is_deleted = !is_first && icon_button("delete", Icon::cross, "Delete this change");
  field("  Tempo", "Quarter notes a minute", 1);
  number_input("##bpm", change.bpm, {kMinBpm, kMaxBpm, 0.1F, 1, "%.2f bpm"});
  field("  Metre", {}, 1);
  metre_inputs(change);
  ImGui::Spacing();
  return is_deleted;
}

void run_tempo_changes(Editor& editor) {
  section("Tempo and metre");
  std::vector<TempoChange> changes;
  std::size_t row = 0;
  for (TempoChange change : editor.tempo().changes()) {
    const IdScope scope{row++};
    if (!tempo_change_rows(editor, change, changes.empty())) changes.push_back(change);
  }
  if (ImGui::Button("Change them at the playhead")) {
    TempoChange added = editor.tempo().change_at(editor.playhead);
    added.time = editor.snapped(editor.playhead);
    changes.insert(std::ranges::upper_bound(changes, added.time, {}, &TempoChange::time), added);
  }
  if (changes != editor.tempo().changes()) editor.change_tempo(std::move(changes));
}

void run_markers(Workbench& bench) {
  Editor& editor = bench.editor;
  section("Markers");
  std::vector<Marker> markers;
  std::size_t row = 0;
  for (Marker marker : editor.stage().editor.markers) {
    const IdScope scope{row++};
    if (words_button("go", bar_and_beat_text(editor.tempo(), marker.time), em(3.6F)))
      bench.seek(marker.time);
    tooltip("Go there");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-2 * (ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x));
    text_input("##name", marker.name, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::SameLine();
    if (icon_button("move", Icon::open, "Move it to the playhead")) marker.time = editor.playhead;
    ImGui::SameLine();
    if (!icon_button("delete", Icon::cross, "Delete it")) markers.push_back(std::move(marker));
  }
  std::ranges::stable_sort(markers, {}, &Marker::time);
  if (markers != editor.stage().editor.markers)
    editor.change("change markers", [&](Edit& edit) { edit.stage().editor.markers = markers; });
  if (ImGui::Button("Add one at the playhead")) editor.add_marker();
}

}  // namespace

void run_timing_form(Workbench& bench) {
  run_markers(bench);
  const IdScope scope{"tempo"};
  run_tempo_changes(bench.editor);
  paragraph("Markers and the grid are only for editing. They do not change the level's id.");
}

}  // namespace tutti::studio
