#pragma once

#include <array>
#include <deque>
#include <map>
#include <optional>

#include "shared/level_json/json_document.hpp"
#include "shared/math/color.hpp"

// What an Afterbeat file says, in either dialect and in its own units: seconds and degrees. Texts
// point into the JSON document.
namespace tutti::afterbeat {

enum class Dialect : std::uint8_t { current, legacy };

enum class Randomness : int { none, range, whole_range, either, factor };

struct Keyframe {
  double time = 0;
  std::string_view ease;
  std::array<std::optional<float>, 7> values;
  Randomness randomness = Randomness::none;
  Vec2 random_end;
  float random_step = 0;
  std::string theme;  // Theme events only.

  [[nodiscard]] float value(std::size_t index, float fallback = 0) const {
    return values.at(index).value_or(fallback);
  }
};

using Keyframes = std::vector<Keyframe>;  // In order of time; two may share one.

enum class ObjectType : int {
  normal,
  helper,
  decoration,
  empty,
  hit,
  no_hit,
  new_empty,
  particles
};
enum class Autokill : int { never, last_key, after_last_key, after_start, song_time };
enum class GradientType : int { none, linear, reversed_linear, radial, reversed_radial };
enum class ShapeFamily : int { square, circle, triangle, arrow, text, hexagon };
enum class RenderLayer : int { normal, above_player, background };

struct Polygon {
  int sides = 3;
  float roundness = 0;
  float thickness = 1;
  int slices = 3;
  bool inverted = false;
};

struct SourceObject {
  std::string_view id;
  std::string_view parent;
  ObjectType type = ObjectType::normal;
  double start = 0;
  Autokill autokill = Autokill::never;
  double autokill_value = 0;
  std::array<bool, 3> inherit{};  // These two are in the order position, scale, rotation.
  std::array<double, 3> delay{};
  Vec2 origin;
  int depth = 0;
  RenderLayer render_layer = RenderLayer::normal;
  ShapeFamily shape = ShapeFamily::square;
  int shape_option = 0;
  Polygon polygon;
  std::string_view text;
  GradientType gradient = GradientType::none;
  float gradient_angle = 0;
  float gradient_length = 1;
  Keyframes position;
  Keyframes scale;
  Keyframes rotation;
  Keyframes color;
};

struct Placement {
  std::string_view id;
  std::string_view prefab;
  std::string_view parent;
  double time = 0;
  Vec2 position;
  Vec2 scale{1, 1};
  float rotation = 0;
  int copies = 1;
  double copy_interval = 0;
};

// What a level, or one of its prefabs, holds.
struct Contents {
  double lead = 0;  // What a prefab adds to the time of its placements.
  std::vector<SourceObject> objects;
  std::vector<Placement> placements;
};

struct SourceTheme {
  Color background = kBlack;
  std::vector<Color> objects;
  std::vector<Color> effects;
};

struct SourceCheckpoint {
  double time = 0;
  std::string_view name;
  Vec2 position;
};

// In the order of a .vgd's `events`.
enum class Event : std::uint8_t {
  position,
  zoom,
  rotation,
  shake,
  theme,
  chroma,
  bloom,
  vignette,
  lens,
  grain,
  gradient,
  glitch,
  hue,
  force
};
inline constexpr std::size_t kEvents = 14;

struct Source {
  Dialect dialect = Dialect::current;
  std::string_view title;
  std::string_view creator;
  std::string_view artist;
  std::string_view description;
  Contents contents;
  std::map<std::string_view, Contents> prefabs;
  std::map<std::string, SourceTheme> themes;  // Those that an event names.
  std::vector<SourceCheckpoint> checkpoints;
  std::array<Keyframes, kEvents> events;
  // Texts that the file gives as numbers point into these.
  std::deque<std::string> spelled_numbers;
  std::size_t triggers = 0;
  std::size_t backdrop_objects = 0;

  [[nodiscard]] const Keyframes& keys_of(Event event) const {
    return events.at(static_cast<std::size_t>(event));
  }
};

// Nothing if `root` is neither a level nor a prefab of that game.
[[nodiscard]] std::optional<Dialect> dialect_of(JsonValue root);

[[nodiscard]] bool is_lone_prefab(JsonValue root, Dialect dialect);

[[nodiscard]] Source read_source(JsonValue root, JsonValue metadata, Dialect dialect,
                                 Diagnostics& found);

}  // namespace tutti::afterbeat
