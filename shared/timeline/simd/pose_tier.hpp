#pragma once

#include "shared/timeline/simd/track_column.hpp"

namespace tutti {

// Where an instance that is not alive, but whose child is, stands in Scene::objects.
inline constexpr std::uint32_t kNoPlace = 0xffff'ffff;

// Poses by slot, as children read them.
struct KeptPoses {
  std::vector<Pose> poses;
  std::vector<LaneMask> changed;  // By the latest update.
};

// Memory that all tiers work in, one after another.
struct PoseScratch {
  static constexpr std::uint32_t kBatch = 4;  // Blocks. Their rows fit the first cache.

  PoseScratch();

  ParentRows world{};
  std::array<ParentRows, kBatch> parents{};
  std::array<PoseJob, kBatch> jobs{};
  std::vector<std::uint32_t> slots;
};

// Instances of one depth, which can therefore be posed side by side.
class PoseTier {
 public:
  struct Update {
    const Moment& moment;
    const KeptPoses& parents;
    std::span<SceneObject> objects;       // Each box that may have changed is written.
    std::vector<std::uint32_t>& flipped;  // Gets the places of boxes that became finite, or ceased.
    PoseScratch& scratch;
  };

  explicit PoseTier(bool keeps_poses) : keeps_poses_(keeps_poses) {}

  // Returns its slot. `parent` is a slot of Update::parents; an instance without one has its Root.
  std::uint32_t add(InstanceIndex instance, std::uint32_t parent, const Moment& moment);
  void remove(std::uint32_t slot);
  void clear();
  void set_place(std::uint32_t slot, std::uint32_t place);

  // A slot is held by its instance being alive, and by each child's slot.
  void hold(std::uint32_t slot) { ++links_[slot].holders; }
  [[nodiscard]] bool release_is_last(std::uint32_t slot) { return --links_[slot].holders == 0; }

  // Keys pass before instances are added at the new instant, and poses follow after.
  void pass_keys(const Moment& moment, PoseScratch& scratch);
  void update_poses(const Update& update);

  [[nodiscard]] InstanceIndex instance(std::uint32_t slot) const { return links_[slot].instance; }
  [[nodiscard]] std::uint32_t parent(std::uint32_t slot) const { return links_[slot].parent; }
  [[nodiscard]] bool is_finite(std::uint32_t slot) const {
    return (blocks_[slot / kLanes].finite & lane_bit(slot)) != 0;
  }
  [[nodiscard]] const KeptPoses& kept() const { return kept_; }
  [[nodiscard]] std::size_t slots() const { return links_.size(); }
  [[nodiscard]] std::size_t free_slots() const { return free_.size(); }

 private:
  struct Link {
    InstanceIndex instance = 0;
    std::uint32_t parent = 0;
    std::uint32_t holders = 0;
    PerTransform<bool> inherit{};
    bool is_root = false;
  };

  struct Block {
    LaneMask shown = 0;     // Has a place.
    LaneMask attached = 0;  // Hangs on something other than the world.
    LaneMask delayed = 0;   // Sees its parent's past.
    LaneMask finite = 0;
  };

  template <class Visit>
  void for_each_column(const Visit& visit);
  std::uint32_t take_slot();
  [[nodiscard]] LaneMask lanes_to_pose(std::uint32_t block, const KeptPoses& parents) const;
  void prefetch_parents(std::uint32_t block, const KeptPoses& parents) const;
  void prefetch_boxes(std::uint32_t block, std::span<const SceneObject> objects) const;
  void prepare_job(std::uint32_t block, std::size_t job, const Update& update) const;
  void gather_parents(std::uint32_t block, ParentRows& rows, const Update& update) const;
  void write_boxes(std::uint32_t block, const PoseJob& job, const Update& update);
  void keep_poses(std::uint32_t block, const PoseJob& job, Hierarchy hierarchy);

  TrackColumn<VectorValue> position_{&Object::position, TrackId::position, {0, 0}};
  TrackColumn<NumberValue> rotation_{&Object::rotation, TrackId::rotation, 0};
  TrackColumn<VectorValue> scale_{&Object::scale, TrackId::scale, {1, 1}};
  TrackColumn<VectorValue> size_{&Object::size, TrackId::size, {1, 1}};
  TrackColumn<VectorValue> anchor_min_{&Object::anchor_min, TrackId::anchor_min, {0.5F, 0.5F}};
  TrackColumn<VectorValue> anchor_max_{&Object::anchor_max, TrackId::anchor_max, {0.5F, 0.5F}};
  TrackColumn<VectorValue> pivot_{&Object::pivot, TrackId::pivot, {0.5F, 0.5F}};

  std::vector<Link> links_;
  std::vector<std::uint32_t> places_;
  std::vector<Block> blocks_;
  std::vector<std::uint32_t> free_;
  KeptPoses kept_;  // Every tier tracks what changed, but not every one keeps the poses.
  bool keeps_poses_;
};

}  // namespace tutti
