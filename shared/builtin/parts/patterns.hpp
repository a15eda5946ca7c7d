#pragma once

#include "shared/builtin/parts/telegraph.hpp"

// The hazards that all built-in levels share, and the places that they are put.
namespace tutti::builtin {

// 1 and -1 by turns, changing each `period`.
float side_at(Beats beat, Beats period);

// On the left (-1) or right (1) edge, facing roughly inwards.
Pose edge_gun(float side);
// Gives a pose on that edge, facing straight across, at most `spread` from the middle.
Pose edge_lane(float side, float spread = 6.5F);
Pose upright_between(float left, float right);
Pose level_between(float low, float high);

// A block that tumbles down from the top edge, somewhere between two x.
void falling_block(LevelBuilder& builder, Beats beat, float left, float right);

// Three darts in a row, half a beat apart.
void volley(LevelBuilder& builder, Beats beat, const Pose& gun);

// A beam across the whole view, through the pose's position.
void laser(LevelBuilder& builder, Beats beat, const Pose& pose, float width);

// Two slanting beams.
void crossed_lasers(LevelBuilder& builder, Beats beat);

// A bar that slams out from its foot and draws back.
void piston(LevelBuilder& builder, Beats beat, const Pose& foot, Vec2 reach_and_width);

// Eight pistons along the floor (-1) or the ceiling (1), one after another.
void piston_run(LevelBuilder& builder, Beats beat, float side);

// A bomb that scatters a ring of pellets.
void burst(LevelBuilder& builder, Beats beat, const VectorValue& center, int pellets);

// A spiked wall that crosses the view in one of the four directions. Its gap is placed at random;
// without one it takes a dash.
void wall(LevelBuilder& builder, Beats beat, float direction, float gap);

// A ring that grows from the middle past the corners. It takes a dash.
void shockwave(LevelBuilder& builder, Beats beat);

// A spiked disc in the middle that throbs on each beat.
void sun(LevelBuilder& builder, Span span);

// Beaded arms that turn about the middle, by `turns` in all.
void windmill(LevelBuilder& builder, Span span, int arms, float turns);

// Streams of pellets from the middle, each half beat's `twist` radians on from the last.
void spiral(LevelBuilder& builder, Span span, int streams, float twist);

}  // namespace tutti::builtin
