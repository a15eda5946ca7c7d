#pragma once

#include "client/render/viewport.hpp"
#include "client/studio/panels/workbench.hpp"

namespace tutti::studio {

inline constexpr std::array<Vec2, 4> kBoxCorners{
    {{-0.5F, -0.5F}, {0.5F, -0.5F}, {0.5F, 0.5F}, {-0.5F, 0.5F}}};

// Turns clicks and boxes in the picture into a selection. Outside a prefab its objects stand for
// their placement, and a double click goes one prefab deeper.
class Picker {
 public:
  // For a click on the picture. Gives whether it left something to drag.
  bool press(Workbench& bench, const Scene& scene, const Viewport& view);
  // Once a frame: drags out the box, and selects all that shows if that was asked for.
  void run(Workbench& bench, const Scene& scene, const Viewport& view);

  // One copy of each selected object: for one of a prefab, that which it is seen through.
  [[nodiscard]] std::vector<const SceneObject*> selected_in(const Workbench& bench,
                                                            const Scene& scene) const;

 private:
  void look_through_holders(Workbench& bench, InstanceIndex picked);

  std::set<InstanceIndex> viewed_holders_;  // The placements and copies around the latest pick.
  std::optional<Vec2> box_corner_;
  Subjects before_box_;
  std::optional<Subject>
      clicked_among_several_;  // It is left alone selected, unless all are dragged.
};

// Outlines what lies in the selected placements.
void mark_contents(const Workbench& bench, const Scene& scene, const Viewport& view);
void outline_in_picture(const Affine& box, Color color, float thickness);

}  // namespace tutti::studio
