#include "shared/timeline/hazard_bounds.hpp"

#include <algorithm>

#include "shared/core/random.hpp"
#include "shared/math/trig.hpp"

namespace tutti {
namespace {

constexpr Vec2 kHalves{0.5F, 0.5F};
constexpr Vec2 kOnes{1, 1};
// A box that reaches no further from its pivot is taken as a disc, which spares reading its angle.
constexpr float kSmallReach = 0.75F;
// A camera that overflows is replaced by the default one, so none near that is bounded.
constexpr float kTameCamera = 1e9F;

Area direction_through(const AffineArea& frame, const Area& v) {
  return frame.x_axis * v.x() + frame.y_axis * v.y();
}

Area point_through(const AffineArea& frame, const Area& v) {
  return frame.origin + direction_through(frame, v);
}

AffineArea matrix_area(const Area& position, const Area& heading, const Area& scale) {
  return {heading * scale.x(), heading.quarter_turned() * scale.y(), position};
}

// Turning by t moves a heading at most t along its tangent, and t * t / 2 inwards.
Area heading_area(const Area& angle) {
  const float turn = angle.reach.x;
  const Vec2 middle = heading(angle.center.x);
  const Vec2 reach =
      magnitude({middle.y, middle.x}) * turn + magnitude(middle) * (turn * turn * 0.5F);
  const Vec2 low = middle - reach;
  const Vec2 high = middle + reach;
  const Area cut =
      Area::between({max_of(low.x, -1), max_of(low.y, -1)}, {min_of(high.x, 1), min_of(high.y, 1)});
  return {cut.center, cut.reach + kOnes * Area::kRelativeSlack};
}

// Width over height, at any time. A blend of two ratios lies between them, unless their sides are
// so unlike that it rounds badly.
Area view_ratio_area(const Level& level) {
  const auto is_tame = [](float side) { return side >= 0.5F && side <= 4096; };
  float low = Ratio{}.width / Ratio{}.height;
  float high = low;
  for (const Key<ScreenLimit>& key : level.screen_limit) {
    const Ratio ratio = key.value.min;
    if (!is_tame(ratio.width) || !is_tame(ratio.height)) return Area::unknown();
    low = min_of(low, ratio.width / ratio.height);
    high = max_of(high, ratio.width / ratio.height);
  }
  return Area::between({low * 0.99F, 1}, {high * 1.01F, 1});
}

}  // namespace

// The tracks of an instance, or the level's own, during a period.
class HazardBounds::Tracks {
 public:
  Tracks(HazardBounds& bounds, const Instance& instance, const Period& period)
      : dice_(dice_of(instance, bounds.seed_.value_or(Seed{}))),
        has_seed_(bounds.seed_.has_value()),
        object_(instance.object),
        period_(period),
        hints_(bounds.hints_[instance.depth]) {}

  template <class Value>
  [[nodiscard]] Area read(const Track<Value>& track, TrackId id, Vec2 fallback) const {
    if (track.empty()) return {fallback};
    return track_area(track, {id, has_seed_ ? &dice_ : nullptr, period_ - dice_.start},
                      hints_[static_cast<std::size_t>(id) % hints_.size()]);
  }

  [[nodiscard]] Area position() const { return read(object_->position, TrackId::position, {}); }
  [[nodiscard]] Area rotation() const { return read(object_->rotation, TrackId::rotation, {}); }
  [[nodiscard]] Area scale() const { return read(object_->scale, TrackId::scale, kOnes); }
  [[nodiscard]] const Period& period() const { return period_; }

