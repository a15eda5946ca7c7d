#include "shared/builtin/parts/direction.hpp"

#include <algorithm>

#include "shared/level/tracks.hpp"

namespace tutti::builtin {
namespace {

constexpr float kViewHeight = 2 * kHalfHeight;

// Leaves `usual` for `value` as the span starts and is back as it ends, taking `fade` each way.
template <class Value>
void depart(const LevelBuilder& builder, Track<Value>& track, Span span, Beats fade,
            const std::type_identity_t<Value>& usual, const std::type_identity_t<Value>& value) {
  track.push_back({builder.time_of(span.from), usual});
  track.push_back({builder.time_of(span.from + fade), value, {EaseKind::in_out_sine}});
  track.push_back({builder.time_of(span.until - fade), value});
  track.push_back({builder.time_of(span.until), usual, {EaseKind::in_out_sine}});
}

PostValue tuned(PostEffect effect, const Tuning& tuning) {
  const std::vector<PostParameterSpec>& specs = spec_of(effect).parameters;
  PostValue value = default_value(effect);
  for (const auto& [name, parameter] : tuning) {
    const auto spec = std::ranges::find(specs, name, &PostParameterSpec::name);
    value.parameters.at(spec - specs.begin()) = parameter;
  }
  return value;
}

// The effect with the tuned numbers at 0 and curves straight, which leaves the picture alone.
PostValue at_rest(PostEffect effect, Tuning tuning) {
  std::erase_if(tuning,
                [](const auto& entry) { return std::holds_alternative<ColorValue>(entry.second); });
  for (auto& [name, parameter] : tuning) {
    if (auto* curve = std::get_if<Curve>(&parameter)) {
      for (Vec2& point : *curve) point.y = point.x;
    } else {
      std::get<NumberValue>(parameter) = 0.0F;
    }
  }
  return tuned(effect, tuning);
}

// An effect is off between its uses, so that it costs nothing there.
Track<PostValue>& track_of(LevelBuilder& builder, PostEffect effect) {
  Track<PostValue>& track = builder.level().post.at(static_cast<std::size_t>(effect));
  if (track.empty()) track.push_back({.value = switched_off(effect)});
  return track;
}

}  // namespace

void punch_camera(LevelBuilder& builder, Beats beat) {
  Track<NumberValue>& zoom = builder.level().camera.zoom;
  zoom.push_back({builder.time_of(beat), kViewHeight * 0.98F, {EaseKind::constant}});
  zoom.push_back({builder.time_of(beat + 0.75), kViewHeight, {EaseKind::out_cubic}});
}

void sway_camera(LevelBuilder& builder, Span span, float radians) {
  Track<NumberValue>& rotation = builder.level().camera.rotation;
  rotation.push_back({builder.time_of(span.from), 0.0F});
  for (const Beats beat : Span{span.from + kBar, span.until}.every(2 * kBar)) {
    rotation.push_back({builder.time_of(beat), radians, {EaseKind::in_out_sine}});
    radians = -radians;
  }
  rotation.push_back({builder.time_of(span.until), 0.0F, {EaseKind::in_out_sine}});
}

void swing_camera(LevelBuilder& builder, Span span, float radians) {
  CameraTracks& camera = builder.level().camera;
  depart(builder, camera.pivot, span, 1, kBoxCentre, Vec2{0.5F, 1});
  depart(builder, camera.position, span, 1, Vec2{}, Vec2{0, kHalfHeight});
  sway_camera(builder, span, radians);
}

void shake_camera(LevelBuilder& builder, Beats beat, float intensity) {
  Track<Shake>& shake = builder.level().camera.shake;
  if (shake.empty()) shake.push_back({.value = kNoShake});
  shake.push_back({builder.time_of(beat), {.intensity = intensity}, {EaseKind::constant}});
  shake.push_back({builder.time_of(beat + 1), kNoShake, {EaseKind::out_quad}});
}

void letterbox(LevelBuilder& builder, Span span) {
  constexpr Ratio kCinema{21, 9};
  Level& level = builder.level();
  depart(builder, level.screen_limit, span, 2, {}, {.min = kCinema, .max = kCinema});
  depart(builder, level.camera.zoom, span, 2, kViewHeight,
         2 * kHalfWidth * kCinema.height / kCinema.width);
}

void hold_effect(LevelBuilder& builder, PostEffect effect, const Tuning& tuning) {
  track_of(builder, effect) = {{.value = tuned(effect, tuning)}};
}

void swell_effect(LevelBuilder& builder, Span span, PostEffect effect, const Tuning& tuning) {
  Track<PostValue>& track = track_of(builder, effect);
  depart(builder, track, span, 2, at_rest(effect, tuning), tuned(effect, tuning));
  track.back().value.enabled = false;
}

void strike_effect(LevelBuilder& builder, Beats beat, PostEffect effect, const Tuning& tuning) {
  Track<PostValue>& track = track_of(builder, effect);
  track.push_back({builder.time_of(beat), tuned(effect, tuning)});
  track.push_back({builder.time_of(beat + 1), at_rest(effect, tuning), {EaseKind::out_quad}});
  track.back().value.enabled = false;
}

void alter_players(LevelBuilder& builder, Span span, float size, float speed) {
  depart(builder, builder.level().player.size, span, 1, 1.0F, size);
  depart(builder, builder.level().player.speed, span, 1, 1.0F, speed);
}

void dismiss_players(LevelBuilder& builder, Span span) {
  const auto off_from = [&builder](Beats beat) {
    return Track<bool>{{.value = true}, {builder.time_of(beat), false}};
  };
  PlayerTracks& player = builder.level().player;
  player.collision = off_from(span.from);
  player.control = off_from(span.until - 1);
  player.visible = off_from(span.until - 1);
}

}  // namespace tutti::builtin
