#include "shared/timeline/exact/level_tracks.hpp"

#include "shared/core/overloaded.hpp"
#include "shared/core/random.hpp"
#include "shared/math/trig.hpp"
#include "shared/timeline/exact/track.hpp"

namespace tutti {
namespace {

constexpr double kJoltsPerSecond = 20;  // A shake whose speed is 1 has this many.

// It steers avatars, so it is 1 if it overflows.
float multiplier_at(const Track<NumberValue>& track, TrackId id, Seed seed, LevelTime time) {
  const float value = value_at(track, id, {seed}, time, 1.0F);
  return std::isfinite(value) ? max_of(value, 0) : 1;
}

bool switch_at(const Track<bool>& track, LevelTime time) {
  return track.empty() || segment_at(track, time).from->value;
}

// "none" has no ratio to blend, so it comes and goes like a switch. An overshoot is cut off,
// because it could make a side negative.
ScreenLimit screen_limit_at(const Track<ScreenLimit>& track, LevelTime time) {
  if (track.empty()) return {};
  const Segment segment = segment_at(track, time);
  const ScreenLimit& from = segment.from->value;
  const ScreenLimit& to = segment.to->value;
  if (!from.limited || !to.limited || segment.share <= 0) return from;
  if (segment.share >= 1) return to;
  const auto blend = [&](Ratio a, Ratio b) {
    return a == b ? a : Ratio{mix(a.width / a.height, b.width / b.height, segment.share), 1};
  };
  return {true, blend(from.min, to.min), blend(from.max, to.max)};
}

View view_of(const Camera& camera) {
  const Ratio narrowest = camera.screen_limit.min;
  const Vec2 turn = heading(camera.rotation);
  const Vec2 size{camera.zoom * narrowest.width / narrowest.height, camera.zoom};
  return {camera.position + rotate(turn, (Vec2{0.5F, 0.5F} - camera.pivot) * size), turn, size};
}

// A point of the square from -1 to 1. The first is its centre, so speed 0 stands still there.
Vec2 jolt(std::int64_t number) {
  if (number == 0) return {};
  const std::uint64_t bits = scramble(static_cast<std::uint64_t>(number));
  return Vec2{unit_from_bits(bits), unit_from_bits(bits << 24)} * 2 - Vec2{1, 1};
}

Vec2 shake_wave(double seconds, float speed) {
  const double phase = std::clamp(seconds * speed * kJoltsPerSecond, -1e15, 1e15);
  const double whole = std::floor(phase);
  const auto number = static_cast<std::int64_t>(whole);
  const auto part = static_cast<float>(phase - whole);
  return mix(jolt(number), jolt(number + 1), part * part * (3 - 2 * part));
}

// The waves of two speeds are cross-faded: blending the speeds would make the phase race.
Vec2 shake_at(const Level& level, LevelTime time) {
  if (level.camera.shake.empty()) return {};
  const Segment segment = segment_at(level.camera.shake, time);
  const double seconds = to_seconds(time, level.fps);
  const Vec2 wave =
      mix(shake_wave(seconds, segment.from->value.speed),
          shake_wave(seconds, segment.to->value.speed), clamp_to(segment.share, 0, 1));
  const Vec2 weights =
      segment.blend([](const auto& key) { return Vec2{key.value.x, key.value.y}; });
  const float intensity = segment.blend([](const auto& key) { return key.value.intensity; });
  const Vec2 offset = wave * weights * intensity;
  return is_finite(offset) ? offset : Vec2{};
}

Palette palette_named(const Level& level, const std::string& name) {
  Palette palette;  // All white.
  if (const auto theme = level.themes.find(name); theme != level.themes.end()) {
    std::copy_n(theme->second.begin(), std::min(theme->second.size(), kThemeSlots),
                palette.begin());
  }
  return palette;
}

Color background_at(const Level& level, Seed seed, LevelTime time, const Palette& theme) {
  if (level.background.empty()) return kBlack;
  return in_gamut(segment_at(level.background, time).blend([&](const auto& key) {
    return rolled(key.value, {{seed}, TrackId::background, key.time}, theme);
  }));
}

// Curves blend point by point; of two with unequal counts the earlier holds.
void blend_curves(PostSetting& setting, const Curve& from, const Curve& to, float share) {
  setting = from;
  if (from.size() != to.size()) return;
  auto& curve = std::get<Curve>(setting);
  for (std::size_t i = 0; i < from.size(); ++i) {
    curve[i] = mix(from[i], to[i], clamp_to(share, 0, 1));
  }
}

void set_post_setting(PostSetting& setting, const Segment<PostValue>& segment, PostEffect effect,
                      std::size_t index, Seed seed, const Palette& theme) {
  const PostParameterSpec& spec = spec_of(effect).parameters[index];
  const auto in_range = [&](float value) { return clamp_to(value, spec.min, spec.max); };
  const auto blend = [&]<class Value>(const Value&, const auto&... more) {
    return segment.blend([&](const Key<PostValue>& key) {
      return rolled(std::get<Value>(key.value.parameters[index]),
                    {{seed}, post_track(effect, index), key.time}, more...);
    });
  };
  std::visit(Overloaded{[&](const NumberValue& number) { setting = in_range(blend(number)); },
                        [&](const VectorValue& vector) {
                          const Vec2 value = blend(vector);
                          setting = Vec2{in_range(value.x), in_range(value.y)};
                        },
                        [&](const ColorValue& color) { setting = in_gamut(blend(color, theme)); },
                        [&](bool on) { setting = on; },
                        [&](const Curve& curve) {
                          blend_curves(setting, curve,
                                       std::get<Curve>(segment.to->value.parameters[index]),
                                       segment.share);
                        }},
             segment.from->value.parameters[index]);
}

// Allocates only when an effect comes on or goes off.
void set_post_effects(Scene& scene, const Level& level, Seed seed) {
  std::size_t count = 0;
  for (std::size_t number = 0; number < kPostEffects; ++number) {
    if (level.post[number].empty()) continue;
    const Segment segment = segment_at(level.post[number], scene.time);
    if (!segment.from->value.enabled) continue;
    if (count == scene.post.size()) scene.post.emplace_back();
    ScenePostEffect& entry = scene.post[count++];
    entry.effect = static_cast<PostEffect>(number);
    entry.parameters.resize(segment.from->value.parameters.size());
    for (std::size_t i = 0; i < entry.parameters.size(); ++i) {
      set_post_setting(entry.parameters[i], segment, entry.effect, i, seed, scene.theme);
    }
  }
  scene.post.resize(count);
}

}  // namespace

Camera steady_camera_at(const Level& level, Seed seed, LevelTime time) {
  const CameraTracks& tracks = level.camera;
  Camera camera;
  const Dice dice{seed};
  camera.position = value_at(tracks.position, TrackId::camera_position, dice, time, Vec2{});
  camera.rotation = value_at(tracks.rotation, TrackId::camera_rotation, dice, time, 0.0F);
  camera.zoom = max_of(value_at(tracks.zoom, TrackId::camera_zoom, dice, time, camera.zoom), 0);
  camera.pivot = value_at(tracks.pivot, TrackId::camera_pivot, dice, time, camera.pivot);
  camera.screen_limit = screen_limit_at(level.screen_limit, time);
  camera.view = view_of(camera);
  // An overflow in any of its values reaches the centre. Avatars must still be kept somewhere.
  if (!is_finite(camera.view.center)) {
    camera = {};
    camera.view = view_of(camera);
  }
  return camera;
}

PlayerRules player_rules_at(const Level& level, Seed seed, LevelTime time) {
  const PlayerTracks& tracks = level.player;
  return {.size = multiplier_at(tracks.size, TrackId::player_size, seed, time),
          .speed = multiplier_at(tracks.speed, TrackId::player_speed, seed, time),
          .visible = switch_at(tracks.visible, time),
          .control = switch_at(tracks.control, time),
          .collision = switch_at(tracks.collision, time)};
}

Palette theme_at(const Level& level, LevelTime time) {
  if (level.theme.empty()) return {};
  const Segment segment = segment_at(level.theme, time);
  Palette palette = palette_named(level, segment.from->value);
  if (segment.from == segment.to) return palette;
  const Palette arriving = palette_named(level, segment.to->value);
  for (std::size_t slot = 0; slot < kThemeSlots; ++slot) {
    palette[slot] = in_gamut(mix(palette[slot], arriving[slot], segment.share));
  }
  return palette;
}

Vec2 rolled_position(const Checkpoint& checkpoint, Seed seed) {
  return rolled(checkpoint.position, {{seed}, TrackId::checkpoint, checkpoint.time});
}

void set_level_tracks(Scene& scene, const Level& level, Seed seed, LevelTime time) {
  scene.time = time;
  scene.camera = steady_camera_at(level, seed, time);
  scene.camera.shake = shake_at(level, time);
  scene.player = player_rules_at(level, seed, time);
  scene.theme = theme_at(level, time);
  scene.background = background_at(level, seed, time, scene.theme);
  set_post_effects(scene, level, seed);
}

}  // namespace tutti
