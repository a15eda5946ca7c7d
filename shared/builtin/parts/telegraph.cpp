#include "shared/builtin/parts/telegraph.hpp"

namespace tutti::builtin {

float share_of_turn(int index, int count) {
  return 2 * kPi * static_cast<float>(index) / static_cast<float>(count);
}

Piece mount(LevelBuilder& builder, Span danger, const Pose& pose) {
  return builder.add({danger.from - kWarning, danger.until})
      .position(pose.position)
      .rotation(pose.direction);
}

Piece warning(Piece& parent, Beats beat, const Shape& shape) {
  return parent.child({beat - kWarning, beat}, shape)
      .layer(kWarningLayer)
      .color(slot_of(Ink::hazard, 0.06F))
      .color(beat, slot_of(Ink::hazard, 0.38F));
}

Piece hazard(Piece& parent, Span danger, const Shape& shape) {
  return parent.child(danger, shape)
      .hurts()
      .color(slot_of(Ink::flash))
      .color(danger.from + kFlash, slot_of(Ink::hazard), EaseKind::out_quad);
}

Piece broad_hazard(Piece& parent, Span danger, const Shape& shape) {
  return parent.child(danger, shape).hurts().color(slot_of(Ink::hazard));
}

void sight_line(Piece& parent, Beats beat, Vec2 size) {
  parent.child({beat - kWarning, beat + kFlash}, kSquare)
      .layer(kWarningLayer)
      .pivot(kAtItsFoot)
      .paint({PaintLayout::horizontal, {slot_of(Ink::hazard, 0.4F), slot_of(Ink::hazard, 0)}})
      .size({0, size.y})
      .size(beat, size, EaseKind::out_cubic)
      .size(beat + kFlash, {size.x, 0});
}

void closing_ring(Piece& parent, Beats beat, float diameter) {
  warning(parent, beat, outline(kDisc, 0.0625F))
      .size(both(diameter + 5))
      .size(beat, both(diameter), EaseKind::in_quad);
}

}  // namespace tutti::builtin
