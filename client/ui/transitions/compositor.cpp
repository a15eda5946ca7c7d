#include "client/ui/compositor.hpp"

#include <SFML/Graphics/RenderTexture.hpp>
#include <fmt/format.h>

namespace tutti {
namespace {

// Black. Null if the driver cannot make it.
std::unique_ptr<sf::RenderTexture> blank_picture(sf::Vector2u size) {
  auto picture = std::make_unique<sf::RenderTexture>();
  if (!picture->create(size.x, size.y)) return nullptr;
  picture->setSmooth(true);
  picture->clear();
  picture->display();
  return picture;
}

}  // namespace

Compositor::Compositor() = default;
Compositor::~Compositor() = default;

Result<sf::RenderTarget*> Compositor::target_for(const sf::RenderTarget& window) {
  // Windows lets a window shrink to its title bar.
  const sf::Vector2u size{std::max(window.getSize().x, 1U), std::max(window.getSize().y, 1U)};
  if (live_ && live_->getSize() == size) return live_.get();
  std::unique_ptr<sf::RenderTexture> live = blank_picture(size);
  std::unique_ptr<sf::RenderTexture> before = blank_picture(size);
  if (!live || !before) {
    return Error{fmt::format("the graphics driver cannot draw {}x{}", size.x, size.y)};
  }
  if (before_) lay_picture(*before, before_->getTexture());
  before->display();
  before_ = std::move(before);
  live_ = std::move(live);
  return live_.get();
}

void Compositor::compose(sf::RenderTarget& target) const {
  target.resetGLStates();
  if (!transition_) return lay_picture(target, live_->getTexture());
  transition_->effect.draw({target, before_->getTexture(), live_->getTexture(), time_});
}

void Compositor::present(sf::RenderTarget& window, Instant now) {
  live_->display();
  if (transition_) {
    began_at_ = began_at_.value_or(now);
    const Duration elapsed = now - *began_at_;
    if (elapsed < transition_->duration) {
      const auto share =
          static_cast<float>(in_seconds(elapsed) / in_seconds(transition_->duration));
      time_ = clamp_to(eased(transition_->ease, share), 0, 1);
    } else {
      transition_.reset();
    }
  }
  live_->setSmooth(transition_.has_value());  // A plain copy is far cheaper in software.
  compose(window);
}

void Compositor::begin(const Transition& transition) {
  if (std::unique_ptr<sf::RenderTexture> shown =
          live_ ? blank_picture(live_->getSize()) : nullptr) {
    compose(*shown);
    shown->display();
    before_ = std::move(shown);
  }
  transition_ = transition;
  began_at_.reset();
  time_ = 0;
}

}  // namespace tutti
