#pragma once

#include <optional>
#include <string_view>

#include "shared/core/bytes.hpp"
#include "shared/level_json/json_document.hpp"

// Names the files that people take for a level and that Tutti cannot open as one.
namespace tutti {

[[nodiscard]] std::optional<std::string_view> why_binary_is_no_level(ByteView content);
// For a document that no importer claims. Nothing if it looks like an attempt at our own format.
[[nodiscard]] std::optional<std::string_view> why_json_is_no_level(JsonValue root);

}  // namespace tutti
