#include "shared/sim/options.hpp"

#include <cmath>

#include <fmt/format.h>

#include "shared/core/text.hpp"

namespace tutti {

Status check_options(const MatchOptions& options) {
  if (options.mode != Mode::survival && options.mode != Mode::coop) {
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
  return Ok{};
}

// Version 1 has every mode and option so far. A new one gives its version here when it is used.
std::uint32_t rules_version_of(const MatchOptions& /*options*/) { return 1; }

std::string_view mode_name(Mode mode) { return mode == Mode::coop ? "coop" : "survival"; }

Result<Mode> parse_mode(std::string_view name) {
  for (const Mode mode : {Mode::survival, Mode::coop}) {
    if (name == mode_name(mode)) return mode;
  }
  return Error{fmt::format("unknown mode '{}'; the modes are survival and coop", printable(name)),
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
