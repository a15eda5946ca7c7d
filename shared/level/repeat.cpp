#include "shared/level/repeat.hpp"

#include <cmath>
#include <limits>

#include "shared/core/random.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

// By squaring, since libm's pow differs between platforms.
float whole_power(float base, std::int32_t exponent) {
  constexpr double kLargest = std::numeric_limits<float>::max();
  double result = 1;
  for (double factor = base; exponent > 0; exponent /= 2, factor *= factor) {
    if (exponent % 2 == 1) result *= factor;
  }
  return std::abs(result) <= kLargest ? static_cast<float>(result)
                                      : std::numeric_limits<float>::infinity();
}

}  // namespace

Object copy_group(const RepeatAxis& axis, std::int32_t number) {
  Object group{.start = {axis.every.units * number}, .shape = NoShape{}};
  if (number == 0) return group;
  const auto times = static_cast<float>(number);
  if (axis.position != Vec2{}) group.position = {{.value = axis.position * times}};
  if (axis.rotation != 0) group.rotation = {{.value = axis.rotation * times}};
  if (axis.scale != Vec2{1, 1}) {
    group.scale = {
        {.value = Vec2{whole_power(axis.scale.x, number), whole_power(axis.scale.y, number)}}};
  }
  return group;
}

std::int32_t salt_of_copy(std::int32_t above, std::int32_t number) {
  const auto base = static_cast<std::uint32_t>(above);
  const auto odd_stride = static_cast<std::uint32_t>(scramble(std::uint64_t{base} + 1)) | 1U;
  return static_cast<std::int32_t>(base + odd_stride * static_cast<std::uint32_t>(number + 1));
}

std::optional<PathInCopies> split_copy_numbers(std::string_view path,
                                               std::span<const RepeatAxis> axes) {
  PathInCopies found{.inner = path};
  for (const RepeatAxis& axis : axes) {
    if (!found.inner) break;
    const std::size_t slash = found.inner->find('/');
    const std::string_view digits = found.inner->substr(0, slash);
    const std::int64_t number = parse_whole(digits).value_or(-1);
    if (number < 0 || number >= axis.count || std::to_string(number) != digits) return std::nullopt;
    found.numbers.push_back(static_cast<std::int32_t>(number));
    found.inner = slash == std::string_view::npos ? std::nullopt
                                                  : std::optional{found.inner->substr(slash + 1)};
  }
  return found;
}

}  // namespace tutti
