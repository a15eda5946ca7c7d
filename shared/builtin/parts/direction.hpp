#pragma once

#include "shared/builtin/parts/level_builder.hpp"

// The level's own tracks: camera, post effects and the players' rules. Calls that write the same
// track must come in order of time.
namespace tutti::builtin {

// The camera jumps a little closer, and eases back within the beat.
void punch_camera(LevelBuilder& builder, Beats beat);

// The camera leans left and right, two bars each way, and ends upright.
void sway_camera(LevelBuilder& builder, Span span, float radians);

// Rocks the camera as if it hung from the middle of the view's top edge like a pendulum.
void swing_camera(LevelBuilder& builder, Span span, float radians);

// A jolt that dies away within the beat.
void shake_camera(LevelBuilder& builder, Beats beat, float intensity);

// Bars close in from above and below, and the view keeps its width.
void letterbox(LevelBuilder& builder, Span span);

// Parameters by name. Those left out keep their defaults.
using Tuning = std::vector<std::pair<std::string_view, PostParameter>>;

// On for the whole level.
void hold_effect(LevelBuilder& builder, PostEffect effect, const Tuning& tuning);

// Comes in over the span's first two beats, and goes over its last two.
void swell_effect(LevelBuilder& builder, Span span, PostEffect effect, const Tuning& tuning);

// Strikes on the beat, and dies away within it.
void strike_effect(LevelBuilder& builder, Beats beat, PostEffect effect, const Tuning& tuning);

// Factors on every avatar, eased in and out over a beat.
void alter_players(LevelBuilder& builder, Span span, float size, float speed);

// Nothing hurts from the span's start, and for its last beat the avatars have left the builder.
void dismiss_players(LevelBuilder& builder, Span span);

}  // namespace tutti::builtin
