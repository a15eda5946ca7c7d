#pragma once

#include "shared/levels/stage.hpp"

// The level's own tracks: camera, post effects and the players' rules. Calls that write the same
// track must come in order of time.
namespace tutti::staging {

// The camera jumps a little closer, and eases back within the beat.
void punch_camera(Stage& stage, Beats beat);

// The camera leans left and right, two bars each way, and ends upright.
void sway_camera(Stage& stage, Span span, float radians);

// The same, but hanging from the middle of the view's top edge like a pendulum.
void swing_camera(Stage& stage, Span span, float radians);

// A jolt that dies away within the beat.
void shake_camera(Stage& stage, Beats beat, float intensity);

// Bars close in from above and below, and the view keeps its width.
void letterbox(Stage& stage, Span span);

// Parameters by name. Those left out keep their defaults.
using Tuning = std::vector<std::pair<std::string_view, PostParameter>>;

// On for the whole level.
void hold_effect(Stage& stage, PostEffect effect, const Tuning& tuning);

// Comes in over the span's first two beats, and goes over its last two.
void swell_effect(Stage& stage, Span span, PostEffect effect, const Tuning& tuning);

// Strikes on the beat, and dies away within it.
void strike_effect(Stage& stage, Beats beat, PostEffect effect, const Tuning& tuning);

// Factors on every avatar, eased in and out over a beat.
void alter_players(Stage& stage, Span span, float size, float speed);

// Nothing hurts from the span's start, and for its last beat the avatars have left the stage.
void dismiss_players(Stage& stage, Span span);

}  // namespace tutti::staging
