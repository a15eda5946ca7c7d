#include "shared/level_json/text/strict_text.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "shared/level/limits.hpp"
#include "shared/system/utf16.hpp"

namespace tutti {
namespace {

// JSON begins with an ASCII character, so a zero byte tells UTF-16 that has no mark.
std::string as_utf8(std::string_view bytes) {
  if (bytes.size() < 2) return std::string{bytes};
  if (bytes.starts_with("\xfe\xff") || bytes[0] == 0)
    return utf8_from_utf16(std::string{bytes}, std::endian::big);
  if (bytes.starts_with("\xff\xfe") || bytes[1] == 0)
    return utf8_from_utf16(std::string{bytes}, std::endian::little);
  return std::string{bytes};
}

void end_lines_with_lf(std::string& text) {
  for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    if (text[at + 1] != '\n') text[at] = '\n';
  }
}

// The place of the closing quote, or of the line's end if there is none.
std::size_t end_of_string(const std::string& text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at) {
    if (text[at] == '\\') ++at;
  }
  return at;
}

// Whether the comment that starts here has an end.
bool blank_comment(std::string& text, std::size_t at) {
  const bool is_block = text[at + 1] == '*';
  const std::size_t close = text.find(is_block ? "*/" : "\n", at + 2);
  if (is_block && close == std::string::npos) return false;
  const std::size_t end = is_block ? close + 2 : std::min(close, text.size());
  std::replace_if(text.data() + at, text.data() + end, [](char c) { return c != '\n'; }, ' ');
  return true;
}

// Gives the most values that the text can hold.
std::optional<std::size_t> blank_extras(std::string& text, Diagnostics& found) {
  const auto refuse = [&](std::size_t at, std::string message) {
    const auto line = static_cast<int>(std::count(text.data(), text.data() + at, '\n') + 1);
    found.error({.message = std::move(message), .line = line});
    return std::nullopt;
  };
  std::size_t values = 1;
  int depth = 0;
  char previous = 0;
  char* spare_comma = nullptr;  // A comma after a value, with nothing behind it yet.
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == ' ' || c == '\n' || c == '\t' || c == '\r') continue;
    if (c == '/' && (text[at + 1] == '/' || text[at + 1] == '*')) {
      if (!blank_comment(text, at)) return refuse(at, "this comment has no closing */");
      continue;
    }
    const bool opens = c == '[' || c == '{';
    if (opens && ++depth > kMaxJsonNesting) {
      return refuse(at, fmt::format("JSON nesting is over the limit of {}", kMaxJsonNesting));
    }
    if ((opens || c == ',') && ++values > kMaxJsonValues) {
      return refuse(at, fmt::format("the file is over the limit of {} values", kMaxJsonValues));
    }
    if (c == ']' || c == '}') {
      --depth;
      if (spare_comma) *spare_comma = ' ';
    }
    spare_comma = c == ',' && previous != '[' && previous != '{' ? &text[at] : nullptr;
    previous = c;
    if (c == '"') at = end_of_string(text, at);
  }
  return values;
}

}  // namespace

std::optional<StrictText> make_strict(std::string_view bytes, Diagnostics& found) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  std::string text = as_utf8(bytes);
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  end_lines_with_lf(text);
  const std::optional<std::size_t> values = blank_extras(text, found);
  if (!values) return std::nullopt;
  return StrictText{std::move(text), *values};
}

}  // namespace tutti
