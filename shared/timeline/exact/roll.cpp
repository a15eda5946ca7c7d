#include "shared/timeline/exact/roll.hpp"

#include "shared/core/overloaded.hpp"
#include "shared/core/random.hpp"
#include "shared/math/trig.hpp"

namespace tutti {
namespace {

// Up to four independent numbers in [0, 1).
class Channels {
 public:
  explicit Channels(const Roll& roll) : first_(roll.part * 4) {
    const Dice& dice = roll.dice;
    const auto layer = static_cast<std::uint64_t>(dice.layer);
    const auto key_time = static_cast<std::uint64_t>(roll.key_time.units);
    absorb(layer << 32 | dice.seed.value);
    absorb(static_cast<std::uint32_t>(dice.salt));
    absorb(static_cast<std::uint64_t>(dice.start.units));
    absorb(key_time << 16 | static_cast<std::uint16_t>(roll.track));
  }

  float operator[](std::uint32_t channel) const {
    return unit_from_bits(scramble(bits_ + (first_ + channel + 1) * kStride));
  }

 private:
  static constexpr std::uint64_t kStride = 0x9e37'79b9'7f4a'7c15;

  void absorb(std::uint64_t word) { bits_ = scramble((bits_ + kStride) ^ word); }

  std::uint64_t bits_ = 0;
  std::uint32_t first_;
};

float stepped(float value, float step) {
  if (!(step > 0)) return value;
  // As floats, 0.9 / 0.3 is a hair under 3; the author meant a whole number of steps.
  const float steps = value / step;
  const float nearest = std::floor(steps + 0.5F);
  const bool is_whole = std::abs(steps - nearest) <= std::abs(steps) * 0x1p-22F;
  return (is_whole ? nearest : std::floor(steps)) * step;
}

Vec2 stepped(Vec2 value, float step) { return {stepped(value.x, step), stepped(value.y, step)}; }

template <class T>
T tossed(const Either<T>& either, const Roll& roll) {
  return Channels{roll}[0] < 0.5F ? either.first : either.second;
}

Vec2 point_in(const RandomRect& rect, const Channels& unit) {
  const Vec2 point{mix(rect.first.x, rect.second.x, unit[0]),
                   mix(rect.first.y, rect.second.y, unit[1])};
  return stepped(point, rect.step);
}

// The root spreads the points evenly over the area.
Vec2 point_in(const RandomDisc& disc, const Channels& unit) {
  return disc.center + heading(unit[1] * (2 * kPi)) * (disc.radius * std::sqrt(unit[0]));
}

Vec2 point_in(const RandomLine& line, const Channels& unit) {
  return stepped(mix(line.from, line.to, unit[0]), line.step);
}

Color color_in(const RandomChannels& range, const Channels& unit) {
  return {mix(range.min.r, range.max.r, unit[0]), mix(range.min.g, range.max.g, unit[1]),
          mix(range.min.b, range.max.b, unit[2]), mix(range.min.a, range.max.a, unit[3])};
}

Color color_in(const RandomBlend& blend, const Channels& unit) {
  return mix(blend.from, blend.to, unit[0]);
}

}  // namespace

float rolled(const NumberValue& value, const Roll& roll) {
  return std::visit(Overloaded{[](float plain) { return plain; },
                               [&](const Either<float>& either) { return tossed(either, roll); },
                               [&](const RandomNumber& range) {
                                 const float unit = Channels{roll}[0];
                                 return stepped(mix(range.min, range.max, unit), range.step);
                               }},
                    value);
}

Vec2 rolled(const VectorValue& value, const Roll& roll) {
  return std::visit(Overloaded{[](Vec2 plain) { return plain; },
                               [&](const Either<Vec2>& either) { return tossed(either, roll); },
                               [&](const auto& area) { return point_in(area, Channels{roll}); }},
                    value);
}

Color rolled(const ColorValue& value, const Roll& roll, const Palette& theme) {
  return std::visit(Overloaded{[](Color plain) { return plain; },
                               [&](ThemeColor themed) {
                                 Color color = theme.at(themed.slot);
                                 color.a *= themed.alpha;
                                 return color;
                               },
                               [&](const Either<Color>& either) { return tossed(either, roll); },
                               [&](const auto& range) { return color_in(range, Channels{roll}); }},
                    value);
}

}  // namespace tutti
