#include "shared/timeline/hazards/hazard_bounds.hpp"

#include <algorithm>

#include "shared/core/random.hpp"
#include "shared/math/trig.hpp"
#include "shared/timeline/hazards/flocks.hpp"

namespace tutti {
namespace {

constexpr Vec2 kHalves{0.5F, 0.5F};
constexpr Vec2 kOnes{1, 1};
// A box that reaches no further from its pivot is taken as a disc, which spares reading any of
// its tracks but the position.
constexpr float kSmallReach = 0.75F;
// A camera that overflows is replaced by the default one, so none near that is bounded.
constexpr float kTameCamera = 1e9F;

Areas direction_through(const AffineAreas& frame, const Areas& v) {
  return frame.x_axis * v.x() + frame.y_axis * v.y();
}

Areas point_through(const AffineAreas& frame, const Areas& v) {
  return frame.origin + direction_through(frame, v);
}

AffineAreas composed(const AffineAreas& outer, const AffineAreas& inner) {
  return {direction_through(outer, inner.x_axis), direction_through(outer, inner.y_axis),
          point_through(outer, inner.origin)};
}

AffineAreas matrix_areas(const Areas& position, const Areas& heading, const Areas& scale) {
  return {heading * scale.x(), heading.quarter_turned() * scale.y(), position};
}

constexpr float kRoughHeadingError = 2e-5F;

// From the Taylor series of half the angle. Reducing the angle errs by far less than its slack.
Vec2x8 rough_headings(const Float8& radians) {
  constexpr float kRounder = 0x1.8p23F;  // Adding it leaves no room for a fraction.
  const Float8 turns = radians * (0.5F / kPi);
  const Float8 x = (turns - (turns + kRounder - kRounder)) * kPi;
  const Float8 xx = x * x;
  const Float8 sine =
      x + x * xx * (-1.0F / 6 + xx * (1.0F / 120 + xx * (-1.0F / 5040 + xx * (1.0F / 362880))));
  const Float8 cosine =
      1 + xx * (-0.5F + xx * (1.0F / 24 +
                              xx * (-1.0F / 720 + xx * (1.0F / 40320 - xx * (1.0F / 3628800)))));
  return {cosine * cosine - sine * sine, sine * cosine * 2};
}

// Turning by t moves a heading at most t along its tangent, and t * t / 2 inwards.
[[gnu::flatten]] Areas heading_areas(const Areas& angle) {
  const Vec2x8 middle = rough_headings(angle.center.x);
  const Float8& turn = angle.reach.x;
  const Vec2x8 reach =
      magnitude(Vec2x8{middle.y, middle.x}) * turn + magnitude(middle) * (turn * turn * 0.5F);
  const Areas cut = Areas{middle, reach}.cut_to({{}, {1, 1}});
  return {cut.center, cut.reach + (Area::kRelativeSlack + kRoughHeadingError)};
}

// The box from -0.5 to 0.5, about its pivot.
Areas box_about(const Areas& pivot) { return Areas{{0.5F, 0.5F}, {0.5F, 0.5F}} - pivot; }

// How far along each axis a child's step of 1, in any direction, may reach.
Vec2x8 rigid_gain(const Areas& scale) {
  const Vec2x8 largest = scale.largest();
  const Float8 gain = max_of(largest.x, largest.y);
  return {gain, gain};
}

Vec2x8 affine_gain(const AffineAreas& frame) {
  const Vec2x8 x = frame.x_axis.largest();
  const Vec2x8 y = frame.y_axis.largest();
  return {length(Vec2x8{x.x, y.x}), length(Vec2x8{x.y, y.y})};
}

bool has_anchors(const Object& object) {
  return !object.anchor_min.empty() || !object.anchor_max.empty();
}

// Width over height, at any time. A blend of two ratios lies between them, unless their sides are
// so unlike that it rounds badly.
Areas view_ratio_areas(const Level& level) {
  const auto is_tame = [](float side) { return side >= 0.5F && side <= 4096; };
  float low = Ratio{}.width / Ratio{}.height;
  float high = low;
  for (const Key<ScreenLimit>& key : level.screen_limit) {
    const Ratio ratio = key.value.min;
    if (!is_tame(ratio.width) || !is_tame(ratio.height)) return Areas::unknown();
    low = min_of(low, ratio.width / ratio.height);
    high = max_of(high, ratio.width / ratio.height);
  }
  return Areas::between({low * 0.99F, 1}, {high * 1.01F, 1});
}

}  // namespace

// The tracks of an instance, or the level's own, during some periods.
class HazardBounds::Tracks {
 public:
  Tracks(const HazardBounds& bounds, const Instance& instance, const Periods& periods)
      : dice_(dice_of(instance, bounds.seed_.value_or(Seed{}))),
        has_seed_(bounds.seed_.has_value()),
        instance_(instance),
        periods_(periods) {}

