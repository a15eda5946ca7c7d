#pragma once

#include <array>
#include <deque>

#include <SFML/Window/Event.hpp>

#include "client/render/canvas.hpp"
#include "client/studio/gui/any_script.hpp"

namespace tutti::studio {

// Dear ImGui in the game's window. Only one may exist at a time.
class Gui {
 public:
  static constexpr std::size_t kMaxWaitingEvents = 1024;

  using KeysDown = std::array<bool, sf::Keyboard::KeyCount>;

  Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  void handle(const sf::Event& event);
  // Lets go of every key, for when their releases will go elsewhere.
  void release_all();

  void begin_frame(Canvas& canvas, float elapsed_seconds);
  // Draws over what the canvas holds.
  void end_frame(Canvas& canvas);

 private:
  void feed_input();

  std::deque<sf::Event> waiting_;
  KeysDown keys_down_{};
  AnyScript any_script_;
  float scale_ = 0;  // 0 until the first frame.
};

}  // namespace tutti::studio