 private:
  Dice dice_;
  bool has_seed_;
  const Object* object_;
  Period period_;
  Hints& hints_;
};

HazardBounds::HazardBounds(const Level& level, std::span<const Instance> instances,
                           std::optional<Seed> seed, std::size_t parents)
    : level_(level),
      instances_(instances),
      seed_(seed),
      view_ratio_(view_ratio_area(level)),
      parents_(parents) {}

Area HazardBounds::area(InstanceIndex index, const Period& period) {
  const Instance& instance = instances_[index];
  if (instance.depth > Area::kDeepestBounded) return Area::unknown();
  const Tracks own{*this,
                   instance,
                   {std::max(period.first, instance.alive_from),
                    std::min(period.last, instance.alive_until - LevelTime{1})}};
  PoseArea pose = unturned_pose(parent_pose(instance, period), instance, own);

  const Area box = (Area{kHalves, kHalves} - pose.pivot) * pose.size;
  Vec2 reach = kOnes * length(box.largest() * pose.scale.largest());
  if (level_.hierarchy == Hierarchy::affine) {
    const Vec2 x = pose.above.x_axis.largest();
    const Vec2 y = pose.above.y_axis.largest();
    reach = reach * Vec2{length({x.x, y.x}), length({x.y, y.y})};
  }
  if (reach.x < kSmallReach && reach.y < kSmallReach) {
    return (pose.frame.origin + Area{{}, reach}).widened();
  }
  turn(pose, own);
  return point_through(pose.frame, box).widened();
}

const PoseArea& HazardBounds::parent_pose(const Instance& child, const Period& period) {
  if (child.parent == kNoInstance && child.root != Root::camera) return world_;
  constexpr InstanceIndex kCamera = kNoInstance - 1;
  const InstanceIndex index = child.parent == kNoInstance ? kCamera : child.parent;
  const std::size_t slot = scramble(static_cast<std::uint64_t>(period.last.units)) + index;
  return parents_.get(slot, index, period, [&] {
    if (index == kCamera) return camera_pose(period);
    const Instance& parent = instances_[index];
    const Tracks own{*this, parent, period};
    PoseArea pose = unturned_pose(parent_pose(parent, period), parent, own);
    turn(pose, own);
    return pose;
  });
}

PoseArea HazardBounds::camera_pose(const Period& period) {
  const CameraTracks& camera = level_.camera;
  const Tracks tracks{*this, Instance{}, period};
  Area zoom = tracks.read(camera.zoom, TrackId::camera_zoom, {10, 10});
  if (zoom.center.x < zoom.reach.x) zoom = Area::between({}, zoom.largest());  // It stops at 0.
  Area position = tracks.read(camera.position, TrackId::camera_position, {});
  PoseArea pose{.size = zoom * view_ratio_,
                .pivot = tracks.read(camera.pivot, TrackId::camera_pivot, kHalves),
                .rotation = tracks.read(camera.rotation, TrackId::camera_rotation, {})};
  const bool is_tame = length((position + pose.rotation).reach) + length(position.center) +
                           length(pose.rotation.center) + length(pose.size.largest()) +
                           length(pose.pivot.largest()) <
                       kTameCamera;
  if (!is_tame) position = Area::unknown();
  pose.frame = matrix_area(position, heading_area(pose.rotation), {kOnes});
  return pose;
}

// All but the axes of `frame`, and the instance's own share of `rotation`. In the affine hierarchy
// `scale` and `rotation` are its own alone.
PoseArea HazardBounds::unturned_pose(const PoseArea& parent, const Instance& instance,
                                     const Tracks& own) {
  const Object& object = *instance.object;
  PoseArea pose{.frame = {.origin = own.position()},
                .size = own.read(object.size, TrackId::size, kOnes),
                .pivot = own.read(object.pivot, TrackId::pivot, kHalves),
                .scale = own.scale()};
  if (&parent == &world_) return pose;

  Area anchor{kHalves};
  if (!object.anchor_min.empty() || !object.anchor_max.empty()) {
    anchor = own.read(object.anchor_min, TrackId::anchor_min, kHalves);
    const Area stretch = own.read(object.anchor_max, TrackId::anchor_max, kHalves) - anchor;
    pose.size = pose.size + parent.size * stretch;
    anchor = anchor + stretch * pose.pivot;
  }
  pose.anchor_shift = parent.size * (anchor - parent.pivot);
  const Area position = pose.frame.origin + pose.anchor_shift;
  if (level_.hierarchy == Hierarchy::rigid) {
    pose.rotation = parent.rotation;
    pose.scale = pose.scale * parent.scale;
    pose.frame.origin = point_through(parent.frame, position);
  } else {
    pose.above = frame_above(parent, instance, own.period());
    pose.frame.origin = point_through(pose.above, position);
  }
  return pose;
}

void HazardBounds::turn(PoseArea& pose, const Tracks& own) const {
  pose.rotation = pose.rotation + own.rotation();
  pose.frame = matrix_area(pose.frame.origin, heading_area(pose.rotation), pose.scale);
  if (level_.hierarchy == Hierarchy::rigid) return;
  pose.frame.x_axis = direction_through(pose.above, pose.frame.x_axis);
  pose.frame.y_axis = direction_through(pose.above, pose.frame.y_axis);
}

AffineArea HazardBounds::frame_above(const PoseArea& parent, const Instance& child,
                                     const Period& period) {
  const PerTransform<bool>& inherit = child.object->inherit;
  const PerTransform<LevelTime>& delay = child.object->delay;
  const bool takes_all =
      inherit.position && inherit.scale && inherit.rotation && delay == PerTransform<LevelTime>{};
  if (takes_all || child.parent == kNoInstance) return parent.frame;

  const auto delayed = [&](LevelTime by) {
    return Tracks{*this, instances_[child.parent], period - by};
  };
  const AffineArea seen = matrix_area(
      inherit.position ? delayed(delay.position).position() + parent.anchor_shift : Area{},
      inherit.rotation ? heading_area(delayed(delay.rotation).rotation()) : Area{{1, 0}},
      inherit.scale ? delayed(delay.scale).scale() : Area{kOnes});
  return {direction_through(parent.above, seen.x_axis),
          direction_through(parent.above, seen.y_axis), point_through(parent.above, seen.origin)};
}

}  // namespace tutti
