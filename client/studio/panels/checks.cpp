#include <fmt/format.h>

#include "client/studio/panels/panels.hpp"

namespace tutti::studio {
namespace {

// Gives whether it was clicked.
bool note_row(const std::string& words, Color color) {
  const Rect room = room_left();
  const float indent = em(1.1F);
  const float wrap = room.size.x - indent;
  const IdScope scope{static_cast<std::size_t>(ImGui::GetCursorPosY())};
  ImGui::SetCursorScreenPos(im(room.corner + Vec2{indent, 0}));
  show_words(words, wrap);
  const Rect row{room.corner, {room.size.x, max_of(ImGui::GetItemRectSize().y, 1)}};
  ImGui::SetCursorScreenPos(im(row.corner));
  const bool is_clicked = ImGui::InvisibleButton("note", im(row.size));
  if (ImGui::IsItemHovered()) fill_box(row, faded(kWhite, 0.08F), 2);
  draw_disc(room.corner + Vec2{em(0.35F), em(0.55F)}, em(0.22F), color);
  return is_clicked;
}

void list_file_faults(const Diagnostics& faults) {
  if (faults.errors.empty() && faults.warnings.empty()) return;
  section("The file on disk");
  if (!faults.errors.empty()) paragraph("It is read again as soon as it changes.");
  const auto list = [](const std::vector<Diagnostic>& entries, Color color) {
    for (const Diagnostic& entry : entries) {
      const std::string line = entry.line > 0 ? fmt::format("Line {}: ", entry.line) : "";
      note_row(line + (entry.path.empty() ? "" : entry.path + ": ") + entry.message, color);
    }
  };
  list(faults.errors, kAlarm);
  list(faults.warnings, kCaution);
}

void list_findings(Workbench& bench) {
  Editor& editor = bench.editor;
  section("Likely mistakes");
  if (bench.checker.findings().empty()) paragraph("None found.", kGood);
  for (const Finding& finding : bench.checker.findings()) {
    if (!note_row(finding.message, finding.is_error ? kAlarm : kCaution)) continue;
    bench.go_to(finding.subject);
    if (!finding.key || !find_key(editor.draft(), *finding.key)) continue;
    editor.select_keys({*finding.key});
    bench.seek(finding.key->time + editor.start_of(finding.subject));
  }
}

void list_hits(Workbench& bench) {
  section("Hits of the last try");
  if (bench.hits.empty()) paragraph("None. F5 lets you try the level, and F6 the bot.");
  for (const MarkedHit& hit : bench.hits) {
    const Draft& draft = bench.editor.draft();
    const std::string words =
        fmt::format("{}, bar {}: {}", minutes_and_seconds(to_seconds(hit.time, draft.stage->fps)),
                    bar_and_beat_text(bench.editor.tempo(), hit.time),
                    draft.has(hit.hazard) ? display_name(hit.hazard, draft) : "deleted");
    if (!note_row(words, kAlarm)) continue;
    bench.go_to(hit.hazard);
    bench.seek(hit.time);
  }
}

}  // namespace

std::size_t count_of_checks(const Workbench& bench) {
  const Diagnostics& faults = bench.project->file_faults();
  return faults.errors.size() + faults.warnings.size() + bench.checker.findings().size();
}

void run_checks(Workbench& bench) {
  list_file_faults(bench.project->file_faults());
  list_findings(bench);
  list_hits(bench);
}

}  // namespace tutti::studio
