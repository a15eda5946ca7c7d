#pragma once

#include <memory>

#include "client/ui/transition.hpp"
#include "protocol/session/instant.hpp"
#include "shared/core/result.hpp"
#include "shared/math/ease.hpp"

namespace sf {
class RenderTexture;
}

namespace tutti {

struct Transition {
  TransitionEffect effect;
  Ease ease;
  Duration duration{};
};

// Screens draw into a texture, which this shows in the window. A transition therefore starts from
// the latest picture, and the old screen need not outlive what it showed.
class Compositor {
 public:
  Compositor();
  ~Compositor();

  // Where to draw this frame's screen, at the window's size. The first picture is black.
  Result<sf::RenderTarget*> target_for(const sf::RenderTarget& window);
  void present(sf::RenderTarget& window, Instant now);

  // From what was presented last, even if that was the middle of another. Its time runs from the
  // next `present`, so that a slow first frame skips none of it.
  void begin(const Transition& transition);
  [[nodiscard]] bool is_busy() const { return transition_.has_value(); }

 private:
  void compose(sf::RenderTarget& target) const;

  std::unique_ptr<sf::RenderTexture> live_;
  std::unique_ptr<sf::RenderTexture> before_;
  std::optional<Transition> transition_;
  std::optional<Instant> began_at_;
  float time_ = 0;
};

}  // namespace tutti
