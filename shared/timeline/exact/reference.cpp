#include "shared/timeline/reference.hpp"

#include "shared/timeline/exact/level_tracks.hpp"
#include "shared/timeline/exact/look.hpp"

namespace tutti {
namespace {

Pose reference_pose(InstanceIndex index, const Moment& moment, const Camera& camera, Vec2 viewer) {
  const Instance& instance = moment.instances[index];
  const Pose parent = instance.parent == kNoInstance
                          ? root_pose(instance.root, camera, viewer)
                          : reference_pose(instance.parent, moment, camera, viewer);
  return pose_under(parent, instance, moment);
}

}  // namespace

void sample_reference(Scene& scene, const BakedLevel& baked, Seed seed, LevelTime time,
                      Vec2 viewer) {
  set_level_tracks(scene, baked.level(), seed, time);
  scene.objects.clear();
  scene.looks.clear();
  scene.texts.clear();
  const Moment moment{baked.instances(), baked.level().hierarchy, seed, time};
  for (InstanceIndex index = 0; index < moment.instances.size(); ++index) {
    if (!moment.instances[index].is_alive(time)) continue;
    add_to_scene(scene, baked, index, reference_pose(index, moment, scene.camera, viewer), moment);
  }
}

std::vector<Hazard> reference_hazards(const Scene& scene, const BakedLevel& baked,
                                      const Circle& circle) {
  std::vector<Hazard> found;
  for (const SceneObject& object : scene.objects) {
    const Mesh* collider = baked.collider(object.instance);
    if (object.hurts && touches(circle, *collider, object.box)) {
      found.push_back({object.instance, object.box, collider});
    }
  }
  return found;
}

}  // namespace tutti
