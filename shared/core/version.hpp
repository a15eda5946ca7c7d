#pragma once

#include <cstdint>
#include <string_view>

namespace tutti {

// Anything that changes a hash raises this, and replays of older versions must still verify.
inline constexpr std::uint32_t kRulesVersion = 1;

[[nodiscard]] std::string_view program_version();

}  // namespace tutti
