#pragma once

#include <deque>

#include "client/render/canvas.hpp"
#include "client/render/post/lens.hpp"
#include "client/render/viewport.hpp"
#include "shared/sim/avatar.hpp"

namespace tutti {

// A slot has the same colour on every player's screen.
[[nodiscard]] Color color_of(Slot slot);

// One avatar as this frame shows it.
struct ShownAvatar {
  Avatar state;  // Its position may lie between two ticks.
  std::string_view name;
  bool is_on_couch = false;  // It is steered from this window, as the frame's own is.
};

struct AvatarFrame {
  std::span<const ShownAvatar> avatars;  // By slot.
  std::optional<Slot> own;
  int full_lives = 0;
  PlayerRules rules;
  Viewport viewport;
  RenderOptions options;
  bool has_ghosts = false;  // Those who are down move, and can be rescued.
};

// Draws an earlier run that the player races against. `lens` is as for draw_markers.
void draw_rival(Canvas& canvas, const AvatarFrame& frame, const Lens& lens, Vec2 position,
                std::string_view name);

// Draws avatars, and remembers what outlasts a frame: dash trails and bursts.
class AvatarRenderer {
 public:
  // Once a frame, before drawing.
  void advance(std::span<const ShownAvatar> avatars, float elapsed_seconds);

  // Goes between the level's layers 0 and 1.
  void draw_bodies(Canvas& canvas, const AvatarFrame& frame) const;
  // Goes over the whole level, so that nothing hides where one's own avatar is. `lens` is the scene
  // renderer's, which has moved the bodies.
  void draw_markers(Canvas& canvas, const AvatarFrame& frame, const Lens& lens = {}) const;

 private:
  struct Trace {
    Vec2 position;
    float age = 0;
  };

  struct Memory {
    Avatar previous;
    std::deque<Trace> trail;  // Oldest first.
    std::optional<Trace> burst;
  };

  static void remember(Memory& memory, const Avatar& now, float elapsed_seconds);
  void draw_trail(Canvas& canvas, const AvatarFrame& frame, Slot slot) const;
  void draw_burst(Canvas& canvas, const AvatarFrame& frame, const Lens& lens, Slot slot) const;

  std::vector<Memory> memories_;  // By slot.
};

}  // namespace tutti
