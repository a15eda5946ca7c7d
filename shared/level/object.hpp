#pragma once

#include <optional>
#include <string>

#include "shared/level/values.hpp"

namespace tutti {

inline constexpr std::string_view kCameraParent = "@camera";
inline constexpr std::string_view kPlayerParent = "@player";

enum class ShapeForm : std::uint8_t { square, circle, right_triangle, triangle, polygon };

struct NoShape {
  friend bool operator==(NoShape, NoShape) = default;
};

struct CatalogueShape {
  ShapeForm form = ShapeForm::square;
  std::uint8_t sides = 0;  // polygon only: 5 to 32
  float sector = 1;        // The share of a turn that is kept, clockwise from `sector_start`.
  float sector_start = 0;  // A share of a turn, clockwise from up.
  float thickness = 1;     // 1 is filled.
  bool inverted = false;

  friend bool operator==(const CatalogueShape&, const CatalogueShape&) = default;
};

// One of the level's own `shapes`.
struct CustomShape {
  std::string name;

  friend bool operator==(const CustomShape&, const CustomShape&) = default;
};

using Shape = std::variant<NoShape, CatalogueShape, CustomShape>;

enum class HorizontalAlign : std::uint8_t { center, left, right };
enum class VerticalAlign : std::uint8_t { middle, top, bottom };

struct Text {
  std::string content;
  std::string font;  // A font file in the level's folder, or a family's name.
  std::string mask = "X";
  HorizontalAlign horizontal = HorizontalAlign::center;
  VerticalAlign vertical = VerticalAlign::middle;
  bool wrap = true;

  friend bool operator==(const Text&, const Text&) = default;
};

template <class T>
struct PerTransform {
  T position;
  T scale;
  T rotation;

  friend bool operator==(const PerTransform&, const PerTransform&) = default;
};

enum class HurtsWhen : std::uint8_t { always, opaque };
enum class TextureWrap : std::uint8_t { clamp, repeat, mirror };

// Copy k of an axis is a group that takes each of these steps k times.
struct RepeatAxis {
  std::int32_t count = 1;
  LevelTime every;
  Vec2 position;
  float rotation = 0;
  Vec2 scale{1, 1};

  friend bool operator==(const RepeatAxis&, const RepeatAxis&) = default;
};

struct Object {
  std::string id;      // Empty if the author gave none.
  std::string parent;  // Empty, an id, kCameraParent or kPlayerParent.
  std::string prefab;
  LevelTime start;
  std::optional<LevelTime> duration;  // To the level's end if unset.
  std::int32_t layer = 0;
  std::int32_t salt = 0;
  bool active = true;

  Shape shape = CatalogueShape{};  // Neither applies to a text or to a prefab's placement.
  Shape collider = NoShape{};
  std::string texture;
  TextureWrap texture_wrap = TextureWrap::clamp;
  std::optional<Text> text;

  // What imported levels need. `inherit` and `delay` apply in the affine hierarchy only.
  bool outlive_parent = false;
  HurtsWhen hurts_when = HurtsWhen::always;
  PerTransform<bool> inherit{true, true, true};
  PerTransform<LevelTime> delay{};

  Track<VectorValue> position;
  Track<NumberValue> rotation;
  Track<VectorValue> scale;
  Track<VectorValue> size;
  Track<VectorValue> anchor_min;
  Track<VectorValue> anchor_max;
  Track<VectorValue> pivot;
  Track<Paint> color;
  Track<Uv> uv;
  Track<FontSize> font_size;
  Track<Fill> fill;
  Track<Appearing> appearing;

  std::vector<RepeatAxis> repeat;  // For a prefab's placement only. The outermost comes first.

  friend bool operator==(const Object&, const Object&) = default;
};

}  // namespace tutti
