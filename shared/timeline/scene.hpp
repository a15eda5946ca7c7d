#pragma once

#include "shared/level/instances.hpp"
#include "shared/level/limits.hpp"

// A level at one instant.
namespace tutti {

// What the simulation may know of the camera: neither the window nor the shake is part of it.
struct View {
  Vec2 center;
  Vec2 heading{1, 0};  // (cos, sin) of the camera's rotation
  Vec2 size;           // At the level's ratio.

  friend bool operator==(const View&, const View&) = default;
};

struct Camera {
  Vec2 position;
  float rotation = 0;
  float zoom = 10;
  Vec2 pivot{0.5F, 0.5F};
  Vec2 shake;  // The offset at this instant, for drawing only.
  ScreenLimit screen_limit;
  View view;

  friend bool operator==(const Camera&, const Camera&) = default;
};

struct PlayerRules {
  float size = 1;
  float speed = 1;
  bool visible = true;
  bool control = true;
  bool collision = true;

  friend bool operator==(const PlayerRules&, const PlayerRules&) = default;
};

// Where in the four corner colours a point v of the box, from -0.5 to 0.5, reads its own:
//   bilinear  at v + 0.5
//   angled    at x = clamp(0.5 + dot(v, heading(angle)) / length), y as for bilinear
//   radial    at x = clamp(2 |v| / length), y as for bilinear
struct Gradient {
  enum class Kind : std::uint8_t { bilinear, angled, radial };
  Kind kind = Kind::bilinear;
  float angle = 0;
  float length = 1;

  friend bool operator==(const Gradient&, const Gradient&) = default;
};

// Bottom left, bottom right, top left and top right of the unturned box.
using CornerColors = std::array<Color, 4>;

inline constexpr std::uint32_t kNoText = 0xffff'ffff;

// It lies apart from its object, since it seldom changes while a box is written on every frame.
struct SceneLook {
  CornerColors colors;
  Gradient gradient;
  Uv uv;

  friend bool operator==(const SceneLook&, const SceneLook&) = default;
};

struct SceneObject {
  InstanceIndex instance = 0;
  Affine box;  // Takes the box from -0.5 to 0.5 into the world. All zeros if it was not finite.
  bool drawn = false;
  bool hurts = false;
  std::uint32_t look = 0;        // Its place in Scene::looks.
  std::uint32_t text = kNoText;  // Its place in Scene::texts.

  friend bool operator==(const SceneObject&, const SceneObject&) = default;
};

struct SceneText {
  InstanceIndex instance = 0;
  // Text is laid out in a box of `size`, and `frame` takes that box, centred on (0,0), into the
  // world: so `size` moves the line breaks, while `scale` stretches the letters.
  Vec2 size;
  Affine frame;
  float min_font_size = 1;
  float max_font_size = 1;
  Fill fill;
  Appearing appearing;

  friend bool operator==(const SceneText&, const SceneText&) = default;
};

using PostSetting = std::variant<float, Vec2, Color, bool, Curve>;

struct ScenePostEffect {
  PostEffect effect = PostEffect::bloom;
  std::vector<PostSetting> parameters;  // As in spec_of(effect).

  friend bool operator==(const ScenePostEffect&, const ScenePostEffect&) = default;
};

struct Scene {
  LevelTime time;
  Camera camera;
  PlayerRules player;
  Color background = kBlack;
  std::array<Color, kThemeSlots> theme;
  std::vector<ScenePostEffect> post;  // Those that are on.
  std::vector<SceneObject> objects;   // Every live instance, in no promised order.
  std::vector<SceneLook> looks;       // One for each of the objects.
  std::vector<SceneText> texts;       // More about those of them that are text.

  friend bool operator==(const Scene&, const Scene&) = default;
  [[nodiscard]] const SceneLook& look_of(const SceneObject& object) const {
    return looks[object.look];
  }
};

}  // namespace tutti
