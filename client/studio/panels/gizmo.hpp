#pragma once

#include "client/render/viewport.hpp"
#include "client/studio/gui/widgets.hpp"
#include "client/studio/panels/picker.hpp"
#include "client/studio/panels/workbench.hpp"

namespace tutti::studio {

// Marks the selected objects in the picture, and moves, sizes and turns them. Both
// calls act on the latest ImGui item, which is the picture.
class Gizmo {
 public:
  // Before the scene is sampled.
  void drag(Workbench& bench);
  void run(Workbench& bench, const Scene& scene, const Viewport& view);

 private:
  enum class Grip : std::uint8_t { body, corner, knob };

  // One track of one object, as it was when the drag began.
  struct Held {
    TrackRef track;
    KeyValue value;
    Affine to_pixels;  // From the space that the value is in, with the object's pivot as origin.
  };

  void grab(Workbench& bench, const Scene& scene, const Viewport& view, Grip grip);
  [[nodiscard]] KeyValue dragged_value(const Held& held) const;

  Picker picker_;
  Grip grip_ = Grip::body;
  std::vector<Held> held_;
  Vec2 grabbed_at_;
  Vec2 dragged_to_;
  float turned_ = 0;  // On the screen, over any number of turns.
};

}  // namespace tutti::studio
