#include "shared/level/unused.hpp"

#include "shared/level/fields.hpp"

namespace tutti {
namespace {

template <class T>
void clear_unused_within(T& whole) {
  if constexpr (requires { clear_unused(whole); }) {
    clear_unused(whole);
  } else if constexpr (HasFields<T>) {
    for_each_field<T>(
        [&](std::uint32_t /*number*/, auto member) { clear_unused_within(whole.*member); });
  } else if constexpr (requires { whole.begin()->second; }) {
    for (auto& entry : whole) clear_unused_within(entry.second);
  } else if constexpr (requires { whole.begin(); }) {
    for (auto& part : whole) clear_unused_within(part);
  }
}

}  // namespace

void clear_unused(Ease& ease) {
  if (ease.kind != EaseKind::bezier) ease.handles = {};
}

void clear_unused(Paint& paint) {
  for (std::size_t i = colors_in(paint.layout); i < paint.colors.size(); ++i) paint.colors[i] = {};
  if (paint.layout != PaintLayout::angled) paint.angle = Paint{}.angle;
  if (paint.layout < PaintLayout::angled) paint.length = Paint{}.length;
}

void clear_unused(FontSize& size) {
  if (!size.automatic) size.min = FontSize{}.min;
}

void clear_unused(ScreenLimit& limit) {
  if (!limit.limited) limit = {.limited = false};
}

void clear_unused(Shape& shape) {
  auto* listed = std::get_if<CatalogueShape>(&shape);
  if (listed != nullptr && listed->form != ShapeForm::polygon) listed->sides = 0;
}

void clear_unused_throughout(Level& level) { clear_unused_within(level); }

std::size_t colors_in(PaintLayout layout) {
  if (layout == PaintLayout::flat) return 1;
  return layout == PaintLayout::corners ? 4 : 2;
}

}  // namespace tutti
