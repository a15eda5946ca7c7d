#pragma once

#include <memory>
#include <vector>

#include <SFML/Window/WindowHandle.hpp>

#include "client/input/key_bindings.hpp"

namespace tutti {

// The keys that are pressed in a window, by their places. SFML 2.5 knows only their letters, and
// under a layout that has no Latin ones it knows nothing.
class Keyboard {
 public:
  explicit Keyboard(sf::WindowHandle window);
  ~Keyboard();

  // Call it just after taking SFML's events, so that it has all the keys that are among those.
  [[nodiscard]] std::vector<KeyEvent> poll();
  [[nodiscard]] KeyLabels labels() const;

 private:
  struct Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace tutti
