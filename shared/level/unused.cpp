#include "shared/level/unused.hpp"

#include "shared/level/fields.hpp"

namespace tutti {
namespace {

struct UnusedClearer {
  static void clear(Ease& ease) {
    if (ease.kind != EaseKind::bezier) ease.handles = {};
  }

  static void clear(Paint& paint) {
    const std::size_t used = paint.layout == PaintLayout::flat      ? 1
                             : paint.layout == PaintLayout::corners ? 4
                                                                    : 2;
    for (std::size_t i = used; i < paint.colors.size(); ++i) paint.colors[i] = {};
    if (paint.layout != PaintLayout::angled) paint.angle = Paint{}.angle;
    if (paint.layout < PaintLayout::angled) paint.length = Paint{}.length;
  }

  static void clear(FontSize& size) {
    if (!size.automatic) size.min = FontSize{}.min;
  }

  static void clear(ScreenLimit& limit) {
    if (!limit.limited) limit = {.limited = false};
  }

  static void clear(Shape& shape) {
    auto* listed = std::get_if<CatalogueShape>(&shape);
    if (listed != nullptr && listed->form != ShapeForm::polygon) listed->sides = 0;
  }

  template <class T>
  static void clear(T& whole) {
    if constexpr (HasFields<T>) {
      for_each_field<T>([&](std::uint32_t /*number*/, auto member) { clear(whole.*member); });
    } else if constexpr (requires { whole.begin()->second; }) {
      for (auto& entry : whole) clear(entry.second);
    } else if constexpr (requires { whole.begin(); }) {
      for (auto& part : whole) clear(part);
    }
  }
};

}  // namespace

void clear_unused(Level& level) { UnusedClearer::clear(level); }

}  // namespace tutti
