#pragma once

#include <array>
#include <cstdint>
#include <variant>
#include <vector>

#include "shared/core/time.hpp"
#include "shared/math/color.hpp"
#include "shared/math/ease.hpp"

// What a key can hold. Random values are rolled once for each key, and then blend like any other.
namespace tutti {

template <class T>
struct Either {
  T first;
  T second;

  friend bool operator==(const Either&, const Either&) = default;
};

struct RandomNumber {
  float min = 0;
  float max = 0;
  float step = 0;  // Rounds down to a multiple; 0 leaves the roll alone.

  friend bool operator==(const RandomNumber&, const RandomNumber&) = default;
};

struct RandomRect {
  Vec2 first;
  Vec2 second;
  float step = 0;

  friend bool operator==(const RandomRect&, const RandomRect&) = default;
};

struct RandomDisc {
  Vec2 center;
  float radius = 0;

  friend bool operator==(const RandomDisc&, const RandomDisc&) = default;
};

struct RandomLine {
  Vec2 from;
  Vec2 to;
  float step = 0;

  friend bool operator==(const RandomLine&, const RandomLine&) = default;
};

struct ThemeColor {
  std::uint8_t slot = 0;
  float alpha = 1;  // Multiplies the slot's own.

  friend bool operator==(const ThemeColor&, const ThemeColor&) = default;
};

// Each channel is rolled apart.
struct RandomChannels {
  Color min;
  Color max;

  friend bool operator==(const RandomChannels&, const RandomChannels&) = default;
};

// One roll serves all channels.
struct RandomBlend {
  Color from;
  Color to;

  friend bool operator==(const RandomBlend&, const RandomBlend&) = default;
};

using NumberValue = std::variant<float, RandomNumber, Either<float>>;
using VectorValue = std::variant<Vec2, RandomRect, RandomDisc, RandomLine, Either<Vec2>>;
using ColorValue = std::variant<Color, ThemeColor, RandomChannels, RandomBlend, Either<Color>>;

enum class PaintLayout : std::uint8_t { flat, vertical, horizontal, corners, angled, radial };

// How a colour key covers its box. Colours that the layout does not use stay at their default.
struct Paint {
  PaintLayout layout = PaintLayout::flat;
  // flat: the colour. vertical: bottom, top. horizontal: left, right. angled: from, to.
  // radial: centre, rim. corners: bottom left, bottom right, top left, top right.
  std::array<ColorValue, 4> colors{};
  float angle = 0;   // angled: the direction from the first colour to the second
  float length = 1;  // angled, radial: the share of the box that the blend spans

  friend bool operator==(const Paint&, const Paint&) = default;
};

struct Uv {
  Vec2 tiling{1, 1};
  Vec2 offset;

  friend bool operator==(const Uv&, const Uv&) = default;
};

struct FontSize {
  NumberValue max = 1.0F;
  NumberValue min = 1.0F;  // Unused, and at its default, unless `automatic`.
  bool automatic = false;

  friend bool operator==(const FontSize&, const FontSize&) = default;
};

enum class FillDirection : std::uint8_t { forward, backward, from_center, to_center };
enum class AppearingMode : std::uint8_t { random, forward, backward };

struct Fill {
  float share = 1;
  FillDirection direction = FillDirection::forward;

  friend bool operator==(const Fill&, const Fill&) = default;
};

struct Appearing {
  float share = 0;
  AppearingMode mode = AppearingMode::random;

  friend bool operator==(const Appearing&, const Appearing&) = default;
};

struct Shake {
  float intensity = 1;
  float speed = 1;
  float x = 1;
  float y = 1;

  friend bool operator==(const Shake&, const Shake&) = default;
};

struct Ratio {
  float width = 16;
  float height = 9;

  friend bool operator==(const Ratio&, const Ratio&) = default;
};

// A fixed ratio has min == max. "none" is not `limited`, and keeps both at 16:9.
struct ScreenLimit {
  bool limited = true;
  Ratio min;
  Ratio max;

  friend bool operator==(const ScreenLimit&, const ScreenLimit&) = default;
};

template <class Value>
struct Key {
  LevelTime time;
  Value value;
  Ease ease;              // Shapes the segment that arrives at this key.
  bool relative = false;  // Numbers and vectors only: adds to the previous key's rolled value.

  friend bool operator==(const Key&, const Key&) = default;
};

// In rising order of time, no two keys at one time. A bare value is one key at time 0.
template <class Value>
using Track = std::vector<Key<Value>>;

}  // namespace tutti
