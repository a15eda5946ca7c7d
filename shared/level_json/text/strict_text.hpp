#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shared/level/diagnostics.hpp"

namespace tutti {

// More than a level at the limits holds, and few enough to keep a document within 1 GiB.
inline constexpr std::size_t kMaxJsonValues = 64'000'000;

struct StrictText {
  std::string text;
  std::size_t most_values = 0;  // It holds no more than this.
};

// Turns a file as someone saved it into what a strict parser takes, with every value on the same
// line: UTF-8 and LF, with comments and trailing commas blanked. Refuses a text that nests too
// deeply or holds too many values.
[[nodiscard]] std::optional<StrictText> make_strict(std::string_view bytes, Diagnostics& found);

}  // namespace tutti
