#pragma once

#include <optional>

#include "shared/timeline/hazards/hazard_memo.hpp"
#include "shared/timeline/hazards/hazard_track.hpp"

namespace tutti {

// Every Affine that a transform may be.
struct AffineAreas {
  Areas x_axis = Areas::at({1, 0});
  Areas y_axis = Areas::at({0, 1});
  Areas origin;
};

// Every Pose that an instance takes during each period. The default is the world's.
struct PoseAreas {
  AffineAreas frame;
  Areas size;
  Areas pivot = Areas::at({0.5F, 0.5F});
  Areas rotation;
  Areas scale = Areas::at({1, 1});
  AffineAreas above;
  Areas anchor_shift;
};

// Finds where a hazard may be during some periods, by doing the arithmetic of pose.hpp on areas.
class HazardBounds {
 public:
  // Without a seed its answers hold for all seeds. It remembers `parents` poses of parents.
  HazardBounds(const Level& level, std::span<const Instance> instances, std::optional<Seed> seed,
               std::size_t parents);

  // How far the box ever gets from its pivot, before its parents scale it. It may be unknown: NaN.
  [[nodiscard]] float radius(InstanceIndex index) const;
  // Covers the instance's box while it is alive in each period. It must be alive at some time.
  [[nodiscard]] Areas areas(InstanceIndex index, float radius, const Periods& periods);
  // The same for a member of a flock, in its parent's space.
  [[nodiscard]] Areas areas_in_flock(InstanceIndex index, float radius,
                                     const Periods& periods) const;
  // Sends for the keys that `areas` will most likely read about that time.
  void prefetch_keys(InstanceIndex index, LevelTime time) const;

 private:
  class Tracks;

  const PoseAreas& parent_pose(const Instance& child, const Periods& periods);
  [[nodiscard]] PoseAreas camera_pose(const Periods& periods) const;
  [[nodiscard]] PoseAreas pose_areas(const PoseAreas& parent, const Tracks& own) const;
  [[nodiscard]] Areas areas_under(const PoseAreas& parent, const Tracks& own, float radius) const;
  [[nodiscard]] std::optional<Areas> child_discs(const PoseAreas& parent, const Tracks& own,
                                                 float radius) const;
  [[nodiscard]] AffineAreas frame_above(const PoseAreas& parent, const Tracks& child) const;

  const Level& level_;
  std::span<const Instance> instances_;
  std::optional<Seed> seed_;
  Areas view_ratio_;
  PoseAreas world_;
  Memo<Periods, PoseAreas> parents_;
};

}  // namespace tutti
