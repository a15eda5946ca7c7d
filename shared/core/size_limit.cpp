#include "shared/core/size_limit.hpp"

#include <fmt/format.h>

#include "shared/core/text.hpp"

namespace tutti {

std::string size_over_limit(std::size_t bytes, std::size_t limit) {
  // byte_size keeps four digits, so it may hide a difference of one part in a thousand.
  if (limit < 1024 || bytes - limit > limit / 500)
    return fmt::format("{}; the limit is {}", byte_size(bytes), byte_size(limit));
  return fmt::format("{} bytes; the limit is {} ({} bytes)", bytes, byte_size(limit), limit);
}

}  // namespace tutti
