#include "shared/timeline/simd/pose_tree.hpp"

namespace tutti {
namespace {

constexpr bool tier_keeps_poses(std::size_t tier) { return tier % 2 == 0; }
constexpr bool tier_has_parents(std::size_t tier) { return tier >= 2; }
constexpr std::uint32_t tier_of_parents(std::uint32_t tier) { return tier / 2 * 2 - 2; }

}  // namespace

PoseTree::PoseTree(const BakedLevel& baked)
    : baked_(baked),
      roots_{std::vector<Pose>(3),
             {static_cast<LaneMask>(~lane_bit(static_cast<std::uint32_t>(Root::world)))}} {}

void PoseTree::pass_keys(const Moment& moment) {
  for (PoseTier& tier : tiers_) tier.pass_keys(moment, scratch_);
}

PoseTree::Slot PoseTree::show(InstanceIndex instance, std::uint32_t place, const Moment& moment) {
  const Slot slot = hold(instance, moment);
  set_place(slot, place);
  return slot;
}

void PoseTree::hide(Slot slot) {
  set_place(slot, kNoPlace);
  release(slot);
}

void PoseTree::clear() {
  for (PoseTier& tier : tiers_) tier.clear();
  kept_slots_.clear();
}

void PoseTree::update_poses(const Moment& moment, Vec2 viewer, Scene& scene,
                            std::vector<std::uint32_t>& flipped) {
  for (const Root root : {Root::camera, Root::player}) {
    roots_.poses[static_cast<std::size_t>(root)] = root_pose(root, scene.camera, viewer);
  }
  for (std::uint32_t tier = 0; tier < tiers_.size(); ++tier) {
    const KeptPoses& parents =
        tier_has_parents(tier) ? tiers_[tier_of_parents(tier)].kept() : roots_;
    tiers_[tier].update_poses({moment, parents, scene.objects, flipped, scratch_});
  }
}

bool PoseTree::is_sparse() const {
  constexpr std::size_t kTolerated = 256;
  std::size_t slots = 0;
  std::size_t free = 0;
  for (const PoseTier& tier : tiers_) {
    slots += tier.slots();
    free += tier.free_slots();
  }
  return free > kTolerated + 2 * (slots - free);
}

PoseTree::Slot PoseTree::hold(InstanceIndex instance, const Moment& moment) {
  const Instance& held = moment.instances[instance];
  const bool is_kept = baked_.needs_pose(instance);
  Slot slot{.tier = held.depth * 2U + (is_kept ? 0 : 1)};
  if (const auto found = is_kept ? kept_slots_.find(instance) : kept_slots_.end();
      found != kept_slots_.end()) {
    slot.index = found->second;
  } else {
    const std::uint32_t parent = held.parent == kNoInstance ? static_cast<std::uint32_t>(held.root)
                                                            : hold(held.parent, moment).index;
    while (tiers_.size() <= slot.tier) tiers_.emplace_back(tier_keeps_poses(tiers_.size()));
    slot.index = tiers_[slot.tier].add(instance, parent, moment);
    if (is_kept) kept_slots_.emplace(instance, slot.index);
  }
  tiers_[slot.tier].hold(slot.index);
  return slot;
}

void PoseTree::release(Slot slot) {
  PoseTier& tier = tiers_[slot.tier];
  if (!tier.release_is_last(slot.index)) return;
  if (tier_keeps_poses(slot.tier)) kept_slots_.erase(tier.instance(slot.index));
  if (tier_has_parents(slot.tier)) release({tier_of_parents(slot.tier), tier.parent(slot.index)});
  tier.remove(slot.index);
}

}  // namespace tutti
