#pragma once

#include "shared/levels/telegraph.hpp"

// The larger hazards, of the later levels.
namespace tutti::staging {

// A ring that wobbles up from the floor, somewhere between two x. It takes 6 beats.
void bubble(Stage& stage, Beats beat, float left, float right);

// A chain of beads that weaves across the view. It takes 10 beats.
void eel(Stage& stage, Beats beat, const Pose& lair);

// A spinning blade that runs along a marked lane. It takes 4 beats.
void saw(Stage& stage, Beats beat, const Pose& start, float diameter);

// A tide that comes in from one edge, in one of the four directions, and ebbs by the span's end.
void flood(Stage& stage, Span span, float direction, float depth);

// Every other square of a chessboard, for one beat. `parity` is 0 or 1.
void tiles(Stage& stage, Beats beat, int parity);

// A ring with an opening that closes on a point. It takes 5 beats.
void iris(Stage& stage, Beats beat, const VectorValue& center);

// A beam from the pose's position that turns by `radians` over the span.
void searchlight(Stage& stage, Span span, const Pose& lamp, float radians);

// A winding passage, `gap` high, whose columns enter from the right during the span and take
// 8 beats to cross.
void cave(Stage& stage, Span span, float gap, float bend);

}  // namespace tutti::staging
