#pragma once

#include <memory_resource>
#include <unordered_map>

#include "shared/timeline/baked_level.hpp"
#include "shared/timeline/simd/pose_tier.hpp"

namespace tutti {

// The poses of the live instances and of their ancestors, kept from one instant to the next. An
// instant takes three steps: pass_keys; show and hide; update_poses.
class PoseTree {
 public:
  struct Slot {
    std::uint32_t tier = 0;
    std::uint32_t index = 0;
  };

  explicit PoseTree(const BakedLevel& baked);

  // By at most kLongestStep, unless the tree is empty.
  void pass_keys(const Moment& moment);
  // `place` is where in the scene's objects its box belongs.
  Slot show(InstanceIndex instance, std::uint32_t place, const Moment& moment);
  void set_place(Slot slot, std::uint32_t place) { tiers_[slot.tier].set_place(slot.index, place); }
  void hide(Slot slot);
  void clear();
  // Writes the boxes that may have changed. `flipped` gets the places of those that have become
  // finite, or have ceased to be; a new one counts as having been finite.
  void update_poses(const Moment& moment, Vec2 viewer, Scene& scene,
                    std::vector<std::uint32_t>& flipped);

  [[nodiscard]] bool is_finite(Slot slot) const { return tiers_[slot.tier].is_finite(slot.index); }
  // Only of an instance whose pose is kept.
  [[nodiscard]] const Pose& pose(Slot slot) const {
    return tiers_[slot.tier].kept().poses[slot.index];
  }
  // Whether so many slots lie empty that starting afresh would pay.
  [[nodiscard]] bool is_sparse() const;

 private:
  Slot hold(InstanceIndex instance, const Moment& moment);
  void release(Slot slot);

  PoseScratch scratch_;
  const BakedLevel& baked_;
  KeptPoses roots_;              // By Root.
  std::vector<PoseTier> tiers_;  // Two for each depth: those whose pose is kept, then the rest.
  std::pmr::unsynchronized_pool_resource pool_;  // Reuses the map's nodes.
  std::pmr::unordered_map<InstanceIndex, std::uint32_t> kept_slots_{&pool_};
};

}  // namespace tutti
