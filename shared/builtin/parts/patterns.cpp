#include "shared/builtin/parts/patterns.hpp"

namespace tutti::builtin {
namespace {

constexpr float kToCorner = 20;  // From the middle to beyond a corner.

void pellet(Piece& parent, Span flight, Vec2 destination) {
  hazard(parent, flight, kDisc)
      .size(both(0.7F))
      .position(Vec2{})
      .position(flight.until, destination);
}

// Swells at once on each beat and settles before the next, and shrinks away at the end.
void throb(Piece& piece, Span span, float swell) {
  for (const Beats beat : span.every(1)) {
    piece.scale(beat, swell, EaseKind::constant).scale(beat + 0.5, 1, EaseKind::out_quad);
  }
  piece.scale(span.until, 0, EaseKind::in_quad);
}

// Half of a wall, reaching from `inner` outwards along y; `side` is 1 or -1.
void wall_wing(Piece& slider, Span danger, float inner, float side, float length) {
  constexpr float kThickness = 0.7F;
  constexpr float kTooth = 1.2F;
  warned_hazard(slider, danger, kSquare, [&](Piece slab) {
    slab.position(Vec2{0, side * (inner + length / 2)}).size({kThickness, length});
  });
  for (int tooth = 0; tooth < static_cast<int>(length / kTooth); ++tooth) {
    const float y = side * (inner + kTooth * (static_cast<float>(tooth) + 0.5F));
    warned_hazard(slider, danger, kTriangle, [&](Piece spike) {
      spike.position(Vec2{0.65F, y}).rotation(kDownward).size({kTooth, kThickness});
    });
  }
}

}  // namespace

float side_at(Beats beat, Beats period) {
  return static_cast<int>(beat / period) % 2 == 0 ? 1 : -1;
}

Pose edge_gun(float side) {
  const float inwards = side > 0 ? kLeftward : kRightward;
  return {RandomLine{{side * kHalfWidth, -6}, {side * kHalfWidth, 6}},
          RandomNumber{inwards - 0.3F, inwards + 0.3F}};
}

Pose edge_lane(float side, float spread) {
  return {RandomLine{{side * kHalfWidth, -spread}, {side * kHalfWidth, spread}},
          side > 0 ? kLeftward : kRightward};
}

Pose upright_between(float left, float right) {
  return {RandomLine{{left, 0}, {right, 0}}, kUpward};
}

Pose level_between(float low, float high) { return {RandomLine{{0, low}, {0, high}}}; }

void falling_block(LevelBuilder& builder, Beats beat, float left, float right) {
  const Span fall{beat, beat + 4};
  Piece top =
      mount(builder, fall, {RandomLine{{left, kHalfHeight}, {right, kHalfHeight}}, kDownward});
  sight_line(top, beat, {9, 1.1F});
  hazard(top, fall, kSquare)
      .size(both(1.1F))
      .position(Vec2{})
      .position(fall.until, Vec2{2 * kHalfHeight + 2, 0}, EaseKind::in_sine)
      .rotation(0.0F)
      .rotation(fall.until, Either<float>{-kPi, kPi});
}

void volley(LevelBuilder& builder, Beats beat, const Pose& gun) {
  constexpr Beats kFlight = 5;
  const Span firing{beat, beat + 1.5};
  Piece muzzle = mount(builder, {beat, firing.until + kFlight}, gun);
  sight_line(muzzle, beat, {kAcross, 0.2F});
  warning(muzzle, beat, kDisc).size({}).size(beat, both(2.4F), EaseKind::out_back);
  hazard(muzzle, firing, kDisc).size(both(2.4F)).size(firing.until, {}, EaseKind::in_cubic);
  for (const Beats shot : firing.every(0.5)) {
    hazard(muzzle, {shot, shot + kFlight}, kTriangle)
        .rotation(kDownward)
        .size({0.9F, 1.4F})
        .position(Vec2{})
        .position(shot + kFlight, Vec2{kAcross, 0});
  }
}

void laser(LevelBuilder& builder, Beats beat, const Pose& pose, float width) {
  const Span firing{beat, beat + 1};
  const Vec2 beam{2 * kAcross, width};
  Piece axis = mount(builder, firing, pose);
  warning(axis, beat, kSquare).size(beam);
  warning(axis, beat, kSquare).size({beam.x, 0}).size(beat, beam, EaseKind::in_cubic);
  hazard(axis, firing, kSquare).size(beam).size(firing.until, {beam.x, 0}, EaseKind::in_quart);
}

void crossed_lasers(LevelBuilder& builder, Beats beat) {
  const RandomRect anywhere{{-9, -4}, {9, 4}};
  laser(builder, beat, {anywhere, RandomNumber{0.5F, 1.1F}}, 2);
  laser(builder, beat, {anywhere, RandomNumber{-1.1F, -0.5F}}, 2);
}

void piston(LevelBuilder& builder, Beats beat, const Pose& foot, Vec2 reach_and_width) {
  const Span stroke{beat, beat + 1.5};
  const Vec2 drawn_back{0, reach_and_width.y};
  Piece base = mount(builder, stroke, foot);
  warning(base, beat, kSquare).pivot(kAtItsFoot).size(reach_and_width);
  hazard(base, stroke, kSquare)
      .pivot(kAtItsFoot)
      .size(drawn_back)
      .size(beat + 0.25, reach_and_width, EaseKind::out_quart)
      .size(stroke.until, drawn_back, EaseKind::in_cubic);
}

void piston_run(LevelBuilder& builder, Beats beat, float side) {
  constexpr std::array<float, 8> kReaches{4, 6, 8, 10, 10, 8, 6, 4};
  float x = -14 * side;
  for (const float reach : kReaches) {
    const Pose foot{Vec2{x, side * kHalfHeight}, side > 0 ? kDownward : kUpward};
    piston(builder, beat, foot, {reach, 3.8F});
    beat += 0.5;
    x += 4 * side;
  }
}

void burst(LevelBuilder& builder, Beats beat, const VectorValue& center, int pellets) {
  constexpr float kBlast = 4;
  const Span flight{beat, beat + 10};
  Piece bomb = mount(builder, flight, {center, kAnyDirection});
  closing_ring(bomb, beat, kBlast);
  warning(bomb, beat, kDisc).size({}).size(beat - 1, both(kBlast), EaseKind::out_cubic);
  hazard(bomb, {beat, beat + 1}, kDisc).size(both(kBlast)).size(beat + 1, {}, EaseKind::in_cubic);
  for (int i = 0; i < pellets; ++i) {
    pellet(bomb, flight, heading(share_of_turn(i, pellets)) * (kAcross - 4));
  }
}

void wall(LevelBuilder& builder, Beats beat, float direction, float gap) {
  constexpr double kUnitsPerBeat = 4;
  const bool is_sideways = direction == kRightward || direction == kLeftward;
  const float depth = is_sideways ? kHalfWidth : kHalfHeight;
  const float breadth = is_sideways ? kHalfHeight : kHalfWidth;
  const float wander = gap > 0 ? breadth / 2 : 0;
  const Span crossing{beat, beat + (2 * depth + 2) / kUnitsPerBeat};

  Piece lane = mount(builder, crossing, {Vec2{}, direction});
  Piece slider = lane.child()
                     .position(RandomLine{{0, -wander}, {0, wander}})
                     .child()
                     .position(beat, Vec2{0.4F - depth, 0})
                     .position(crossing.until, Vec2{depth + 2, 0});
  for (const float side : {-1.0F, 1.0F}) {
    wall_wing(slider, crossing, gap / 2, side, breadth + wander + 2);
  }
}

void shockwave(LevelBuilder& builder, Beats beat) {
  constexpr float kStart = 5;
  const Span growth{beat, beat + 6};
  Piece middle = mount(builder, growth, {});
  closing_ring(middle, beat, kStart);
  hazard(middle, growth, outline(kDisc, 0.0625F))
      .size(both(kStart))
      .size(growth.until, both(2 * kToCorner + 2));
}

void sun(LevelBuilder& builder, Span span) {
  constexpr int kRays = 12;
  constexpr float kDiameter = 3.4F;
  Piece body = mount(builder, span, {});
  body.rotation(span.until, static_cast<float>(span.from - span.until) / 4);
  body.scale(span.from - kWarning, 1);
  throb(body, span, 1.15F);
  closing_ring(body, span.from, kDiameter);
  warned_hazard(body, span, kDisc, [](Piece disc) { disc.size(both(kDiameter)); });
  for (int i = 0; i < kRays; ++i) {
    const float angle = share_of_turn(i, kRays);
    warned_hazard(body, span, kTriangle, [angle](Piece ray) {
      ray.position(heading(angle) * 1.95F).rotation(angle + kDownward).size(both(0.8F));
    });
  }
  body.child(span, outline(kDisc, 0.35F)).layer(1).size(both(2.2F)).color(slot_of(Ink::backdrop));
}

void windmill(LevelBuilder& builder, Span span, int arms, float turns) {
  constexpr int kBeads = 16;
  Piece axle = mount(builder, span, {Vec2{}, kAnyDirection}).child();
  axle.rotation(span.from, 0.0F).rotation(span.until, 2 * kPi * turns, EaseKind::in_out_sine);
  for (int arm = 0; arm < arms; ++arm) {
    for (int bead = 0; bead < kBeads; ++bead) {
      const float radius = 3.2F + 1.05F * static_cast<float>(bead);
      const Vec2 place = heading(share_of_turn(arm, arms)) * radius;
      warning(axle, span.from, kDisc).position(place);
      throb(hazard(axle, span, kDisc).position(place), span, 1.3F);
    }
  }
}

void spiral(LevelBuilder& builder, Span span, int streams, float twist) {
  constexpr Beats kFlight = 6;
  Piece middle = mount(builder, {span.from, span.until + kFlight}, {Vec2{}, kAnyDirection});
  closing_ring(middle, span.from, 1);
  float angle = 0;
  for (const Beats beat : span.every(0.5)) {
    for (int i = 0; i < streams; ++i) {
      pellet(middle, {beat, beat + kFlight},
             heading(angle + share_of_turn(i, streams)) * kToCorner);
    }
    angle += twist;
  }
}

}  // namespace tutti::builtin
