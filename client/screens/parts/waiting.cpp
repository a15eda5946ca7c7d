#include "client/screens/parts/waiting.hpp"

#include <cmath>

#include "client/render/avatar_renderer.hpp"

namespace tutti {
namespace {

void draw_hopping_avatars(Page& page, Instant now) {
  for (std::uint16_t index = 0; index < 4; ++index) {
    const double phase = in_seconds(now.time_since_epoch()) * 5 - index * 0.7;
    const float hop = max_of(0, static_cast<float>(std::sin(phase)));
    const Vec2 center{586 + 36 * static_cast<float>(index), 300 - 18 * hop};
    page.fill(Rect::around(center, {22, 22}), color_of(Slot{index}), 5);
  }
}

}  // namespace

bool run_waiting_page(Ui& ui, std::string_view sentence, Instant now) {
  draw_hopping_avatars(ui.page(), now);
  ui.page().write(sentence, {{140, 340}, {1000, 60}}, {28, kInk, HorizontalAlign::center});
  // A second press of the key that led here must not undo the first.
  ui.take(MenuAction::confirm);
  ui.take(MenuAction::select);
  return ui.heading("");
}

}  // namespace tutti
