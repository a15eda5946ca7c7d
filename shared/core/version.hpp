#pragma once

#include <cstdint>
#include <string_view>

namespace tutti {

// The newest rules that this program knows. It plays every version up to this one.
//
// Rules only grow: new behaviour is a new mode or option, without which every hash is what it was.
// So a match follows the lowest version that its options need, which rules_version_of gives, and
// this number enters no hash, header or board.
inline constexpr std::uint32_t kRulesVersion = 2;

[[nodiscard]] std::string_view program_version();

}  // namespace tutti
