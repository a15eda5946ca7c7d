#pragma once

#include "client/input/menu_action.hpp"
#include "client/render/canvas.hpp"
#include "protocol/session/instant.hpp"

namespace tutti {

// What a screen asks for in answer to the player.
enum class Wish : std::uint8_t { stay, move_on, quit };

class Screen {
 public:
  virtual ~Screen() = default;

  // By default, `back` quits and nothing else counts.
  virtual Wish act(MenuAction action) {
    return action == MenuAction::back ? Wish::quit : Wish::stay;
  }
  // Covers all of the canvas, which may be the window's or a render texture's.
  virtual void draw(Canvas& canvas, Instant now) = 0;
};

}  // namespace tutti
