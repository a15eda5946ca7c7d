#pragma once

#include "shared/timeline/interruption.hpp"
#include "shared/timeline/scene.hpp"

// Where objects are: the arithmetic of the two hierarchies.
namespace tutti {

// An object's own transform, as the affine hierarchy passes it on part by part.
struct Motion {
  Vec2 position;
  Vec2 heading{1, 0};
  Vec2 scale{1, 1};
};

// An object at one instant, with all that its children need of it. The default is the world.
struct Pose {
  Affine frame;  // From its own space, whose origin is its pivot, into the world.
  Vec2 size;
  Vec2 pivot{0.5F, 0.5F};

  // In the rigid hierarchy: composed with all ancestors'.
  float rotation = 0;
  Vec2 scale{1, 1};

  // In the affine hierarchy: what `frame` was made from.
  Affine above;
  Vec2 anchor_shift;
  Motion motion;
};

// What is the same for every object of a scene.
struct Moment {
  std::span<const Instance> instances;
  Hierarchy hierarchy = Hierarchy::rigid;
  Seed seed;
  LevelTime time;
  Interruption interruption;
};

// What stands above an instance that has no parent.
[[nodiscard]] Pose root_pose(Root root, const Camera& camera, Vec2 viewer);
// `parent` is the pose of the instance's parent at the same instant, or else its root's.
[[nodiscard]] Pose pose_under(const Pose& parent, const Instance& instance, const Moment& moment);

// The two steps of the affine hierarchy: the parent's own transform as the child sees it, each part
// delayed; and the child's Pose::above, from the parts of that which it inherits.
[[nodiscard]] Motion delayed_motion(const Pose& parent, const Instance& child,
                                    const Moment& moment);
[[nodiscard]] Affine frame_above(const Pose& parent, const Motion& seen,
                                 PerTransform<bool> inherit);

// Takes the box from -0.5 to 0.5 into the world. Nothing if that is not finite.
[[nodiscard]] std::optional<Affine> box_of(const Pose& pose);

}  // namespace tutti
