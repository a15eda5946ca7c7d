#include "shared/core/names.hpp"

#include <cstdint>
#include <utility>

#include <utf8proc.h>

#include "shared/core/bytes.hpp"

namespace tutti {
namespace {

bool is_blank(std::int32_t code) {
  constexpr std::int32_t kEmptyBraillePattern = 0x2800;
  return utf8proc_category(code) == UTF8PROC_CATEGORY_ZS || code == kEmptyBraillePattern;
}

bool is_invisible(std::int32_t code) { return utf8proc_get_property(code)->ignorable != 0; }

// Whether an invisible character changes how the one before it is drawn.
bool shapes(std::int32_t code, std::int32_t before) {
  constexpr std::int32_t kFirstScriptThatJoins = 0x600;  // Arabic. Emoji lie above it too.
  const unsigned kind = utf8proc_get_property(code)->boundclass;
  return before >= kFirstScriptThatJoins &&
         (kind == UTF8PROC_BOUNDCLASS_EXTEND || kind == UTF8PROC_BOUNDCLASS_ZWJ);
}

}  // namespace

std::string visible_name(std::string_view name) {
  std::string visible;
  std::int32_t latest_seen = 0;
  while (!name.empty()) {
    std::int32_t code = 0;
    const utf8proc_ssize_t size =
        utf8proc_iterate(bytes_of(name).data(), static_cast<utf8proc_ssize_t>(name.size()), &code);
    if (size <= 0) break;
    const std::string_view letter = name.substr(0, size);
    name.remove_prefix(size);
    if (is_blank(code)) {
      latest_seen = ' ';
    } else if (!is_invisible(code)) {
      if (std::exchange(latest_seen, code) == ' ' && !visible.empty()) visible += ' ';
      visible += letter;
    } else if (shapes(code, latest_seen)) {
      visible += letter;
    }
  }
  return visible;
}

}  // namespace tutti
