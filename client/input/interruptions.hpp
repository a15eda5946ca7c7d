#pragma once

#include <functional>
#include <memory>

#include <SFML/Window/WindowHandle.hpp>

namespace tutti {

// Keeps the window system from getting in the way of a match.
class Interruptions {
 public:
  // Windows does not return from taking events while a title bar is held. It calls `keep_going`
  // about once a frame meanwhile.
  Interruptions(sf::WindowHandle window, std::function<void()> keep_going);
  ~Interruptions();

  // While keys steer, no input method takes them, and tapping Shift opens no dialog.
  void set_steering(bool is_steering);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tutti
