#include <random>

#include <fmt/format.h>

#include "client/studio/panels/panels.hpp"

namespace tutti::studio {
namespace {

constexpr auto kSnapNames =
    std::to_array<std::string_view>({"No snap", "Frames", "1/32 notes", "1/16 triplets",
                                     "1/16 notes", "1/8 triplets", "1/8 notes", "Beats", "Bars"});
constexpr std::array kSpeeds{1.0F, 0.75F, 0.5F, 0.25F};
constexpr auto kSpeedNames = std::to_array<std::string_view>({"1×", "¾×", "½×", "¼×"});

void gap() { ImGui::SameLine(0, em(0.5F)); }

// In a narrow window, what follows gets a row of its own.
void gap_or_wrap(float width) {
  gap();
  if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

void run_playhead(Workbench& bench) {
  Editor& editor = bench.editor;
  if (icon_button("start", Icon::to_start, "To the start (Home)")) bench.seek({});
  ImGui::SameLine();
  const Icon icon = bench.trial ? Icon::stop : bench.is_playing ? Icon::pause : Icon::play;
  if (icon_button("play", icon, "Play or pause (Space)", kAccent)) bench.toggle_playing();
  ImGui::SameLine();
  ImGui::SetNextItemWidth(em(7.6F));
  const Snap steady = bench.shows_frames ? Snap::frame : Snap::beat;
  LevelTime time =
      bench.is_running() ? editor.tempo().cell_at(editor.playhead, steady).from : editor.playhead;
  if (time_fields(bench).instant_input("##playhead", time)) bench.seek(time);
  ImGui::SameLine();
  const double seconds = to_seconds(editor.playhead, editor.stage().fps);
  const Rect box{room_left().corner, {em(2.9F), ImGui::GetFrameHeight()}};
  ImGui::Dummy(im(box.size));
  draw_words(
      fmt::format("{}.{:02}", minutes_and_seconds(seconds), static_cast<int>(seconds * 100) % 100),
      box, kQuietInk);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(em(3.3F));
  auto speed = static_cast<std::size_t>(std::ranges::find(kSpeeds, bench.speed) - kSpeeds.begin());
  if (choice_input("##speed", speed, kSpeedNames)) bench.speed = kSpeeds.at(speed);
  tooltip("How fast it plays");
  ImGui::SameLine();
  if (bool is_on = bench.is_looping;
      toggle_button("Loop", is_on,
                    "Loops over the selection, or between markers (L). Shift+drag along the "
                    "waveform loops any stretch."))
    bench.toggle_loop();
}

void run_seed(Workbench& bench) {
  Editor& editor = bench.editor;
  auto seed = static_cast<int>(editor.seed().value);
  ImGui::SetNextItemWidth(em(4.8F));
  bool is_changed =
      ImGui::DragInt("##seed", &seed, 0.1F, 1, kMaxSeed, "Seed %d", ImGuiSliderFlags_AlwaysClamp);
  const bool is_fixed = editor.stage().seed.value != 0;
  tooltip(is_fixed ? "The level's own seed, which every match uses"
                   : "What random values are rolled from here. Each match gets a fresh one, unless "
                     "you fix it under Level.");
  ImGui::SameLine();
  if (icon_button("roll", Icon::dice, "Roll again")) {
    seed = static_cast<int>(std::random_device{}() % 99'999 + 1);
    is_changed = true;
  }
  if (!is_changed) return;
  if (bench.trial) bench.stop();
  editor.preview_seed = {static_cast<std::uint32_t>(seed)};
  if (is_fixed)
    editor.change("change seed", [&](Edit& edit) { edit.stage().seed = editor.preview_seed; });
}

}  // namespace

void run_transport(Workbench& bench) {
  Editor& editor = bench.editor;
  run_playhead(bench);
  gap_or_wrap(em(10.5F));
  ImGui::SetNextItemWidth(em(6.3F));
  auto snap = static_cast<std::size_t>(editor.snap);
  if (choice_input("##snap", snap, kSnapNames)) editor.snap = static_cast<Snap>(snap);
  tooltip("What the playhead, spans and keys snap to");
  ImGui::SameLine();
  toggle_button("Auto key", editor.is_recording,
                "On: every change sets a key at the playhead.\nOff: only on tracks that move "
                "already; the others change throughout.");
  gap_or_wrap(em(10.5F));
  run_seed(bench);
  ImGui::SameLine();
  toggle_button("Hitboxes", bench.shows_hitboxes, "Tint whatever hurts (H)");
  gap_or_wrap(em(bench.hits.empty() ? 5.6F : 10));
  if (primary_button("Try it", em(3.2F))) bench.start_trial(Pilot::person);
  tooltip("Play from the playhead, with endless lives (F5)");
  ImGui::SameLine();
  if (ImGui::Button("Bot")) bench.start_trial(Pilot::bot);
  tooltip("Where the bot is hit, players will hardly do better (F6)");
  if (bench.hits.empty()) return;
  ImGui::SameLine();
  ImGui::PushStyleColor(ImGuiCol_Text, im(kAlarm));
  if (ImGui::Button(fmt::format("Hits: {}###hits", bench.hits.size()).c_str()))
    bench.wanted_tab = SideTab::checks;
  ImGui::PopStyleColor();
}

}  // namespace tutti::studio
