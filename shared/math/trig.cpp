#include "shared/math/trig.hpp"

#include <bit>
#include <cstdint>

namespace tutti {

Vec2 heading(float radians) {
  // A quarter turn in three parts, the first two short enough that their multiples are exact.
  constexpr float kQuarterHigh = 1.5703125F;
  constexpr float kQuarterMiddle = 4.837512969970703e-4F;
  constexpr float kQuarterLow = 7.549789954891882e-8F;
  const float quarters = std::floor(radians * (2 / kPi) + 0.5F);
  const float rest =
      radians - quarters * kQuarterHigh - quarters * kQuarterMiddle - quarters * kQuarterLow;
  // Beyond a million turns a float no longer resolves the angle; the result still has length 1.
  const float x = clamp_to(rest, -0.8F, 0.8F);

  // Taylor series, whose next terms are below 3e-8 here.
  const float xx = x * x;
  const float sine =
      x + x * xx * (-1.0F / 6 + xx * (1.0F / 120 + xx * (-1.0F / 5040 + xx * (1.0F / 362880))));
  const float cosine =
      1 + xx * (-0.5F + xx * (1.0F / 24 + xx * (-1.0F / 720 + xx * (1.0F / 40320))));

  const float quadrant = quarters - 4 * std::floor(quarters * 0.25F);
  if (quadrant == 1) return {-sine, cosine};
  if (quadrant == 2) return {-cosine, -sine};
  if (quadrant == 3) return {sine, -cosine};
  return {cosine, sine};
}

float two_to_the(float exponent) {
  const float bounded = exponent > -126 ? min_of(exponent, 127) : -126;
  const float whole = std::floor(bounded + 0.5F);
  const float x = (bounded - whole) * 0.693147180559945F;
  const float series =
      1 +
      x * (1 + x * (0.5F + x * (1.0F / 6 + x * (1.0F / 24 + x * (1.0F / 120 + x * (1.0F / 720))))));
  return series * std::bit_cast<float>((static_cast<std::int32_t>(whole) + 127) << 23);
}

}  // namespace tutti
