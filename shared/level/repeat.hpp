#pragma once

#include <span>

#include "shared/level/object.hpp"

namespace tutti {

// The group that stands for copy `number` of an axis, but for its salt.
[[nodiscard]] Object copy_group(const RepeatAxis& axis, std::int32_t number);

// The total salt of that group, from the total of what holds it. It is spread over all 32 bits, so
// that it meets neither the small salts that authors write nor those of another axis.
[[nodiscard]] std::int32_t salt_of_copy(std::int32_t above, std::int32_t number);

// The part of an id that follows a placement's: "2/15/bullet" has a number for each axis, and then
// the id of an object of the prefab. One that ends sooner names a copy's group, and has no `inner`.
struct PathInCopies {
  std::vector<std::int32_t> numbers;
  std::optional<std::string_view> inner;
};
[[nodiscard]] std::optional<PathInCopies> split_copy_numbers(std::string_view path,
                                                             std::span<const RepeatAxis> axes);

}  // namespace tutti
