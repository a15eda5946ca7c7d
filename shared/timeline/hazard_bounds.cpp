#include "shared/timeline/hazard_bounds.hpp"

#include <algorithm>

#include "shared/core/random.hpp"
#include "shared/math/trig.hpp"

namespace tutti {
namespace {

constexpr Vec2 kHalves{0.5F, 0.5F};
constexpr Vec2 kOnes{1, 1};
// A box that reaches no further from its pivot is taken as a disc, which spares reading any of
// its tracks but the position.
constexpr float kSmallReach = 0.75F;
// A camera that overflows is replaced by the default one, so none near that is bounded.
constexpr float kTameCamera = 1e9F;

Area direction_through(const AffineArea& frame, const Area& v) {
  return frame.x_axis * v.x() + frame.y_axis * v.y();
}

Area point_through(const AffineArea& frame, const Area& v) {
  return frame.origin + direction_through(frame, v);
}

AffineArea composed(const AffineArea& outer, const AffineArea& inner) {
  return {direction_through(outer, inner.x_axis), direction_through(outer, inner.y_axis),
          point_through(outer, inner.origin)};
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
  const Area cut = Area{middle, reach}.cut_to({{}, kOnes});
  return {cut.center, cut.reach + kOnes * Area::kRelativeSlack};
}

bool has_anchors(const Object& object) {
  return !object.anchor_min.empty() || !object.anchor_max.empty();
}

Period lived_part(const Instance& instance, const Period& period) {
  return {std::max(period.first, instance.alive_from),
          std::min(period.last, instance.alive_until - LevelTime{1})};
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
  Tracks(HazardBounds& bounds, const Instance& instance, const Period& period,
         std::ptrdiff_t most_keys = TrackQuery{}.most_keys)
      : dice_(dice_of(instance, bounds.seed_.value_or(Seed{}))),
        has_seed_(bounds.seed_.has_value()),
        object_(instance.object),
        period_(period),
        most_keys_(most_keys),
        hints_(bounds.hints_[place_of(instance) & (bounds.hints_.size() - 1)]) {}

  template <class Value>
  [[nodiscard]] Area read(const Track<Value>& track, TrackId id, Vec2 fallback) const {
    if (track.empty()) return {fallback};
    return track_area(track, {id, has_seed_ ? &dice_ : nullptr, period_ - dice_.start, most_keys_},
                      hints_[static_cast<std::size_t>(id) % hints_.size()]);
  }

  [[nodiscard]] Area position() const { return read(object_->position, TrackId::position, {}); }
  [[nodiscard]] Area rotation() const { return read(object_->rotation, TrackId::rotation, {}); }
  [[nodiscard]] Area scale() const { return read(object_->scale, TrackId::scale, kOnes); }
  [[nodiscard]] Area size() const { return read(object_->size, TrackId::size, kOnes); }
  [[nodiscard]] Area pivot() const { return read(object_->pivot, TrackId::pivot, kHalves); }
  [[nodiscard]] const Period& period() const { return period_; }

 private:
  // Consecutive for the instances of a level. It picks hints, which decide no result.
  static std::size_t place_of(const Instance& instance) {
    return std::bit_cast<std::uintptr_t>(&instance) / sizeof(Instance);
  }

  Dice dice_;
  bool has_seed_;
  const Object* object_;
  Period period_;
  std::ptrdiff_t most_keys_;
  Hints& hints_;
};

HazardBounds::HazardBounds(const Level& level, std::span<const Instance> instances,
                           std::optional<Seed> seed, std::size_t parents)
    : level_(level),
      instances_(instances),
      seed_(seed),
      view_ratio_(view_ratio_area(level)),
      parents_(parents),
      hints_(std::bit_ceil(8 * parents)) {}

float HazardBounds::radius(InstanceIndex index) {
  const Instance& instance = instances_[index];
  if (instance.depth > Area::kDeepestBounded || has_anchors(*instance.object)) return NAN;
  const Tracks own{*this, instance, {instance.alive_from, instance.alive_until}, kMaxKeys};
  return length(((Area{kHalves, kHalves} - own.pivot()) * own.size() * own.scale()).largest());
}

Area HazardBounds::area(InstanceIndex index, float radius, const Period& period) {
  const Instance& instance = instances_[index];
  if (instance.depth > Area::kDeepestBounded) return Area::unknown();
  if (const std::optional<Area> disc = disc_area(instance, radius, period)) return disc->widened();
  const Tracks own{*this, instance, lived_part(instance, period)};
  const PoseArea pose = pose_area(parent_pose(instance, period), instance, own);
  return point_through(pose.frame, (Area{kHalves, kHalves} - pose.pivot) * pose.size).widened();
}

// Nothing if the disc is not small.
inline std::optional<Area> HazardBounds::disc_area(const Instance& instance, float radius,
                                                   const Period& period) {
  if (std::isnan(radius) || radius > kSmallReach) return std::nullopt;
  const Tracks own{*this, instance, lived_part(instance, period)};
  if (instance.parent == kNoInstance && instance.root == Root::world) {
    return own.position() + Area{{}, kOnes * radius};
  }
  const PoseArea& parent = parent_pose(instance, period);
  const bool is_rigid = level_.hierarchy == Hierarchy::rigid;
  const AffineArea above = is_rigid ? parent.frame : frame_above(parent, instance, own.period());
  const Vec2 scale = parent.scale.largest();
  const Vec2 x = above.x_axis.largest();
  const Vec2 y = above.y_axis.largest();
  const Vec2 gain =
      is_rigid ? kOnes * max_of(scale.x, scale.y) : Vec2{length({x.x, y.x}), length({x.y, y.y})};
  if (max_of(gain.x, gain.y) * radius > kSmallReach) return std::nullopt;
  const Area position = own.position() + parent.size * (Area{kHalves} - parent.pivot);
  // Under a parent that turns far, the disc that it sweeps is the tighter bound.
  const Area swept = above.origin + Area{{}, gain * length(position.largest())};
  return point_through(above, position).cut_to(swept) + Area{{}, gain * radius};
}

const PoseArea& HazardBounds::parent_pose(const Instance& child, const Period& period) {
  if (child.parent == kNoInstance && child.root != Root::camera) return world_;
  constexpr InstanceIndex kCamera = kNoInstance - 1;
  const InstanceIndex index = child.parent == kNoInstance ? kCamera : child.parent;
  const std::size_t slot = scramble(static_cast<std::uint64_t>(period.last.units)) + index;
  return parents_.get(slot, index, period, [&] {
    if (index == kCamera) return camera_pose(period);
    const Instance& parent = instances_[index];
    return pose_area(parent_pose(parent, period), parent, {*this, parent, period});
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

PoseArea HazardBounds::pose_area(const PoseArea& parent, const Instance& instance,
                                 const Tracks& own) {
  const Object& object = *instance.object;
  const Area position = own.position();
  PoseArea pose{
      .size = own.size(), .pivot = own.pivot(), .rotation = own.rotation(), .scale = own.scale()};
  if (&parent == &world_) {
    pose.frame = matrix_area(position, heading_area(pose.rotation), pose.scale);
    return pose;
  }

  Area anchor{kHalves};
  if (has_anchors(object)) {
    anchor = own.read(object.anchor_min, TrackId::anchor_min, kHalves);
    const Area stretch = own.read(object.anchor_max, TrackId::anchor_max, kHalves) - anchor;
    pose.size = pose.size + parent.size * stretch;
    anchor = anchor + stretch * pose.pivot;
  }
  pose.anchor_shift = parent.size * (anchor - parent.pivot);
  if (level_.hierarchy == Hierarchy::rigid) {
    pose.rotation = pose.rotation + parent.rotation;
    pose.scale = pose.scale * parent.scale;
    pose.frame = matrix_area(point_through(parent.frame, position + pose.anchor_shift),
                             heading_area(pose.rotation), pose.scale);
    return pose;
  }
  pose.above = frame_above(parent, instance, own.period());
  pose.frame = composed(pose.above, matrix_area(position + pose.anchor_shift,
                                                heading_area(pose.rotation), pose.scale));
  return pose;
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
  return composed(parent.above, seen);
}

}  // namespace tutti
