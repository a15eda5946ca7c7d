#pragma once

#include "shared/builtin/parts/telegraph.hpp"

// The larger hazards, of the later levels.
namespace tutti::builtin {

// A ring that wobbles up from the floor, somewhere between two x. It takes 6 beats.
void bubble(LevelBuilder& builder, Beats beat, float left, float right);

// A chain of beads that weaves across the view. It takes 10 beats.
void eel(LevelBuilder& builder, Beats beat, const Pose& lair);

// A spinning blade that runs along a marked lane. It takes 4 beats.
void saw(LevelBuilder& builder, Beats beat, const Pose& start, float diameter);

// A tide that comes in from one edge, in one of the four directions, and ebbs by the span's end.
void flood(LevelBuilder& builder, Span span, float direction, float depth);

// Every other square of a chessboard, for one beat. `parity` is 0 or 1.
void tiles(LevelBuilder& builder, Beats beat, int parity);

// A ring with an opening that closes on a point. It takes 5 beats.
void iris(LevelBuilder& builder, Beats beat, const VectorValue& center);

// A beam from the pose's position that turns by `radians` over the span.
void searchlight(LevelBuilder& builder, Span span, const Pose& lamp, float radians);

// A winding passage, `gap` high, whose columns enter from the right during the span and take
// 8 beats to cross.
void cave(LevelBuilder& builder, Span span, float gap, float bend);

}  // namespace tutti::builtin
