#include "shared/core/names.hpp"

#include <cstdint>
#include <utility>

#include <utf8proc.h>

#include "shared/core/bytes.hpp"
#include "shared/core/c_library.hpp"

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

std::string case_folded(std::string_view text) {
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(
      bytes_of(text).data(), std::ssize(text), &mapped,
      static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD));
  const Owned<utf8proc_uint8_t, free> owned{mapped};
  return std::string{size < 0 ? text : text_of({mapped, static_cast<std::size_t>(size)})};
}

}  // namespace tutti
