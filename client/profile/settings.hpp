#pragma once

#include <filesystem>

#include "client/input/key_bindings.hpp"
#include "client/render/render_options.hpp"
#include "protocol/link/invite.hpp"
#include "shared/math/ease.hpp"

namespace tutti {

inline constexpr int kMaxAudioOffsetMs = 500;
inline constexpr int kMaxFrameCap = 360;
inline constexpr int kMaxTransitionMs = 2000;
inline constexpr std::size_t kMaxRememberedServers = 12;
inline constexpr std::size_t kMaxSettingsBytes = std::size_t{64} << 10;

// What a player has chosen, kept from one run to the next.
struct Settings {
  friend bool operator==(const Settings&, const Settings&) = default;

  // Puts it first, in place of any other entry for that server.
  void remember(const Invite& invite);
  // Keys that were chosen by letter become the places that those letters have. The default ones
  // are places anyway.
  void fix_keys_to_places(const KeyLabels& layout);

  std::string name;
  int music_volume = 80;  // Both of 100.
  int effects_volume = 80;
  int audio_offset_ms = 0;
  bool fullscreen = false;
  int frame_cap = 0;  // 0 follows the screen.
  RenderOptions render;
  KeyBindings keys;
  // If not, `keys` name letters, wherever the layout has them. See `fix_keys_to_places`.
  bool are_keys_places = false;
  PadBindings buttons;
  bool rumble = true;
  std::string transition;  // An effect's name. Empty leaves each change of screen its own.
  EaseKind transition_ease = EaseKind::in_out_sine;
  int transition_ms = 300;
  std::vector<Invite> servers;  // The latest first.
};

// Lines of "key = value". To save them, see settings_file.hpp.
[[nodiscard]] std::string settings_text(const Settings& settings);
// A line that cannot be used leaves its setting at the default, and adds a sentence to `faults`.
[[nodiscard]] Settings parse_settings(std::string_view text, std::vector<std::string>& faults);

// A missing file gives the defaults. So does one that cannot be read, with a fault.
[[nodiscard]] Settings load_settings(const std::filesystem::path& file,
                                     std::vector<std::string>& faults);

}  // namespace tutti
