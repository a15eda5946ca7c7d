#include "client/screens/message_screen.hpp"

#include "client/render/avatar_renderer.hpp"
#include "client/screens/page.hpp"

namespace tutti {
namespace {

void draw_hopping_avatars(Page& page, Instant now) {
  for (std::uint16_t index = 0; index < 4; ++index) {
    const double phase = in_seconds(now.time_since_epoch()) * 5 - index * 0.7;
    const float hop = max_of(0, static_cast<float>(std::sin(phase)));
    const Vec2 center{586 + 36 * static_cast<float>(index), 480 - 18 * hop};
    page.fill(Rect::around(center, {22, 22}), color_of(Slot{index}), 5);
  }
}

}  // namespace

MessageScreen::MessageScreen(std::string sentence, Tone tone)
    : sentence_(std::move(sentence)), tone_(tone) {
  // Errors are worded to follow "error: ".
  if (sentence_.empty()) return;
  char& first = sentence_.front();
  if (first >= 'a' && first <= 'z') first = static_cast<char>(first - 'a' + 'A');
}

void MessageScreen::draw(Canvas& canvas, Instant now) {
  Page page = Page::over_backdrop(canvas, now);
  constexpr HorizontalAlign kCenter = HorizontalAlign::center;
  page.write("Tutti", {{0, 150}, {1280, 150}}, {.size = 110, .align = kCenter, .bold = true});
  if (tone_ == Tone::waiting) {
    page.write(sentence_, {{140, 350}, {1000, 60}}, {28, kQuietInk, kCenter});
    draw_hopping_avatars(page, now);
  } else {
    const Rect panel{{200, 350}, {880, 200}};
    page.fill(panel, faded(kAlarm, 0.16F), 16);
    page.write(sentence_, panel.inset({36, 16}), {.size = 26, .align = kCenter, .wrap = true});
  }
  page.key_hints(std::array{KeyHint{"Esc", "Quit"}}, 664);
}

}  // namespace tutti
