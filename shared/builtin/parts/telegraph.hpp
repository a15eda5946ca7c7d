#pragma once

#include "shared/builtin/parts/level_builder.hpp"
#include "shared/math/trig.hpp"

// What every pattern is built from. A hazard strikes on its beat, and shows a faint sign for
// kWarning before. Both hang from one parent, so they share its random place.
namespace tutti::builtin {

inline constexpr Beats kWarning = 2;
inline constexpr Beats kFlash = 0.375;
inline constexpr int kWarningLayer = -1;

inline constexpr float kRightward = 0;
inline constexpr float kUpward = kPi / 2;
inline constexpr float kLeftward = kPi;
inline constexpr float kDownward = -kPi / 2;
inline constexpr RandomNumber kAnyDirection{0, 2 * kPi};

inline constexpr float kAcross = 38;  // Longer than the view's diagonal.
inline constexpr Vec2 kAtItsFoot{0, 0.5F};

// Where a pattern stands and which way it faces.
struct Pose {
  VectorValue position;
  NumberValue direction = kRightward;
};

constexpr Vec2 both(float value) { return {value, value}; }
float share_of_turn(int index, int count);

// The undrawn parent of a pattern. Its children face along +x.
Piece mount(LevelBuilder& builder, Span danger, const Pose& pose);

Piece warning(Piece& parent, Beats beat, const Shape& shape);

// It starts white and turns pink.
Piece hazard(Piece& parent, Span danger, const Shape& shape);

// Pink throughout: so large an area must not flash.
Piece broad_hazard(Piece& parent, Span danger, const Shape& shape);

// Shows one shape as a warning and then as a hazard; `place` puts each where it belongs.
void warned_hazard(Piece& parent, Span danger, const Shape& shape, const auto& place) {
  place(warning(parent, danger.from, shape));
  place(hazard(parent, danger, shape));
}

// A streak that fades along +x, to show where a shot will go.
void sight_line(Piece& parent, Beats beat, Vec2 size);

// A ring that closes on the parent's place.
void closing_ring(Piece& parent, Beats beat, float diameter);

}  // namespace tutti::builtin
