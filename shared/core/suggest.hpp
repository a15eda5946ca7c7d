#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace tutti {

// The known name that `name` is most likely a slip for, if any is close. Letter case is ignored.
[[nodiscard]] std::optional<std::string_view> nearest_name(std::string_view name,
                                                           std::span<const std::string_view> known);

// "; did you mean 'OutQuad'?", or nothing if no name is close.
[[nodiscard]] std::string did_you_mean(std::string_view name,
                                       std::span<const std::string_view> known);

}  // namespace tutti
