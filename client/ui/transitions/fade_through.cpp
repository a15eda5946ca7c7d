#include <SFML/Graphics/RenderTarget.hpp>

#include "client/ui/transition.hpp"

namespace tutti {
namespace {

void fade_through(sf::Color color, const TransitionFrame& frame) {
  frame.target.clear(color);
  lay_picture(frame.target, frame.time < 0.5F ? frame.before : frame.after,
              std::abs(2 * frame.time - 1));
}

}  // namespace

void draw_fade_through_black(const TransitionFrame& frame) {
  fade_through(sf::Color::Black, frame);
}
void draw_fade_through_white(const TransitionFrame& frame) {
  fade_through(sf::Color::White, frame);
}

}  // namespace tutti
