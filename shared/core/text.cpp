#include "shared/core/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>
#include <utf8proc.h>

#include "shared/core/bytes.hpp"

namespace tutti {
namespace {

constexpr std::int32_t kBadByte = -1;

struct CodePoint {
  std::int32_t value = kBadByte;
  std::size_t size = 1;
};

CodePoint first_code_point(std::string_view text) {
  std::int32_t value = 0;
  const auto size =
      utf8proc_iterate(bytes_of(text).data(), static_cast<utf8proc_ssize_t>(text.size()), &value);
  return size > 0 ? CodePoint{value, static_cast<std::size_t>(size)} : CodePoint{};
}

bool is_plain_ascii(char letter) { return letter >= ' ' && letter <= '~'; }

bool is_safe_to_show(std::int32_t code) {
  if (code == kBadByte) return false;
  const bool overrides_direction =
      (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  const utf8proc_category_t category = utf8proc_category(code);
  return !overrides_direction && category != UTF8PROC_CATEGORY_CC &&
         category != UTF8PROC_CATEGORY_ZL && category != UTF8PROC_CATEGORY_ZP;
}

std::string with_unsafe_replaced(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const CodePoint code = first_code_point(text);
    safe += is_safe_to_show(code.value) ? text.substr(0, code.size) : "\uFFFD";
    text.remove_prefix(code.size);
  }
  return safe;
}

}  // namespace

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const CodePoint code = first_code_point(text);
    if (code.value == kBadByte) return false;
    text.remove_prefix(code.size);
  }
  return true;
}

std::vector<std::string_view> graphemes(std::string_view text) {
  std::vector<std::string_view> clusters;
  std::int32_t state = 0;
  std::int32_t previous = kBadByte;
  for (std::size_t at = 0; at < text.size();) {
    const CodePoint code = first_code_point(text.substr(at));
    const bool beside_bad_byte = previous == kBadByte || code.value == kBadByte;
    if (beside_bad_byte) state = 0;
    if (beside_bad_byte || utf8proc_grapheme_break_stateful(previous, code.value, &state)) {
      clusters.push_back(text.substr(at, code.size));
    } else {
      clusters.back() = {clusters.back().data(), clusters.back().size() + code.size};
    }
    previous = code.value;
    at += code.size;
  }
  return clusters;
}

std::string printable(std::string_view text, std::size_t max_bytes) {
  if (text.size() <= max_bytes && std::ranges::all_of(text, is_plain_ascii))
    return std::string{text};
  // One more code point than fits tells whether the last character is whole.
  constexpr std::size_t kLongestCodePoint = 4;
  if (text.size() > max_bytes) text = text.substr(0, max_bytes + kLongestCodePoint);
  std::string shown;
  for (const std::string_view cluster : graphemes(text)) {
    const std::string safe = with_unsafe_replaced(cluster);
    if (shown.size() + safe.size() > max_bytes) break;
    shown += safe;
  }
  return shown;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::optional<std::int64_t> parse_whole(std::string_view text) {
  std::int64_t value = 0;
  const char* end = std::to_address(text.end());
  const auto parsed = std::from_chars(std::to_address(text.begin()), end, value);
  if (parsed.ec != std::errc{} || parsed.ptr != end) return std::nullopt;
  return value;
}

std::string byte_size(std::size_t bytes) {
  constexpr std::array kUnits{"B", "KiB", "MiB", "GiB", "TiB"};
  auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; amount >= 1024 && unit + 1 < kUnits.size(); ++unit) amount /= 1024;
  return fmt::format("{:.4g} {}", amount, kUnits[unit]);
}

}  // namespace tutti
