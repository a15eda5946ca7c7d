#include "client/profile/settings.hpp"

#include <fmt/format.h>

#include "client/ui/transition.hpp"
#include "shared/core/lines.hpp"
#include "shared/replay/header.hpp"
#include "shared/system/line_file.hpp"

namespace tutti {
namespace {

struct WholeSetting {
  std::string_view key;
  int Settings::* member;
  int min;
  int max;
};

constexpr std::array kWholeSettings{
    WholeSetting{"music_volume", &Settings::music_volume, 0, 100},
    WholeSetting{"effects_volume", &Settings::effects_volume, 0, 100},
    WholeSetting{"audio_offset_ms", &Settings::audio_offset_ms, -kMaxAudioOffsetMs,
                 kMaxAudioOffsetMs},
    WholeSetting{"frame_cap", &Settings::frame_cap, 0, kMaxFrameCap},
    WholeSetting{"transition_ms", &Settings::transition_ms, 0, kMaxTransitionMs},
};

std::string_view post_effect_name(std::size_t index) {
  return spec_of(static_cast<PostEffect>(index)).name;
}

bool read_switch(std::string_view value, bool& target) {
  if (value != "true" && value != "false") return false;
  target = value == "true";
  return true;
}

bool read_listed_setting(Settings& settings, std::string_view key, std::string_view value) {
  for (const WholeSetting& whole : kWholeSettings) {
    const std::optional<std::int64_t> number = parse_whole(value);
    if (key != whole.key || !number || *number < whole.min || *number > whole.max) continue;
    settings.*whole.member = static_cast<int>(*number);
    return true;
  }
  for (std::size_t effect = 0; effect < kPostEffects; ++effect) {
    if (key != "effect_off" || value != post_effect_name(effect)) continue;
    settings.render.effects_off.set(effect);
    return true;
  }
  for (std::size_t move = 0; move < kMoveNames.size(); ++move) {
    if (key != fmt::format("key.{}", kMoveNames.at(move)) || !find_key(value)) continue;
    settings.keys.bind(move, *find_key(value));
    return true;
  }
  for (std::size_t move = 0; move < kPadMoveNames.size(); ++move) {
    const std::optional<PadButton> button = find_button(value);
    if (key != fmt::format("pad.{}", kPadMoveNames.at(move)) || !button ||
        !PadBindings::can_bind(*button))
      continue;
    settings.buttons.bind(move, *button);
    return true;
  }
  return false;
}

bool read_setting(Settings& settings, std::string_view key, std::string_view value) {
  if (key == "fullscreen") return read_switch(value, settings.fullscreen);
  if (key == "rumble") return read_switch(value, settings.rumble);
  if (key == "keys_by_place") return read_switch(value, settings.are_keys_places);
  if (key == "calm") return read_switch(value, settings.render.calm);
  if (key == "name") {
    settings.name = printable(value, kMaxNameBytes);
  } else if (key == "transition" && (value.empty() || find_transition(value) != nullptr)) {
    settings.transition = value;
  } else if (key == "transition_ease" && find_ease(value)) {
    settings.transition_ease = *find_ease(value);
  } else if (key == "server" && Invite::parse(value) &&
             settings.servers.size() < kMaxRememberedServers) {
    settings.servers.push_back(*Invite::parse(value));
  } else {
    return read_listed_setting(settings, key, value);
  }
  return true;
}

Settings parse_setting_lines(const TextLines& lines, std::vector<std::string>& faults) {
  Settings settings;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::string_view line = trimmed(lines[index]);
    if (is_blank_or_comment(line)) continue;
    std::string_view value = line;
    const std::string_view key = take_until('=', value);
    if (is_utf8(line) && read_setting(settings, key, trimmed(value))) continue;
    faults.push_back(fmt::format("line {} of your settings {}: {}", index + 1,
                                 is_utf8(line) ? "was ignored" : "is not UTF-8, and was ignored",
                                 printable(line, 80)));
  }
  return settings;
}

}  // namespace

void Settings::fix_keys_to_places(const KeyLabels& layout) {
  if (are_keys_places || keys == KeyBindings{}) return;
  const KeyBindings letters = keys;
  for (std::size_t move = 0; move < kMoveNames.size(); ++move)
    keys.bind(move, layout.place_of_letter(letters.keys.at(move)));
  are_keys_places = true;
}

void Settings::remember(const Invite& invite) {
  std::erase_if(servers, [&](const Invite& other) { return other.server == invite.server; });
  servers.insert(servers.begin(), invite);
  if (servers.size() > kMaxRememberedServers) servers.pop_back();
}

std::string settings_text(const Settings& settings) {
  std::string text =
      fmt::format("name = {}\nfullscreen = {}\ncalm = {}\ntransition = {}\ntransition_ease = {}\n",
                  settings.name, settings.fullscreen, settings.render.calm, settings.transition,
                  ease_name(settings.transition_ease));
  for (const WholeSetting& whole : kWholeSettings) {
    text += fmt::format("{} = {}\n", whole.key, settings.*whole.member);
  }
  for (std::size_t move = 0; move < kMoveNames.size(); ++move) {
    text +=
        fmt::format("key.{} = {}\n", kMoveNames.at(move), key_name(settings.keys.keys.at(move)));
  }
  text +=
      fmt::format("keys_by_place = {}\nrumble = {}\n", settings.are_keys_places, settings.rumble);
  for (std::size_t move = 0; move < kPadMoveNames.size(); ++move) {
    text += fmt::format("pad.{} = {}\n", kPadMoveNames.at(move),
                        button_name(settings.buttons.buttons.at(move)));
  }
  for (std::size_t effect = 0; effect < kPostEffects; ++effect) {
    if (settings.render.effects_off.test(effect))
      text += fmt::format("effect_off = {}\n", post_effect_name(effect));
  }
  for (const Invite& invite : settings.servers) text += fmt::format("server = {}\n", invite.text());
  return text;
}

Settings parse_settings(std::string_view text, std::vector<std::string>& faults) {
  return parse_setting_lines(split_lines(text), faults);
}

Settings load_settings(const std::filesystem::path& file, std::vector<std::string>& faults) {
  const Result<TextLines> lines = read_lines(file, kMaxSettingsBytes);
  if (lines) return parse_setting_lines(*lines, faults);
  faults.push_back("the default settings are in use: " + lines.error().message);
  return {};
}

}  // namespace tutti
