#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "shared/core/ids.hpp"
#include "shared/core/result.hpp"
#include "shared/core/time.hpp"

namespace tutti {

enum class Mode : std::uint8_t { survival, coop, rescue };
inline constexpr std::array kModes{Mode::survival, Mode::coop, Mode::rescue};

// In these modes players bring each other back, and so share their fate.
constexpr bool is_team_mode(Mode mode) { return mode != Mode::survival; }

inline constexpr int kMaxLives = 16;
inline constexpr int kMinSpeed = 50;
inline constexpr int kMaxSpeed = 200;
inline constexpr int kMaxPlayers = 1024;  // Slots in one match, those who left included.
// Four hours of level at half speed.
inline constexpr Tick kMaxMatchTicks{8 * 60 * 60 * kTicksPerSecond};

struct MatchOptions {
  Mode mode = Mode::survival;
  int lives = 3;    // 0 is zen: hits count, but cost nothing.
  int speed = 100;  // The playhead's speed, in hundredths.
  Seed seed;
  // With this the match is practice: it starts there, nobody is out for good, and nobody is ranked.
  std::optional<LevelTime> practice_from;

  friend bool operator==(const MatchOptions&, const MatchOptions&) = default;
};

Status check_options(const MatchOptions& options);

// The lowest rules version that has these options. It is the version of a match that uses them.
[[nodiscard]] std::uint32_t rules_version_of(const MatchOptions& options);

[[nodiscard]] std::string_view mode_name(Mode mode);
Result<Mode> parse_mode(std::string_view name);
// From a factor as people write it, such as 1.5, to hundredths.
Result<int> speed_from_factor(double factor);
// Gives where practice starts on a level of that length, or says why it cannot start there.
Result<LevelTime> practice_start_at(double seconds, LevelTime length, int fps);

}  // namespace tutti
