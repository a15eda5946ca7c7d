#include "client/ui/transition.hpp"

#include <algorithm>
#include <array>

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Sprite.hpp>

namespace tutti {
namespace {

constexpr std::array kTransitionEffects{
    TransitionEffect{"crossfade", draw_crossfade},
    TransitionEffect{"black", draw_fade_through_black},
    TransitionEffect{"white", draw_fade_through_white},
    TransitionEffect{"cube", draw_cube},
};

}  // namespace

std::span<const TransitionEffect> transition_effects() { return kTransitionEffects; }

const TransitionEffect* find_transition(std::string_view name) {
  const auto found = std::ranges::find(kTransitionEffects, name, &TransitionEffect::name);
  return found != kTransitionEffects.end() ? &*found : nullptr;
}

void lay_picture(sf::RenderTarget& target, const sf::Texture& picture, float opacity) {
  sf::Sprite sprite{picture};
  sprite.setColor({255, 255, 255, static_cast<sf::Uint8>(std::lround(opacity * 255))});
  target.setView(sf::View{sprite.getLocalBounds()});
  target.draw(sprite, opacity < 1 ? sf::BlendAlpha : sf::BlendNone);
}

}  // namespace tutti
