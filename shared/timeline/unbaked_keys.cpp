#include "shared/timeline/unbaked_keys.hpp"

#include <deque>

#include "shared/timeline/exact/level_tracks.hpp"
#include "shared/timeline/exact/look.hpp"
#include "shared/timeline/hazards/prefetch.hpp"

namespace tutti {
namespace {

class PosesOfMoment {
 public:
  PosesOfMoment(const BakedLevel& baked, const Moment& moment, const Camera& camera, Vec2 viewer)
      : baked_(baked),
        moment_(moment),
        roots_{root_pose(Root::world, camera, viewer), root_pose(Root::camera, camera, viewer),
               root_pose(Root::player, camera, viewer)},
        known_(moment.instances.size()) {}

  // It holds until the next call.
  const Pose& of(InstanceIndex index) {
    if (known_[index] != nullptr) return *known_[index];
    const Instance& instance = moment_.instances[index];
    const Pose& parent = instance.parent == kNoInstance
                             ? roots_.at(static_cast<std::size_t>(instance.root))
                             : of(instance.parent);
    latest_ = pose_under(parent, instance, moment_);
    return baked_.needs_pose(index) ? *(known_[index] = &kept_.emplace_back(latest_)) : latest_;
  }

 private:
  const BakedLevel& baked_;
  const Moment& moment_;
  std::array<Pose, 3> roots_;
  std::vector<const Pose*> known_;
  std::deque<Pose> kept_;
  Pose latest_;
};

}  // namespace

void sample_unbaked_keys(Scene& scene, const BakedLevel& baked, Seed seed, LevelTime time,
                         Vec2 viewer) {
  set_level_tracks(scene, baked.level(), seed, time);
  scene.objects.clear();
  scene.looks.clear();
  scene.texts.clear();
  const Moment moment{baked.instances(), baked.level().hierarchy, seed, time};
  std::vector<InstanceIndex> alive;
  for (InstanceIndex index = 0; index < moment.instances.size(); ++index) {
    if (moment.instances[index].is_alive(time)) alive.push_back(index);
  }
  PosesOfMoment poses{baked, moment, scene.camera, viewer};
  for_each_fetched(alive, moment.instances, [&](InstanceIndex index) {
    add_to_scene(scene, baked, index, poses.of(index), moment);
  });
}

}  // namespace tutti
