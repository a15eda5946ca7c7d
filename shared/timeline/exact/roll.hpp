#pragma once

#include "shared/level/instances.hpp"
#include "shared/level/limits.hpp"

// Turns what a key holds into a plain value.
namespace tutti {

// The numbers enter every roll, so a new track takes a new one.
enum class TrackId : std::uint16_t {
  position = 0,
  rotation = 1,
  scale = 2,
  size = 3,
  anchor_min = 4,
  anchor_max = 5,
  pivot = 6,
  color = 7,
  font_size = 8,
  camera_position = 32,
  camera_rotation = 33,
  camera_zoom = 34,
  camera_pivot = 35,
  player_size = 36,
  player_speed = 37,
  background = 38,
  checkpoint = 39,
};

constexpr TrackId post_track(PostEffect effect, std::size_t parameter) {
  return static_cast<TrackId>((static_cast<std::size_t>(effect) + 1) * 256 + parameter);
}

// What all the rolls of one object have in common. The level's own tracks have only the seed.
struct Dice {
  Seed seed;
  std::int32_t layer = 0;
  std::int32_t salt = 0;
  LevelTime start;
};

constexpr Dice dice_of(const Instance& instance, Seed seed) {
  return {seed, instance.layer, instance.salt, instance.start};
}

// Names the rolls of one value. Nothing is hashed until the value turns out to be random.
struct Roll {
  const Dice& dice;
  TrackId track;
  LevelTime key_time;
  std::uint32_t part = 0;  // Tells apart the values of one key, such as a paint's colours.
};

using Palette = std::array<Color, kThemeSlots>;

[[nodiscard]] float rolled(const NumberValue& value, const Roll& roll);
[[nodiscard]] Vec2 rolled(const VectorValue& value, const Roll& roll);
[[nodiscard]] Color rolled(const ColorValue& value, const Roll& roll, const Palette& theme);

}  // namespace tutti
