#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tutti {

[[nodiscard]] bool is_utf8(std::string_view text);

// Splits text into characters as a reader counts them. A bad byte is a character of its own.
[[nodiscard]] std::vector<std::string_view> graphemes(std::string_view text);

// Makes a stranger's text safe to show or log: one line of valid UTF-8 in which bad bytes, control
// characters and direction overrides are U+FFFD, cut between characters to fit `max_bytes`.
[[nodiscard]] std::string printable(std::string_view text, std::size_t max_bytes = 1024);

[[nodiscard]] std::string_view trimmed(std::string_view text);

// In decimal, with nothing around it.
[[nodiscard]] std::optional<std::int64_t> parse_whole(std::string_view text);

// "512 B", "1.5 KiB", "256 MiB".
[[nodiscard]] std::string byte_size(std::size_t bytes);

}  // namespace tutti
