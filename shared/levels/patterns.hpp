#pragma once

#include "shared/levels/stage.hpp"
#include "shared/math/trig.hpp"

// The hazards that built-in levels are made of. Each strikes on the beat given, and shows a faint
// copy of itself for kWarning before. Both hang from one parent, so they share its random place.
namespace tutti::staging {

inline constexpr Beats kWarning = 2;

inline constexpr float kRightward = 0;
inline constexpr float kUpward = kPi / 2;
inline constexpr float kLeftward = kPi;
inline constexpr float kDownward = -kPi / 2;

// Where a pattern stands and which way it faces.
struct Pose {
  VectorValue position;
  NumberValue direction = kRightward;
};

// A block that tumbles down from the top edge, somewhere between two x.
void falling_block(Stage& stage, Beats beat, float left, float right);

// Three darts in a row, half a beat apart.
void volley(Stage& stage, Beats beat, const Pose& gun);

// A beam across the whole view, through the pose's position.
void laser(Stage& stage, Beats beat, const Pose& pose, float width);

// A bar that slams out from its foot and draws back.
void piston(Stage& stage, Beats beat, const Pose& foot, Vec2 reach_and_width);

// A bomb that scatters a ring of pellets.
void burst(Stage& stage, Beats beat, const VectorValue& center, int pellets);

// A spiked wall that crosses the view in one of the four directions. Its gap is placed at random;
// without one it takes a dash.
void wall(Stage& stage, Beats beat, float direction, float gap);

// A ring that grows from the middle past the corners. It takes a dash.
void shockwave(Stage& stage, Beats beat);

// A spiked disc in the middle that throbs on each beat.
void sun(Stage& stage, Span span);

// Beaded arms that turn about the middle, by `turns` in all.
void windmill(Stage& stage, Span span, int arms, float turns);

// Streams of pellets from the middle, each half beat's `twist` radians on from the last.
void spiral(Stage& stage, Span span, int streams, float twist);

}  // namespace tutti::staging
