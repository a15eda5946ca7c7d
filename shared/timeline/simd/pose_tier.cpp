#include "shared/timeline/simd/pose_tier.hpp"

#include <bit>

#include "shared/timeline/hazards/prefetch.hpp"

namespace tutti {
namespace {

constexpr std::size_t kObjectsInCache = 4096;

template <class Visit>
[[gnu::always_inline]] inline void for_each_lane(unsigned mask, const Visit& visit) {
  for (; mask != 0; mask &= mask - 1) visit(static_cast<std::uint32_t>(std::countr_zero(mask)));
}

inline void put_lane(VectorRows& rows, std::uint32_t lane, Vec2 value) {
  rows[0][lane] = value.x;
  rows[1][lane] = value.y;
}

inline void put_lane(ParentRows& rows, std::uint32_t lane, const Pose& parent,
                     const Affine& frame) {
  put_lane(rows.frame[0], lane, frame.x_axis);
  put_lane(rows.frame[1], lane, frame.y_axis);
  put_lane(rows.frame[2], lane, frame.origin);
  put_lane(rows.size, lane, parent.size);
  put_lane(rows.pivot, lane, parent.pivot);
  put_lane(rows.scale, lane, parent.scale);
  rows.rotation[lane] = parent.rotation;
}

inline Vec2 vector_in(const Row<float>* rows, std::uint32_t lane) {
  return {rows[0][lane], rows[1][lane]};
}

inline Affine matrix_in(const AffineRows& rows, std::uint32_t lane) {
  return {vector_in(rows[0].data(), lane), vector_in(rows[1].data(), lane),
          vector_in(rows[2].data(), lane)};
}

}  // namespace

PoseScratch::PoseScratch() {
  const Pose pose;
  for (std::uint32_t lane = 0; lane < kLanes; ++lane) put_lane(world, lane, pose, pose.frame);
}

template <class Visit>
void PoseTier::for_each_column(const Visit& visit) {
  visit(position_);
  visit(rotation_);
  visit(scale_);
  visit(size_);
  visit(anchor_min_);
  visit(anchor_max_);
  visit(pivot_);
}

std::uint32_t PoseTier::take_slot() {
  if (!free_.empty()) {
    const std::uint32_t slot = free_.back();
    free_.pop_back();
    return slot;
  }
  const auto slot = static_cast<std::uint32_t>(links_.size());
  links_.emplace_back();
  places_.emplace_back();
  if (keeps_poses_) kept_.poses.emplace_back();
  if (slot % kLanes == 0) {
    blocks_.emplace_back();
    kept_.changed.emplace_back();
  }
  return slot;
}

std::uint32_t PoseTier::add(InstanceIndex instance, std::uint32_t parent, const Moment& moment) {
  const std::uint32_t slot = take_slot();
  const Instance& added = moment.instances[instance];
  const bool is_root = added.parent == kNoInstance;
  links_[slot] = {instance, parent, 0, added.object->inherit, is_root};
  Block& block = blocks_[slot / kLanes];
  set_lane(block.attached, slot, !is_root || added.root != Root::world);
  set_lane(block.delayed, slot,
           moment.hierarchy == Hierarchy::affine && !is_root &&
               added.object->delay != PerTransform<LevelTime>{});
  set_lane(block.finite, slot, true);
  set_lane(kept_.changed[slot / kLanes], slot, true);
  for_each_column([&](auto& column) { column.add(slot, instance, moment); });
  return slot;
}

void PoseTier::remove(std::uint32_t slot) {
  set_lane(blocks_[slot / kLanes].attached, slot, false);
  set_lane(blocks_[slot / kLanes].delayed, slot, false);
  for_each_column([&](auto& column) { column.remove(slot); });
  free_.push_back(slot);
}

void PoseTier::clear() {
  for_each_column([](auto& column) { column.clear(); });
  links_.clear();
  places_.clear();
  blocks_.clear();
  free_.clear();
  kept_.poses.clear();
  kept_.changed.clear();
}

void PoseTier::set_place(std::uint32_t slot, std::uint32_t place) {
  places_[slot] = place;
  set_lane(blocks_[slot / kLanes].shown, slot, place != kNoPlace);
  if (place != kNoPlace) kept_.changed[slot / kLanes] |= lane_bit(slot);
}

void PoseTier::pass_keys(const Moment& moment, PoseScratch& scratch) {
  std::ranges::fill(kept_.changed, 0);
  if (free_.size() == links_.size()) return;
  for_each_column([&](auto& column) { column.pass_keys(moment, kept_.changed, scratch.slots); });
}

inline LaneMask PoseTier::lanes_to_pose(std::uint32_t block, const KeptPoses& parents) const {
  LaneMask lanes = kept_.changed[block] | blocks_[block].delayed;
  for_each_lane(blocks_[block].attached & ~lanes, [&](std::uint32_t lane) {
    const std::uint32_t parent = links_[block * kLanes + lane].parent;
    set_lane(lanes, lane, (parents.changed[parent / kLanes] & lane_bit(parent)) != 0);
  });
  return lanes;
}

inline void PoseTier::prefetch_parents(std::uint32_t block, const KeptPoses& parents) const {
  if (block >= blocks_.size()) return;
  for_each_lane(kept_.changed[block] & blocks_[block].attached, [&](std::uint32_t lane) {
    prefetch(&parents.poses[links_[block * kLanes + lane].parent]);
  });
}

inline void PoseTier::prefetch_boxes(std::uint32_t block,
                                     std::span<const SceneObject> objects) const {
  if (objects.size() < kObjectsInCache) return;
  for_each_lane(kept_.changed[block] & blocks_[block].shown, [&](std::uint32_t lane) {
    __builtin_prefetch(&objects[places_[block * kLanes + lane]].box, 1);
    asm volatile("");
  });
}

void PoseTier::update_poses(const Update& update) {
  if (free_.size() == links_.size()) return;
  for_each_column([&](auto& column) { column.blend(update.moment.time, kept_.changed); });
  std::array<std::uint32_t, PoseScratch::kBatch> batch{};
  for (std::uint32_t block = 0; block < blocks_.size();) {
    std::size_t count = 0;
    for (; block < blocks_.size() && count < batch.size(); ++block) {
      prefetch_parents(block + PoseScratch::kBatch, update.parents);
      kept_.changed[block] = lanes_to_pose(block, update.parents);
      if (kept_.changed[block] == 0) continue;
      prefetch_boxes(block, update.objects);
      prepare_job(block, count, update);
      batch[count++] = block;
    }
    solve_poses({update.scratch.jobs.data(), count}, update.moment.hierarchy, keeps_poses_);
    for (std::size_t job = 0; job < count; ++job) {
      write_boxes(batch[job], update.scratch.jobs[job], update);
      if (keeps_poses_) keep_poses(batch[job], update.scratch.jobs[job], update.moment.hierarchy);
    }
  }
}

void PoseTier::prepare_job(std::uint32_t block, std::size_t job, const Update& update) const {
  PoseJob& work = update.scratch.jobs[job];
  work.position = position_.values(block);
  work.rotation = rotation_.values(block);
  work.scale = scale_.values(block);
  work.size = size_.values(block);
  work.anchor_min = anchor_min_.values(block);
  work.anchor_max = anchor_max_.values(block);
  work.pivot = pivot_.values(block);
  work.parents = &update.scratch.world;
  if (blocks_[block].attached != 0) {
    gather_parents(block, update.scratch.parents[job], update);
    work.parents = &update.scratch.parents[job];
  }
}

void PoseTier::gather_parents(std::uint32_t block, ParentRows& rows, const Update& update) const {
  const Moment& moment = update.moment;
  const Link* links = &links_[std::size_t{block} * kLanes];
  const Pose* poses = update.parents.poses.data();
  for_each_lane(kept_.changed[block], [&](std::uint32_t lane) {
    const Link& link = links[lane];
    const Pose& parent = poses[link.parent];
    if (moment.hierarchy == Hierarchy::rigid || link.is_root) {
      return put_lane(rows, lane, parent, parent.frame);
    }
    const Motion seen = (blocks_[block].delayed & lane_bit(lane)) == 0
                            ? parent.motion
                            : delayed_motion(parent, moment.instances[link.instance], moment);
    put_lane(rows, lane, parent, frame_above(parent, seen, link.inherit));
  });
}

void PoseTier::write_boxes(std::uint32_t block, const PoseJob& job, const Update& update) {
  const LaneMask changed = kept_.changed[block];
  const std::uint32_t* places = &places_[std::size_t{block} * kLanes];
  SceneObject* objects = update.objects.data();
  Block& masks = blocks_[block];
  for_each_lane(changed & masks.shown, [&](std::uint32_t lane) {
    const auto& [xx, xy, yx, yy] = job.box_axes[lane];
    objects[places[lane]].box = {{xx, xy}, {yx, yy}, std::bit_cast<Vec2>(job.box_origins[lane])};
  });
  const auto flipped = static_cast<LaneMask>((masks.finite ^ job.finite) & changed);
  masks.finite ^= flipped;
  for_each_lane(flipped & masks.shown,
                [&](std::uint32_t lane) { update.flipped.push_back(places[lane]); });
}

void PoseTier::keep_poses(std::uint32_t block, const PoseJob& job, Hierarchy hierarchy) {
  Pose* poses = &kept_.poses[std::size_t{block} * kLanes];
  for_each_lane(kept_.changed[block], [&](std::uint32_t lane) {
    Pose& pose = poses[lane];
    pose.frame = matrix_in(job.frame, lane);
    pose.size = vector_in(job.full_size.data(), lane);
    pose.pivot = vector_in(job.pivot, lane);
    if (hierarchy == Hierarchy::rigid) {
      pose.rotation = job.full_rotation[lane];
      pose.scale = vector_in(job.full_scale.data(), lane);
      return;
    }
    pose.above = matrix_in(job.parents->frame, lane);
    pose.anchor_shift = vector_in(job.anchor_shift.data(), lane);
    pose.motion = {vector_in(job.position, lane), vector_in(job.heading.data(), lane),
                   vector_in(job.scale, lane)};
  });
}

}  // namespace tutti
