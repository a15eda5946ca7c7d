#include "client/studio/gui/number_fields.hpp"
#include "client/studio/gui/text_input.hpp"
#include "client/studio/model/object_commands.hpp"
#include "client/studio/panels/panels.hpp"
#include "shared/core/text.hpp"
#include "shared/level_json/level_schema.hpp"

namespace tutti::studio {
namespace {

// Gives the tempo once a few taps have come in a row.
std::optional<float> tap_tempo() {
  static std::vector<Instant> taps;
  const Instant now = std::chrono::steady_clock::now();
  if (!taps.empty() && (now - taps.back() > std::chrono::seconds{2} || taps.size() > 256))
    taps.clear();
  taps.push_back(now);
  if (taps.size() < 4) return std::nullopt;
  return static_cast<float>(
      std::round(60 * static_cast<double>(taps.size() - 1) / in_seconds(now - taps.front())));
}

void run_song_file(Workbench& bench, const std::string& file) {
  field("File", "Ogg, MP3, FLAC or WAV. It is copied into the level's folder.",
        file.empty() ? 0 : 1);
  const float width = ImGui::CalcItemWidth();
  if (file.empty() ? primary_button("Choose a song…", width)
                   : words_button("song", printable(file), width))
    bench.dialog = Dialog::song;
  if (file.empty()) return;
  ImGui::SameLine();
  if (icon_button("silence", Icon::cross, "Use no song"))
    bench.editor.change("use no song", [](Edit& edit) { edit.stage().music->file.clear(); });
}

void run_song_rows(Workbench& bench) {
  Editor& editor = bench.editor;
  const Music music = editor.stage().music.value_or(Music{});
  const int fps = editor.stage().fps;
  run_song_file(bench, music.file);
  std::vector<TempoChange> changes = editor.tempo().changes();
  TempoChange& first = changes.front();
  number_field(
      "Tempo", first.bpm, {kMinBpm, kMaxBpm, 0.1F, 1, "%.2f bpm"},
      "Sets the grid, and is guessed when you choose a song. Later changes are under Timing.");
  if (auto seconds = static_cast<float>(to_seconds(first.time, fps));
      number_field("First beat", seconds, {-3600, 3600, 0.002F, 1, "%.3f s"},
                   "Where the first bar begins. It moves only the grid."))
    first.time = from_seconds(seconds, fps);
  float skipped = music.offset;
  const bool skips = !music.file.empty() &&
                     number_field("Skip", skipped, {-3600, 14'400, 0.01F, 1, "%.3f s"},
                                  "How much of the song is left out before the level starts");
  if (ImGui::Button("Tap tempo"))
    first.bpm = clamp_to(tap_tempo().value_or(first.bpm), kMinBpm, kMaxBpm);
  tooltip("Play the song, and click on each beat");
  if (changes != editor.tempo().changes()) editor.change_tempo(std::move(changes));
  if (skips) editor.skip_into_song(skipped);
  if (music.file.empty()) return;
  ImGui::SameLine();
  if (!ImGui::Button("End with the song")) return;
  editor.change("change length", [](Edit& edit) {
    edit.stage().length = end_of_song(edit.stage(), edit.media()).value_or(edit.stage().length);
  });
}

bool colors_row(std::vector<Color>& colors) {
  bool is_changed = false;
  const auto continue_line = [] {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < ImGui::GetFrameHeight()) ImGui::NewLine();
  };
  for (std::size_t slot = 0; slot < colors.size(); ++slot) {
    is_changed |= color_input(("##" + std::to_string(slot)).c_str(), colors[slot], true);
    continue_line();
  }
  const std::size_t count = colors.size();
  if (icon_button("more", Icon::plus, "Add a slot") && count < kThemeSlots)
    colors.push_back(kWhite);
  continue_line();
  if (icon_button("fewer", Icon::cross, "Delete the last slot", kQuietInk, false) && count > 1)
    colors.pop_back();
  return is_changed || colors.size() != count;
}

bool theme_rows(Level& stage, const std::string& name) {
  std::string typed = name;
  ImGui::SetNextItemWidth(-em(3.6F));
  const bool is_renamed = text_input("##name", typed, ImGuiInputTextFlags_EnterReturnsTrue);
  tooltip("Enter renames it");
  ImGui::SameLine();
  ImGui::BeginDisabled(std::ranges::count(stage.theme, name, &Key<std::string>::value) > 0);
  const bool is_deleted = ImGui::Button("Delete", {-1, 0});
  ImGui::EndDisabled();
  tooltip("Only a theme that no key uses can be deleted");
  const bool is_changed = colors_row(stage.themes.at(name));
  ImGui::Spacing();
  if (is_deleted) return stage.themes.erase(name) > 0;
  if (!is_renamed || typed.empty() || stage.themes.contains(typed)) return is_changed;
  stage.themes[typed] = std::move(stage.themes.extract(name).mapped());
  for (Key<std::string>& key : stage.theme) {
    if (key.value == name) key.value = typed;
  }
  return true;
}

bool themes_rows(Level& stage) {
  std::vector<std::string> names;
  names.reserve(stage.themes.size());
  for (const auto& [name, colors] : stage.themes) names.push_back(name);
  bool is_changed = false;
  for (const std::string& name : names) {
    const IdScope scope{name};
    is_changed |= theme_rows(stage, name);
  }
  if (!ImGui::Button("Add a theme")) return is_changed;
  const std::string name =
      free_name("theme", [&](const std::string& taken) { return stage.themes.contains(taken); });
  stage.themes[name] =
      names.empty() ? std::vector{kNight, kAlarm, kInk} : stage.themes.at(names.back());
  if (stage.theme.empty()) stage.theme = {{.value = name}};
  return true;
}

// It takes effect when the field is left, since every time in the level changes with it.
bool fps_field(int& fps) {
  static std::optional<int> pending;
  int shown = pending.value_or(fps);
  whole_field("Frames a second", shown, 1, kMaxFps, "Everything keeps its time in seconds");
  pending = ImGui::IsItemActive() ? std::optional{shown} : std::nullopt;
  return ImGui::IsItemDeactivated() && std::exchange(fps, shown) != shown;
}

bool rules_rows(const Workbench& bench, Level& stage) {
  const Editor& editor = bench.editor;
  bool is_fixed = stage.seed.value != 0;
  const bool is_changed =
      any_changed({time_fields(bench).instant_field("End", stage.length), fps_field(stage.fps),
                   check_field("Fixed seed", is_fixed, "Every match then rolls what you see here"),
                   choice_field("Hierarchy", stage.hierarchy, kNamesOf<Hierarchy>,
                                "Affine lets a parent's uneven scale shear its children")});
  stage.seed = is_fixed ? editor.seed() : Seed{};
  return is_changed;
}

}  // namespace

void run_level_form(Workbench& bench) {
  Editor& editor = bench.editor;
  section("Song");
  run_song_rows(bench);
  Level stage = editor.stage();
  section("About");
  bool is_changed = any_changed({text_field("Name", stage.name), text_field("Author", stage.author),
                                 text_field("Description", stage.description),
                                 text_field("License", stage.license)});
  is_changed |= rules_rows(bench, stage);
  section("Themes");
  is_changed |= themes_rows(stage);
  if (stage.fps != editor.stage().fps) {
    bench.is_looping = false;
    bench.wants_views_reset = true;
    return editor.set_fps(stage.fps);
  }
  if (is_changed) editor.change("change level", [&](Edit& edit) { edit.stage() = stage; });
}

}  // namespace tutti::studio