  template <class Value>
  [[nodiscard]] Areas read(const Track<Value>& track, TrackId id, Vec2 fallback,
                           LevelTime delay = {}) const {
    if (track.empty()) return Areas::at(fallback);
    return track_areas(track, {id, has_seed_ ? &dice_ : nullptr, periods_, instance_.start + delay,
                               instance_.alive_until - instance_.start});
  }

  [[nodiscard]] Areas position(LevelTime delay = {}) const {
    return read(object().position, TrackId::position, {}, delay);
  }
  [[nodiscard]] Areas rotation(LevelTime delay = {}) const {
    return read(object().rotation, TrackId::rotation, {}, delay);
  }
  [[nodiscard]] Areas scale(LevelTime delay = {}) const {
    return read(object().scale, TrackId::scale, kOnes, delay);
  }
  [[nodiscard]] Areas size() const { return read(object().size, TrackId::size, kOnes); }
  [[nodiscard]] Areas pivot() const { return read(object().pivot, TrackId::pivot, kHalves); }

  [[nodiscard]] const Instance& instance() const { return instance_; }
  [[nodiscard]] const Object& object() const { return *instance_.object; }
  [[nodiscard]] const Periods& periods() const { return periods_; }

 private:
  Dice dice_;
  bool has_seed_;
  const Instance& instance_;
  const Periods& periods_;
};

HazardBounds::HazardBounds(const Level& level, std::span<const Instance> instances,
                           std::optional<Seed> seed, std::size_t parents)
    : level_(level),
      instances_(instances),
      seed_(seed),
      view_ratio_(view_ratio_areas(level)),
      parents_(parents) {}

[[gnu::flatten]] float HazardBounds::radius(InstanceIndex index) const {
  const Instance& instance = instances_[index];
  if (has_anchors(*instance.object)) return NAN;
  const Dice dice = dice_of(instance, seed_.value_or(Seed{}));
  const auto farthest = [&](Vec2 origin, const Track<VectorValue>& track, TrackId id,
                            Vec2 if_empty) {
    return track.empty() ? if_empty : farthest_from(origin, track, id, seed_ ? &dice : nullptr);
  };
  const Object& object = *instance.object;
  const Vec2 corner = kHalves + farthest(kHalves, object.pivot, TrackId::pivot, {});
  const Vec2 reach = corner * farthest({}, object.size, TrackId::size, kOnes) *
                     farthest({}, object.scale, TrackId::scale, kOnes);
  return length(reach) * (1 + Area::kRelativeSlack) + Area::kAbsoluteSlack;
}

void HazardBounds::prefetch_keys(InstanceIndex index, LevelTime time) const {
  const auto fetch = [time](const Instance& instance, const auto& track) {
    prefetch_keys_near(track, time - instance.start, instance.alive_until - instance.start);
  };
  const Instance& instance = instances_[index];
  fetch(instance, instance.object->position);
  if (instance.parent == kNoInstance) return;
  const Instance& parent = instances_[instance.parent];
  fetch(parent, parent.object->position);
  fetch(parent, parent.object->rotation);
  fetch(parent, parent.object->scale);
}

[[gnu::flatten]] Areas HazardBounds::areas(InstanceIndex index, float radius,
                                           const Periods& periods) {
  const Instance& instance = instances_[index];
  if (instance.depth > Area::kDeepestBounded) return Areas::unknown();
  const Periods lived = periods.cut_to(instance.alive_from, instance.alive_until - LevelTime{1});
  const Tracks own{*this, instance, lived};
  const bool is_free = instance.parent == kNoInstance && instance.root == Root::world;
  if (is_free && radius <= kSmallReach) {
    return (own.position() + Areas{{}, {radius, radius}}).widened();
  }
  return areas_under(parent_pose(instance, periods), own, radius);
}

Areas HazardBounds::areas_in_flock(InstanceIndex index, float radius,
                                   const Periods& periods) const {
  const Instance& instance = instances_[index];
  const Periods lived = periods.cut_to(instance.alive_from, instance.alive_until - LevelTime{1});
  const float reach = radius * kTurnedReach;
  return (Tracks{*this, instance, lived}.position() + Areas{{}, {reach, reach}}).widened();
}

[[gnu::noinline]] Areas HazardBounds::areas_under(const PoseAreas& parent, const Tracks& own,
                                                  float radius) const {
  if (radius <= kSmallReach) {
    if (const std::optional<Areas> discs = child_discs(parent, own, radius)) return *discs;
  }
  const PoseAreas pose = pose_areas(parent, own);
  return point_through(pose.frame, box_about(pose.pivot) * pose.size).widened();
}

// Nothing if the parent makes the disc large.
[[gnu::flatten]] std::optional<Areas> HazardBounds::child_discs(const PoseAreas& parent,
                                                                const Tracks& own,
                                                                float radius) const {
  const bool is_rigid = level_.hierarchy == Hierarchy::rigid;
  const AffineAreas above = is_rigid ? parent.frame : frame_above(parent, own);
  const Vec2x8 gain = is_rigid ? rigid_gain(parent.scale) : affine_gain(above);
  if ((max_of(gain.x, gain.y) * radius).has_any_above(kSmallReach)) return std::nullopt;
  const Areas position = own.position() + parent.size * (Areas::at(kHalves) - parent.pivot);
  // Under a parent that turns far, the disc that it sweeps is the tighter bound.
  const Areas swept = above.origin + Areas{{}, gain * length(position.largest())};
  return (point_through(above, position).cut_to(swept) + Areas{{}, gain * radius}).widened();
}

[[gnu::noinline]] const PoseAreas& HazardBounds::parent_pose(const Instance& child,
                                                             const Periods& periods) {
  if (child.parent == kNoInstance && child.root != Root::camera) return world_;
  constexpr InstanceIndex kCamera = kNoInstance - 1;
  const InstanceIndex index = child.parent == kNoInstance ? kCamera : child.parent;
  const std::size_t slot = scramble(static_cast<std::uint64_t>(periods.edges[1].units)) + index;
  return parents_.get(slot, index, periods, [&] {
    if (index == kCamera) return camera_pose(periods);
    const Instance& parent = instances_[index];
    return pose_areas(parent_pose(parent, periods), {*this, parent, periods});
  });
}

PoseAreas HazardBounds::camera_pose(const Periods& periods) const {
  const CameraTracks& camera = level_.camera;
  const Instance stage{.alive_until = level_.length};
  const Tracks tracks{*this, stage, periods};
  const Areas keyed_zoom = tracks.read(camera.zoom, TrackId::camera_zoom, {10, 10});
  const Float8 least = max_of(keyed_zoom.center.x - keyed_zoom.reach.x, 0);  // It stops at 0.
  const Areas zoom = Areas::between({least, least}, keyed_zoom.largest());
  Areas position = tracks.read(camera.position, TrackId::camera_position, {});
  PoseAreas pose{.size = zoom * view_ratio_,
                 .pivot = tracks.read(camera.pivot, TrackId::camera_pivot, kHalves),
                 .rotation = tracks.read(camera.rotation, TrackId::camera_rotation, {})};
  const Float8 wildness = length(position.largest()) + length(pose.rotation.largest()) +
                          length(pose.size.largest()) + length(pose.pivot.largest());
  position.reach = position.reach + Float8{}.where_below(wildness, kTameCamera);
  pose.frame = matrix_areas(position, heading_areas(pose.rotation), Areas::at(kOnes));
  return pose;
}

PoseAreas HazardBounds::pose_areas(const PoseAreas& parent, const Tracks& own) const {
  const Object& object = own.object();
  const Areas position = own.position();
  PoseAreas pose{
      .size = own.size(), .pivot = own.pivot(), .rotation = own.rotation(), .scale = own.scale()};
  if (&parent == &world_) {
    pose.frame = matrix_areas(position, heading_areas(pose.rotation), pose.scale);
    return pose;
  }

  Areas anchor = Areas::at(kHalves);
  if (has_anchors(object)) {
    anchor = own.read(object.anchor_min, TrackId::anchor_min, kHalves);
    const Areas stretch = own.read(object.anchor_max, TrackId::anchor_max, kHalves) - anchor;
    pose.size = pose.size + parent.size * stretch;
    anchor = anchor + stretch * pose.pivot;
  }
  pose.anchor_shift = parent.size * (anchor - parent.pivot);
  if (level_.hierarchy == Hierarchy::rigid) {
    pose.rotation = pose.rotation + parent.rotation;
    pose.scale = pose.scale * parent.scale;
    pose.frame = matrix_areas(point_through(parent.frame, position + pose.anchor_shift),
                              heading_areas(pose.rotation), pose.scale);
    return pose;
  }
  pose.above = frame_above(parent, own);
  pose.frame = composed(pose.above, matrix_areas(position + pose.anchor_shift,
                                                 heading_areas(pose.rotation), pose.scale));
  return pose;
}

[[gnu::noinline]] AffineAreas HazardBounds::frame_above(const PoseAreas& parent,
                                                        const Tracks& child) const {
  const PerTransform<bool>& inherit = child.object().inherit;
  const PerTransform<LevelTime>& delay = child.object().delay;
  const bool takes_all =
      inherit.position && inherit.scale && inherit.rotation && delay == PerTransform<LevelTime>{};
  if (takes_all || child.instance().parent == kNoInstance) return parent.frame;

  const Tracks above{*this, instances_[child.instance().parent], child.periods()};
  const AffineAreas seen = matrix_areas(
      inherit.position ? above.position(delay.position) + parent.anchor_shift : Areas{},
      inherit.rotation ? heading_areas(above.rotation(delay.rotation)) : Areas::at({1, 0}),
      inherit.scale ? above.scale(delay.scale) : Areas::at(kOnes));
  return composed(parent.above, seen);
}

}  // namespace tutti
