#include "shared/builtin/parts/set_pieces.hpp"

#include <utility>

namespace tutti::builtin {
namespace {

Mesh blade_mesh() {
  constexpr int kTeeth = 14;
  Mesh mesh{.vertices = {Vec2{}}};
  const auto vertex = [](int corner) {
    return static_cast<std::uint16_t>(1 + corner % (2 * kTeeth));
  };
  for (int tooth = 0; tooth < kTeeth; ++tooth) {
    const float angle = share_of_turn(tooth, kTeeth);
    mesh.vertices.push_back(heading(angle) * 0.37F);
    mesh.vertices.push_back(heading(angle + 0.05F) * 0.5F);
  }
  for (int corner = 0; corner < 2 * kTeeth; ++corner) {
    mesh.triangles.push_back({0, vertex(corner), vertex(corner + 1)});
  }
  return mesh;
}

// Marks a stretch along +x with chevrons that run the way the hazard will.
void marked_lane(Piece& parent, Beats beat, Vec2 size, float chevron) {
  warning(parent, beat, kSquare).anchor(kAtItsFoot).pivot(kAtItsFoot).size(size);
  warning(parent, beat, kSquare)
      .anchor(kAtItsFoot)
      .pivot(kAtItsFoot)
      .size(size)
      .scrolling(kChevrons, size / chevron, {-2, 0});
}

// Swings from side to side across +x, reaching each side in turn after `period`.
void weave(Piece& piece, Span span, Beats period, float reach) {
  piece.position(span.from, Vec2{});
  EaseKind ease = EaseKind::out_sine;
  for (const Beats beat : Span{span.from + period / 2, span.until + period}.every(period)) {
    piece.position(beat, Vec2{0, reach}, std::exchange(ease, EaseKind::in_out_sine));
    reach = -reach;
  }
}

// An undrawn parent that travels along +x, for a hazard that moves across its way.
Piece carrier(Piece& parent, Span travel, float distance) {
  return parent.child({travel.from - kWarning, travel.until})
      .position(travel.from, Vec2{})
      .position(travel.until, Vec2{distance, 0});
}

}  // namespace

void bubble(LevelBuilder& builder, Beats beat, float left, float right) {
  constexpr float kDiameter = 2.2F;
  const Span rise{beat, beat + 6};
  Piece floor =
      mount(builder, rise, {RandomLine{{left, -kHalfHeight}, {right, -kHalfHeight}}, kUpward});
  sight_line(floor, beat, {7, kDiameter});
  Piece lift = carrier(floor, rise, 2 * kHalfHeight + kDiameter);
  warning(lift, beat, kDisc).size({}).size(beat, both(kDiameter), EaseKind::out_cubic);
  weave(hazard(lift, rise, outline(kDisc, 0.3F)).size(both(kDiameter)), rise, 2, 0.7F);
}

void eel(LevelBuilder& builder, Beats beat, const Pose& lair) {
  constexpr Beats kSwim = 6.5;
  constexpr float kReach = 1.8F;
  const Span leaving{beat, beat + 4};
  Piece mouth = mount(builder, {beat, beat + 10}, lair);
  sight_line(mouth, beat, {20, 2 * kReach + 1.4F});
  float diameter = 2.2F;
  for (const Beats start : leaving.every(0.5)) {
    const Span swim{start, start + kSwim};
    Piece body = carrier(mouth, swim, 2 * kHalfWidth + 3);
    warning(body, start, kDisc).size(both(diameter));
    Piece bead = hazard(body, swim, kDisc).size(both(diameter));
    weave(bead, swim, 2, kReach);
    if (start == beat) {
      bead.child(kDisc).position(Vec2{0.45F, 0}).size(both(0.6F)).color(slot_of(Ink::backdrop));
    }
    diameter *= 0.88F;
  }
}

void saw(LevelBuilder& builder, Beats beat, const Pose& start, float diameter) {
  const CustomShape blade{"blade"};
  builder.level().shapes.try_emplace(blade.name, blade_mesh());
  const Span run{beat, beat + 4};
  Piece rail = mount(builder, run, start);
  marked_lane(rail, beat, {kAcross, diameter}, diameter);
  sight_line(rail, beat, {kAcross, 0.15F});
  hazard(rail, run, blade)
      .size(both(diameter))
      .position(Vec2{})
      .position(run.until, Vec2{2 * kHalfWidth + diameter, 0}, EaseKind::in_sine)
      .rotation(0.0F)
      .rotation(run.until, -3 * kPi)
      .child(outline(kDisc, 0.3F))
      .size(both(diameter * 0.4F))
      .color(slot_of(Ink::backdrop));
}

void flood(LevelBuilder& builder, Span span, float direction, float depth) {
  constexpr float kCrest = 2;
  const bool is_sideways = direction == kRightward || direction == kLeftward;
  const float shore = (is_sideways ? kHalfWidth : kHalfHeight) + kCrest / 2;
  const float breadth = 2 * (is_sideways ? kHalfHeight : kHalfWidth) + 4 * kCrest;
  Piece tide = mount(builder, span, {heading(direction) * -shore, direction});
  tide.pivot(kAtItsFoot)
      .size(span.from, {0, breadth})
      .size(span.from + 1.5, {depth, breadth}, EaseKind::out_cubic)
      .size(span.until - 1, {depth, breadth})
      .size(span.until, {0, breadth}, EaseKind::in_cubic);
  marked_lane(tide, span.from, {depth + kCrest / 2, breadth}, kCrest);
  tide.child(span, kSquare)
      .hurts()
      .stretch({0, 0}, {1, 1})
      .paint({PaintLayout::horizontal, {rgb(0x9c0f48), slot_of(Ink::hazard)}});
  const int crests = static_cast<int>(breadth / kCrest);
  for (int i = 0; i < crests; ++i) {
    broad_hazard(tide, span, kDisc)
        .anchor({1, static_cast<float>(i) / static_cast<float>(crests)})
        .size({kCrest, 1.2F * kCrest})
        .position(Vec2{})
        .position(span.until, Vec2{0, 1.5F * kCrest}, EaseKind::in_out_sine);
  }
}

void tiles(LevelBuilder& builder, Beats beat, int parity) {
  constexpr int kColumns = 6;
  constexpr int kRows = 4;
  constexpr Vec2 kCell{2 * kHalfWidth / kColumns, 2 * kHalfHeight / kRows};
  constexpr Vec2 kTile = kCell - both(0.3F);
  const Span raised{beat, beat + 1};
  Piece board = mount(builder, raised, {Vec2{-kHalfWidth, -kHalfHeight} + kCell / 2});
  for (int row = 0; row < kRows; ++row) {
    for (int column = (row + parity) % 2; column < kColumns; column += 2) {
      const Vec2 place = kCell * Vec2{static_cast<float>(column), static_cast<float>(row)};
      warning(board, beat, kSquare).position(place).size({}).size(beat, kTile, EaseKind::out_cubic);
      broad_hazard(board, raised, kSquare)
          .position(place)
          .size(kTile)
          .size(raised.until, {}, EaseKind::in_quad);
    }
  }
}

void iris(LevelBuilder& builder, Beats beat, const VectorValue& center) {
  constexpr CatalogueShape kOpenRing{.form = ShapeForm::circle, .sector = 0.8F, .thickness = 0.06F};
  constexpr Vec2 kWideOpen = both(30);
  const Span closing{beat, beat + 5};
  Piece middle = mount(builder, closing, {center, kAnyDirection});
  warning(middle, beat, kOpenRing).size(kWideOpen);
  hazard(middle, closing, kOpenRing)
      .size(kWideOpen)
      .size(closing.until, {}, EaseKind::in_sine)
      .rotation(0.0F)
      .rotation(closing.until, Either<float>{-0.8F, 0.8F});
}

void searchlight(LevelBuilder& builder, Span span, const Pose& lamp, float radians) {
  constexpr Vec2 kBeam{kAcross, 0.9F};
  Piece swivel = mount(builder, span, lamp).child();
  swivel.rotation(span.from, 0.0F).rotation(span.until, radians, EaseKind::in_out_sine);
  warning(swivel, span.from, kSquare).pivot(kAtItsFoot).size(kBeam);
  warned_hazard(swivel, span, kDisc, [](Piece bulb) { bulb.size(both(3)); });
  hazard(swivel, span, kSquare)
      .pivot(kAtItsFoot)
      .size(span.until - 0.5, kBeam)
      .size(span.until, {kBeam.x, 0}, EaseKind::in_quad);
  // A glow on the side that the beam turns to.
  swivel.child(kSquare)
      .layer(kWarningLayer)
      .pivot({0, 0})
      .size({kAcross, radians > 0 ? 3.0F : -3.0F})
      .paint({PaintLayout::vertical, {slot_of(Ink::hazard, 0.25F), slot_of(Ink::hazard, 0)}});
}

void cave(LevelBuilder& builder, Span span, float gap, float bend) {
  constexpr Beats kCrossing = 8;
  constexpr Vec2 kColumn{1.7F, 12};
  Piece mouth = mount(builder, {span.from, span.until + kCrossing},
                      {RandomLine{{kHalfWidth, -0.8F}, {kHalfWidth, 0.8F}}, kLeftward});
  for (const Beats beat : span.every(0.5)) {
    const Span crossing{beat, beat + kCrossing};
    const auto along = static_cast<float>(beat - span.from);
    const float middle = bend * (0.7F * heading(0.8F * along).y + 0.3F * heading(1.9F * along).y);
    Piece column = carrier(mouth, crossing, 2 * kHalfWidth + 1);
    for (const float side : {-1.0F, 1.0F}) {
      const Vec2 place{0, middle + side * (gap + kColumn.y) / 2};
      warning(column, beat, kSquare).position(place).size(kColumn);
      broad_hazard(column, crossing, kSquare).position(place).size(kColumn);
    }
  }
}

}  // namespace tutti::builtin
