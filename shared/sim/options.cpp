#include "shared/sim/options.hpp"

#include <cmath>

#include <fmt/format.h>

#include "shared/core/text.hpp"

namespace tutti {

Status check_options(const MatchOptions& options) {
  if (options.mode > kModes.back()) {
    return Error{fmt::format("there is no mode {}", static_cast<int>(options.mode))};
  }
  if (options.lives < 0 || options.lives > kMaxLives) {
    return Error{fmt::format("lives run from 0 to {}, not {}", kMaxLives, options.lives)};
  }
  if (options.speed < kMinSpeed || options.speed > kMaxSpeed) {
    return Error{
        fmt::format("speed runs from {}% to {}%, not {}%", kMinSpeed, kMaxSpeed, options.speed)};
  }
  if (options.seed.value > kMaxSeed) {
    return Error{fmt::format("a seed is at most {}, not {}", kMaxSeed, options.seed.value)};
  }
  if (options.practice_from.value_or(LevelTime{}) < LevelTime{}) {
    return Error{"practice cannot start before the level does"};
  }
  return Ok{};
}

std::uint32_t rules_version_of(const MatchOptions& options) {
  return options.mode == Mode::rescue || options.practice_from ? 2 : 1;
}

std::string_view mode_name(Mode mode) {
  constexpr std::array<std::string_view, kModes.size()> kNames{"survival", "coop", "rescue"};
  return mode <= kModes.back() ? kNames.at(static_cast<std::size_t>(mode)) : "unknown";
}

Result<Mode> parse_mode(std::string_view name) {
  for (const Mode mode : kModes) {
    if (name == mode_name(mode)) return mode;
  }
  return Error{
      fmt::format("unknown mode '{}'; the modes are survival, coop and rescue", printable(name)),
      ErrorKind::usage};
}

Result<LevelTime> practice_start_at(double seconds, LevelTime length, int fps) {
  const double end = to_seconds(length, fps);
  if (seconds >= 0 && seconds < end) return from_seconds(seconds, fps);
  return Error{fmt::format("--from {} lies outside the level, which lasts {:g} s", seconds, end),
               ErrorKind::usage};
}

Result<int> speed_from_factor(double factor) {
  const double hundredths = std::floor(factor * 100 + 0.5);
  if (hundredths < kMinSpeed || hundredths > kMaxSpeed ||
      std::abs(factor * 100 - hundredths) > 1e-6) {
    return Error{"--speed runs from 0.5 to 2, in hundredths", ErrorKind::usage};
  }
  return static_cast<int>(hundredths);
}

}  // namespace tutti
