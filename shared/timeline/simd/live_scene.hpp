#pragma once

#include "shared/timeline/exact/look.hpp"
#include "shared/timeline/scene_hash.hpp"
#include "shared/timeline/simd/pose_tree.hpp"

namespace tutti {

// A scene that is brought from one instant to any other by rewriting what differs. Its work and its
// memory follow the number of live objects, and it allocates only when that reaches a new height.
class LiveScene {
 public:
  LiveScene(const BakedLevel& baked, Seed seed) : poses_(baked), baked_(baked), seed_(seed) {}

  const Scene& move_to(LevelTime time, Vec2 viewer);
  [[nodiscard]] Hash64 hash() { return hash_scene(scene_, look_hashes_); }

  void interrupt_by(Interruption interruption) { interruption_ = interruption; }

 private:
  void clear();
  void remove_dead_and_find_stale(const Moment& moment, bool has_new_theme);
  void remove(std::uint32_t place);
  void add_newborn(const Moment& moment);
  void repaint(std::uint32_t place, const Moment& moment);

  PoseTree poses_;
  const BakedLevel& baked_;
  Seed seed_;
  Interruption interruption_;
  Scene scene_;
  std::optional<LevelTime> time_;  // Unset while there are no objects to start from.

  // One of each for each of the scene's objects.
  std::vector<PoseTree::Slot> slots_;
  std::vector<Stillness> stillness_;  // Cut to its life.
  std::vector<LookHash> look_hashes_;

  // What each run of 64 objects has in common, so that most need not be looked at.
  std::vector<Stillness> shared_stillness_;
  std::vector<InstanceIndex> newborn_;
  std::vector<std::uint32_t> stale_;  // The places of the objects that must be painted.
};

}  // namespace tutti
