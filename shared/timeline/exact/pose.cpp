#include "shared/timeline/exact/pose.hpp"

#include "shared/math/trig.hpp"
#include "shared/timeline/exact/track.hpp"

namespace tutti {
namespace {

constexpr Vec2 kBoxCenter{0.5F, 0.5F};

// An instance's transform tracks, read at instants of level time.
class TransformTracks {
 public:
  TransformTracks(const Instance& instance, const Moment& moment)
      : object_(*instance.object), dice_(dice_of(instance, moment.seed)) {}

  [[nodiscard]] Vec2 position(LevelTime time) const {
    return read(object_.position, TrackId::position, time, Vec2{});
  }
  [[nodiscard]] float rotation(LevelTime time) const {
    return read(object_.rotation, TrackId::rotation, time, 0.0F);
  }
  [[nodiscard]] Vec2 scale(LevelTime time) const {
    return read(object_.scale, TrackId::scale, time, Vec2{1, 1});
  }
  [[nodiscard]] Vec2 size(LevelTime time) const {
    return read(object_.size, TrackId::size, time, Vec2{1, 1});
  }
  [[nodiscard]] Vec2 anchor_min(LevelTime time) const {
    return read(object_.anchor_min, TrackId::anchor_min, time, kBoxCenter);
  }
  [[nodiscard]] Vec2 anchor_max(LevelTime time) const {
    return read(object_.anchor_max, TrackId::anchor_max, time, kBoxCenter);
  }
  [[nodiscard]] Vec2 pivot(LevelTime time) const {
    return read(object_.pivot, TrackId::pivot, time, kBoxCenter);
  }

 private:
  template <class Value, class Plain>
  [[nodiscard]] Plain read(const Track<Value>& track, TrackId id, LevelTime time,
                           Plain fallback) const {
    return value_at(track, id, dice_, time - dice_.start, fallback);
  }

  const Object& object_;
  Dice dice_;
};

// translate * rotate * scale
Affine matrix_of(Vec2 position, Vec2 heading, Vec2 scale) {
  return {heading * scale.x, Vec2{-heading.y, heading.x} * scale.y, position};
}

}  // namespace

Motion delayed_motion(const Pose& parent, const Instance& child, const Moment& moment) {
  const PerTransform<LevelTime>& delay = child.object->delay;
  const TransformTracks tracks{moment.instances[child.parent], moment};
  Motion seen = parent.motion;
  moment.interruption.check();
  if (delay.position.units != 0) seen.position = tracks.position(moment.time - delay.position);
  if (delay.scale.units != 0) seen.scale = tracks.scale(moment.time - delay.scale);
  if (delay.rotation.units != 0) {
    seen.heading = heading(tracks.rotation(moment.time - delay.rotation));
  }
  return seen;
}

Affine frame_above(const Pose& parent, const Motion& seen, PerTransform<bool> inherit) {
  return parent.above * matrix_of(inherit.position ? seen.position + parent.anchor_shift : Vec2{},
                                  inherit.rotation ? seen.heading : Vec2{1, 0},
                                  inherit.scale ? seen.scale : Vec2{1, 1});
}

Pose root_pose(Root root, const Camera& camera, Vec2 viewer) {
  if (root == Root::world) return {};
  if (root == Root::player) return {.frame = {.origin = viewer}};
  return {.frame = matrix_of(camera.position, camera.view.heading, {1, 1}),
          .size = camera.view.size,
          .pivot = camera.pivot,
          .rotation = camera.rotation};
}

Pose pose_under(const Pose& parent, const Instance& instance, const Moment& moment) {
  const TransformTracks own{instance, moment};
  const LevelTime time = moment.time;
  const Vec2 anchor_min = own.anchor_min(time);
  const Vec2 stretch = own.anchor_max(time) - anchor_min;

  Pose pose;
  pose.pivot = own.pivot(time);
  pose.size = own.size(time) + parent.size * stretch;
  const Vec2 anchor_shift = parent.size * (anchor_min + stretch * pose.pivot - parent.pivot);
  if (moment.hierarchy == Hierarchy::rigid) {
    pose.rotation = own.rotation(time) + parent.rotation;
    pose.scale = own.scale(time) * parent.scale;
    const Vec2 position = parent.frame.point(own.position(time) + anchor_shift);
    pose.frame = matrix_of(position, heading(pose.rotation), pose.scale);
    return pose;
  }

  const Motion motion{own.position(time), heading(own.rotation(time)), own.scale(time)};
  pose.above =
      instance.parent == kNoInstance
          ? parent.frame
          : frame_above(parent, delayed_motion(parent, instance, moment), instance.object->inherit);
  pose.anchor_shift = anchor_shift;
  pose.motion = motion;
  pose.frame = pose.above * matrix_of(motion.position + anchor_shift, motion.heading, motion.scale);
  return pose;
}

std::optional<Affine> box_of(const Pose& pose) {
  const Affine box{pose.frame.x_axis * pose.size.x, pose.frame.y_axis * pose.size.y,
                   pose.frame.point((kBoxCenter - pose.pivot) * pose.size)};
  if (is_finite(box.x_axis) && is_finite(box.y_axis) && is_finite(box.origin)) return box;
  return std::nullopt;
}

}  // namespace tutti
