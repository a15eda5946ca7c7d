// shared/math, lane by lane and to the bit. kernels.cpp includes this once for each instruction
// set, which is why it has no guard. MulAdd would round differently, and must not be used.

#include <hwy/highway.h>

#include "shared/math/trig.hpp"
#include "shared/timeline/simd/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace tutti::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, kLanes>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<FloatTag>;

inline constexpr FloatTag kFloats;
inline constexpr IntTag kInts;
inline constexpr std::size_t kWidth = hn::MaxLanes(kFloats);

HWY_INLINE Floats all(float value) { return hn::Set(kFloats, value); }

HWY_INLINE Floats pick(Mask mask, float yes, float no) {
  return hn::IfThenElse(mask, all(yes), all(no));
}

struct Vectors {
  Floats x;
  Floats y;
};

HWY_INLINE Vectors operator+(Vectors a, Vectors b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE Vectors operator-(Vectors a, Vectors b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE Vectors operator*(Vectors a, Vectors b) { return {a.x * b.x, a.y * b.y}; }
HWY_INLINE Vectors operator*(Vectors v, Floats factor) { return {v.x * factor, v.y * factor}; }

struct Matrices {
  Vectors x_axis;
  Vectors y_axis;
  Vectors origin;
};

HWY_INLINE Vectors direction(const Matrices& m, Vectors v) {
  return m.x_axis * v.x + m.y_axis * v.y;
}
HWY_INLINE Vectors point(const Matrices& m, Vectors v) { return m.origin + direction(m, v); }

HWY_INLINE Matrices operator*(const Matrices& outer, const Matrices& inner) {
  return {direction(outer, inner.x_axis), direction(outer, inner.y_axis),
          point(outer, inner.origin)};
}

// From the constant term upwards.
template <class... Higher>
HWY_INLINE Floats polynomial([[maybe_unused]] Floats x, float lowest, Higher... higher) {
  if constexpr (sizeof...(higher) == 0) {
    return all(lowest);
  } else {
    return all(lowest) + x * polynomial(x, higher...);
  }
}

HWY_INLINE Vectors headings(Floats radians) {
  if constexpr (kWidth == 1) {
    const Vec2 single = heading(hn::GetLane(radians));
    return {all(single.x), all(single.y)};
  }
  const Floats quarters = hn::Floor(radians * all(2 / kPi) + all(0.5F));
  const Floats rest = radians - quarters * all(1.5703125F) - quarters * all(4.837512969970703e-4F) -
                      quarters * all(7.549789954891882e-8F);
  const Floats raised = hn::IfThenElse(rest < all(-0.8F), all(-0.8F), rest);
  const Floats x = hn::IfThenElse(all(0.8F) < raised, all(0.8F), raised);

  const Floats xx = x * x;
  const Floats sine =
      x + x * xx * polynomial(xx, -1.0F / 6, 1.0F / 120, -1.0F / 5040, 1.0F / 362880);
  const Floats cosine = polynomial(xx, 1.0F, -0.5F, 1.0F / 24, -1.0F / 720, 1.0F / 40320);

  const Floats quadrant = quarters - all(4) * hn::Floor(quarters * all(0.25F));
  const Mask is_odd = hn::Or(quadrant == all(1), quadrant == all(3));
  const Mask is_opposite = quadrant > all(1);
  const Vectors turned{hn::IfThenElse(is_odd, hn::Neg(sine), cosine),
                       hn::IfThenElse(is_odd, cosine, sine)};
  return {hn::IfThenElse(is_opposite, hn::Neg(turned.x), turned.x),
          hn::IfThenElse(is_opposite, hn::Neg(turned.y), turned.y)};
}

// For exponents from -126 to 127.
HWY_INLINE Floats powers_of_two(Floats exponent) {
  const Floats whole = hn::Floor(exponent + all(0.5F));
  const Floats x = (exponent - whole) * all(0.693147180559945F);
  const Floats series =
      polynomial(x, 1.0F, 1.0F, 0.5F, 1.0F / 6, 1.0F / 24, 1.0F / 120, 1.0F / 720);
  const Ints biased = hn::ConvertTo(kInts, whole) + hn::Set(kInts, 127);
  return series * hn::BitCast(kFloats, hn::ShiftLeft<23>(biased));
}

HWY_INLINE Floats bounces_out(Floats u) {
  const Mask first = u < all(1 / 2.75F);
  const Mask second = u < all(2 / 2.75F);
  const Mask third = u < all(2.5F / 2.75F);
  const Floats middle = hn::IfThenElse(second, pick(first, 0, 1.5F / 2.75F),
                                       pick(third, 2.25F / 2.75F, 2.625F / 2.75F));
  const Floats height =
      hn::IfThenElse(second, pick(first, 0, 0.75F), pick(third, 0.9375F, 0.984375F));
  return all(7.5625F) * (u - middle) * (u - middle) + height;
}

// Whether each ease is `kind` or one listed after it.
HWY_INLINE Mask is_from(Ints codes, EaseKind kind) {
  return hn::RebindMask(kFloats, codes > hn::Set(kInts, ease_code(kind) - 1));
}

HWY_INLINE Mask is_of_family(Ints codes, EaseKind in) {
  const auto next = static_cast<EaseKind>(static_cast<int>(in) + 3);
  return hn::AndNot(is_from(codes, next), is_from(codes, in));
}

HWY_INLINE Mask is_paired(Ints codes) {
  return hn::RebindMask(kFloats, hn::TestBit(codes, hn::Set(kInts, 2)));
}

HWY_INLINE Mask is_mirrored(Ints codes, Floats progress) {
  const Mask is_out = hn::RebindMask(kFloats, hn::TestBit(codes, hn::Set(kInts, 1)));
  return hn::Or(is_out, hn::AndNot(progress < all(0.5F), is_paired(codes)));
}

// An ease takes three steps: where to read its family's In curve; that curve; and the share that
// follows from it. The progress lies between 0 and 1, both left out.
HWY_INLINE Floats curve_arguments(Ints codes, Floats progress) {
  const Floats halves = pick(is_paired(codes), 2, 1);
  return hn::IfThenElse(is_mirrored(codes, progress), halves - halves * progress,
                        halves * progress);
}

HWY_INLINE Floats shares_of_curves(Ints codes, Floats progress, Floats curves) {
  const Floats scaled = curves * pick(is_paired(codes), 0.5F, 1);
  return hn::IfThenElse(is_mirrored(codes, progress), all(1) - scaled, scaled);
}

HWY_INLINE Mask needs_series(Ints codes) {
  return hn::Or(
      hn::Or(is_of_family(codes, EaseKind::in_sine), is_of_family(codes, EaseKind::in_expo)),
      is_of_family(codes, EaseKind::in_elastic));
}

// The families that need no series. Every lane computes them all and keeps its own, which costs
// less than sorting the segments by family each time that a key passes.
HWY_INLINE Floats simple_curves(Ints codes, Floats u) {
  const Floats square = u * u;
  const Floats pull = pick(is_paired(codes), 1.70158F * 1.525F, 1.70158F);
  Floats curve = hn::IfThenElse(is_from(codes, EaseKind::in_quad), square, u);
  curve = hn::IfThenElse(is_from(codes, EaseKind::in_cubic), square * u, curve);
  curve = hn::IfThenElse(is_from(codes, EaseKind::in_quart), square * square, curve);
  curve = hn::IfThenElse(is_from(codes, EaseKind::in_quint), square * square * u, curve);
  curve = hn::IfThenElse(is_from(codes, EaseKind::in_circ),
                         all(1) - hn::Sqrt((all(1) - u) * (all(1) + u)), curve);
  curve = hn::IfThenElse(is_from(codes, EaseKind::in_back), square * ((pull + all(1)) * u - pull),
                         curve);
  return hn::IfThenElse(is_from(codes, EaseKind::in_bounce), all(1) - bounces_out(all(1) - u),
                        curve);
}

HWY_INLINE Floats series_curves(Ints codes, Floats u) {
  const Mask paired = is_paired(codes);
  const Mask is_elastic = is_from(codes, EaseKind::in_elastic);
  const Floats x = all(10) * (u - all(1));
  const Floats power = powers_of_two(x);
  const Floats phase =
      (x - pick(paired, 1.125F, 0.75F)) * pick(paired, 2 * kPi / 4.5F, 2 * kPi / 3);
  const Vectors wave = headings(hn::IfThenElse(is_elastic, phase, u * all(kPi / 2)));
  const Floats curve = hn::IfThenElse(is_from(codes, EaseKind::in_expo), power, all(1) - wave.x);
  return hn::IfThenElse(is_elastic, hn::Neg(power) * wave.y, curve);
}

}  // namespace tutti::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
