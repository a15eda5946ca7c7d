#pragma once

#include "shared/timeline/hazard_memo.hpp"
#include "shared/timeline/hazard_track.hpp"

namespace tutti {

// Every Affine that a transform may be.
struct AffineArea {
  Area x_axis{{1, 0}};
  Area y_axis{{0, 1}};
  Area origin;
};

// Every Pose that an instance takes during a period. The default is the world's.
struct PoseArea {
  AffineArea frame;
  Area size;
  Area pivot{{0.5F, 0.5F}};
  Area rotation;
  Area scale{{1, 1}};
  AffineArea above;
  Area anchor_shift;
};

// Finds where a hazard may be during a period, by doing the arithmetic of pose.hpp on areas.
class HazardBounds {
 public:
  // Without a seed its answers hold for all seeds. It remembers `parents` poses of parents, and
  // where in their tracks it left eight times as many instances.
  HazardBounds(const Level& level, std::span<const Instance> instances, std::optional<Seed> seed,
               std::size_t parents);

  // How far the box ever gets from its pivot, before its parents scale it. It may be unknown: NaN.
  [[nodiscard]] float radius(InstanceIndex index);
  // Covers the instance's box while it is alive in `period`, which it must be at some time.
  [[nodiscard]] Area area(InstanceIndex index, float radius, const Period& period);

 private:
  class Tracks;
  using Hints = std::array<std::uint32_t, 8>;

  const PoseArea& parent_pose(const Instance& child, const Period& period);
  PoseArea camera_pose(const Period& period);
  PoseArea pose_area(const PoseArea& parent, const Instance& instance, const Tracks& own);
  std::optional<Area> disc_area(const Instance& instance, float radius, const Period& period);
  AffineArea frame_above(const PoseArea& parent, const Instance& child, const Period& period);

  const Level& level_;
  std::span<const Instance> instances_;
  std::optional<Seed> seed_;
  Area view_ratio_;
  PoseArea world_;
  Memo<Period, PoseArea> parents_;
  std::vector<Hints> hints_;  // Instances share them round and round. Their number is a power of 2.
};

}  // namespace tutti
