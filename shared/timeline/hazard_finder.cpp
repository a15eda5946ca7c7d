#include "shared/timeline/hazard_finder.hpp"

#include "shared/timeline/hazard_index.hpp"
#include "shared/timeline/look.hpp"
#include "shared/timeline/stage.hpp"

namespace tutti {

struct HazardFinder::State {
  [[nodiscard]] Pose pose(InstanceIndex index, const Camera& camera) const {
    const Instance& instance = moment.instances[index];
    return pose_under(instance.parent == kNoInstance ? root_pose(instance.root, camera, {})
                                                     : pose(instance.parent, camera),
                      instance, moment);
  }

  void move_to(LevelTime time) {
    if (is_placed && moment.time == time) return;
    is_placed = true;
    moment.time = time;
    const Camera camera = steady_camera_at(baked.level(), moment.seed, time);
    baked.hazard_index().spans().find(time, alive);
    std::ranges::sort(alive);
    colliders.clear();
    for (const InstanceIndex index : alive) {
      const std::optional<Affine> box = box_of(pose(index, camera));
      if (box) colliders.push_back({index, *box, baked.collider(index)});
    }
  }

  [[nodiscard]] bool hits(const Hazard& hazard, const Circle& circle) const {
    return touches(circle, *hazard.collider, hazard.box) &&
           is_armed(moment.instances[hazard.instance], moment,
                    theme_at(baked.level(), moment.time));
  }

  const BakedLevel& baked;
  Moment moment;
  bool is_placed = false;
  std::vector<InstanceIndex> alive{};
  std::vector<Hazard> colliders{};
};

HazardFinder::HazardFinder(const BakedLevel& baked, Seed seed)
    : state_(new State{baked, {baked.instances(), baked.level().hierarchy, seed, {}}}) {}
HazardFinder::~HazardFinder() = default;

std::optional<Hazard> HazardFinder::first_touching(LevelTime time, const Circle& circle) {
  state_->move_to(time);
  for (const Hazard& hazard : state_->colliders) {
    if (state_->hits(hazard, circle)) return hazard;
  }
  return std::nullopt;
}

void HazardFinder::all_touching(LevelTime time, const Circle& circle, std::vector<Hazard>& found) {
  state_->move_to(time);
  found.clear();
  for (const Hazard& hazard : state_->colliders) {
    if (state_->hits(hazard, circle)) found.push_back(hazard);
  }
}

}  // namespace tutti
