#pragma once

#include <algorithm>

#include "shared/core/text.hpp"

namespace tutti {

// Takes what lies before the first `mark` off the front of `text`, and gives it trimmed.
inline std::string_view take_until(char mark, std::string_view& text) {
  const std::string_view part = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return trimmed(part);
}

}  // namespace tutti
