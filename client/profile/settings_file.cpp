#include "client/profile/settings_file.hpp"

#include <algorithm>
#include <map>

#include "shared/core/lines.hpp"
#include "shared/system/line_file.hpp"

namespace tutti {
namespace {

using LinesByKey = std::map<std::string, TextLines>;

std::string key_of_line(std::string_view line) { return std::string{take_until('=', line)}; }

LinesByKey lines_by_key(const Settings& settings) {
  LinesByKey lines{{"effect_off", {}}, {"server", {}}};
  for (const std::string& line : split_lines(settings_text(settings)))
    lines[key_of_line(line)].push_back(line);
  return lines;
}

Settings settings_in(const TextLines& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  std::vector<std::string> ignored;
  return parse_settings(text, ignored);
}

bool is_usable_setting(const std::string& line) {
  std::vector<std::string> faults;
  static_cast<void>(parse_settings(line, faults));
  return faults.empty();
}

// The fewest servers whose remembering turns one list into the other, the earliest first.
std::vector<Invite> newly_remembered(const Settings& before, const Settings& after) {
  std::vector<Invite> latest;
  for (const Invite& next : after.servers) {
    Settings replayed = before;
    for (const Invite& invite : latest) replayed.remember(invite);
    if (replayed.servers == after.servers) break;
    latest.insert(latest.begin(), next);
  }
  return latest;
}

// The lists and the key bindings take several lines, which another window may have changed too.
// Gives `after`, with those made by repeating this window's changes on what is stored.
Settings merged_with_stored(Settings stored, const Settings& before, Settings after) {
  for (const Invite& invite : newly_remembered(before, after)) stored.remember(invite);
  for (std::size_t move = 0; move < kMoveNames.size(); ++move) {
    const KeyCode key = after.keys.keys.at(move);
    if (key != before.keys.keys.at(move)) stored.keys.bind(move, key);
  }
  for (std::size_t move = 0; move < kPadMoveNames.size(); ++move) {
    const PadButton button = after.buttons.buttons.at(move);
    if (button != before.buttons.buttons.at(move)) stored.buttons.bind(move, button);
  }
  const auto switched = before.render.effects_off ^ after.render.effects_off;
  after.render.effects_off =
      (stored.render.effects_off & ~switched) | (after.render.effects_off & switched);
  after.servers = stored.servers;
  after.keys = stored.keys;
  after.buttons = stored.buttons;
  return after;
}

enum class UnusableLines : std::uint8_t { keep, replace };

// The new lines go where the key first stood, or else at the end.
void put_lines(TextLines& lines, const std::string& key, const TextLines& fresh,
               UnusableLines unusable) {
  const auto place = std::ranges::find(lines, key, key_of_line) - lines.begin();
  std::erase_if(lines, [&](const std::string& line) {
    return key_of_line(line) == key &&
           (unusable == UnusableLines::replace || is_usable_setting(line));
  });
  lines.insert(lines.begin() + place, fresh.begin(), fresh.end());
}

void apply_changes(TextLines& lines, const Settings& before, const Settings& after) {
  if (lines.empty()) lines = split_lines(settings_text({}));  // To show what can be set.
  const LinesByKey old_lines = lines_by_key(before);
  const LinesByKey new_lines = lines_by_key(after);
  for (const auto& [key, merged] :
       lines_by_key(merged_with_stored(settings_in(lines), before, after))) {
    const bool is_changed = old_lines.at(key) != new_lines.at(key);
    // Reading one binding can swap two keys, so the file must name them all.
    const bool is_implied = (key.starts_with("key.") && before.keys != after.keys) ||
                            (key.starts_with("pad.") && before.buttons != after.buttons);
    if (!is_changed && !is_implied) continue;
    const bool is_a_new_choice = is_changed && key != "effect_off" && key != "server";
    put_lines(lines, key, merged, is_a_new_choice ? UnusableLines::replace : UnusableLines::keep);
  }
}

}  // namespace

Status save_changed_settings(const std::filesystem::path& file, const Settings& before,
                             const Settings& after) {
  return update_lines(file, kMaxSettingsBytes, [&](TextLines& lines) {
    apply_changes(lines, before, after);
    return Ok{};
  });
}

}  // namespace tutti
