#include "client/studio/model/reparenting.hpp"

#include <cmath>

#include "client/studio/model/key_commands.hpp"
#include "shared/core/overloaded.hpp"
#include "shared/level/tracks.hpp"
#include "shared/math/trig.hpp"
#include "shared/timeline/exact.hpp"

namespace tutti::studio {
namespace {

std::optional<Affine> inverse_of(const Affine& frame) {
  const float area = cross(frame.x_axis, frame.y_axis);
  if (!(std::abs(area) > 1e-12F) || !std::isfinite(area)) return std::nullopt;
  Affine inverse{Vec2{frame.y_axis.y, -frame.x_axis.y} / area,
                 Vec2{-frame.y_axis.x, frame.x_axis.x} / area};
  inverse.origin = -inverse.direction(frame.origin);
  return inverse;
}

// A random box keeps its sides upright, so only its corners are taken along.
VectorValue mapped(VectorValue value, const Affine& map) {
  std::visit(Overloaded{[&](Vec2& plain) { plain = map.point(plain); },
                        [&](RandomDisc& disc) {
                          disc = {map.point(disc.center), disc.radius * length(map.x_axis)};
                        },
                        [&](RandomLine& line) {
                          line = {map.point(line.from), map.point(line.to), line.step};
                        },
                        [&](auto& pair) {
                          pair.first = map.point(pair.first);
                          pair.second = map.point(pair.second);
                        }},
             value);
  return value;
}

// A relative key holds a difference, which no shift reaches.
void map_track(Track<VectorValue>& track, Vec2 fallback, const Affine& map) {
  if (map == Affine{}) return;
  if (track.empty()) track = {{.value = fallback}};
  for (Key<VectorValue>& key : track) {
    const bool is_difference = key.relative && &key != track.data();
    key.value = mapped(key.value, is_difference ? Affine{map.x_axis, map.y_axis} : map);
  }
}

void turn_track(Track<NumberValue>& track, float by) {
  if (by == 0) return;
  if (track.empty()) track = {{.value = 0.0F}};
  for (Key<NumberValue>& key : track) {
    if (!key.relative || &key == track.data()) key.value = shifted(key.value, by);
  }
}

// The objects of the level, or of one prefab, as they stand before the edit.
class Posing {
 public:
  // `members` are the subjects of the level's own objects.
  Posing(Level level, std::span<const Subject> members, const Standpoint& standpoint)
      : level_(std::move(level)),
        camera_(steady_camera_at(level_, standpoint.seed, standpoint.time)),
        expansion_(expand(level_)) {
    moment_ = {expansion_->instances, level_.hierarchy, standpoint.seed,
               standpoint.time - standpoint.origin};
    for (InstanceIndex i = 0; i < moment_.instances.size(); ++i) {
      if (moment_.instances[i].placement == kNoInstance) {
        const Subject member = members[indices_.size()];
        indices_[member] = i;
      }
    }
  }

  [[nodiscard]] Hierarchy hierarchy() const { return level_.hierarchy; }
  [[nodiscard]] const Instance& instance_of(Subject object) const {
    return moment_.instances[indices_.at(object)];
  }

  // As it would be under that parent, with the same rolls.
  [[nodiscard]] Instance hung_on(Instance instance, Subject parent) const {
    instance.parent = is_object(parent) ? indices_.at(parent) : kNoInstance;
    instance.root = parent == Subject::camera   ? Root::camera
                    : parent == Subject::player ? Root::player
                                                : Root::world;
    return instance;
  }

  [[nodiscard]] const Instance* parent_of(const Instance& instance) const {
    return instance.parent == kNoInstance ? nullptr : &moment_.instances[instance.parent];
  }

  [[nodiscard]] Pose pose_above(const Instance& instance) const {
    const Instance* parent = parent_of(instance);
    return parent != nullptr ? pose_of(*parent) : root_pose(instance.root, camera_, {});
  }

  [[nodiscard]] Pose pose_of(const Instance& instance) const {
    return pose_under(pose_above(instance), instance, moment_);
  }

  // Its position counts in this.
  [[nodiscard]] Affine space_of(const Instance& instance) const {
    return hierarchy() == Hierarchy::rigid ? pose_above(instance).frame : pose_of(instance).above;
  }

 private:
  Level level_;
  Camera camera_;
  std::unique_ptr<const Expansion> expansion_;
  Moment moment_;
  std::map<Subject, InstanceIndex> indices_;
};

// `change` takes the old parent's space into the new one's. No keys can hold a shear.
void keep_turn_and_scale(Object& object, const Posing& posing, const Instance& before,
                         const Instance& after, const Affine& change) {
  Vec2 factor;
  if (posing.hierarchy() == Hierarchy::rigid) {
    const Pose old_parent = posing.pose_above(before);
    const Pose new_parent = posing.pose_above(after);
    turn_track(object.rotation, old_parent.rotation - new_parent.rotation);
    factor = {old_parent.scale.x / new_parent.scale.x, old_parent.scale.y / new_parent.scale.y};
  } else {
    if (Affine{change.x_axis, change.y_axis} == Affine{}) return;
    const Vec2 own = posing.pose_of(before).motion.heading;
    const Vec2 seen = change.direction(own);
    turn_track(object.rotation, std::atan2(cross(own, seen), dot(own, seen)));
    factor = {length(seen), cross(change.x_axis, change.y_axis) / max_of(length(seen), 1e-12F)};
  }
  map_track(object.scale, {1, 1}, {{factor.x, 0}, {0, factor.y}});
}

Status keep_pose(Object& object, const Posing& posing, const Instance& before, Instance after) {
  const std::optional<Affine> into_parent = inverse_of(posing.space_of(after));
  if (!into_parent) return Error{"that parent is scaled to nothing here; move the playhead"};
  const Affine change = *into_parent * posing.space_of(before);
  keep_turn_and_scale(object, posing, before, after, change);
  map_track(object.position, {}, change);

  // Anchors and random boxes leave a remainder.
  after.object = &object;
  const Pose wanted = posing.pose_of(before);
  const auto make_up = [](Track<VectorValue>& track, Vec2 fallback, Vec2 missing) {
    if (length(missing) > 1e-4F) map_track(track, fallback, {.origin = missing});
  };
  make_up(object.size, {1, 1}, wanted.size - posing.pose_of(after).size);
  make_up(object.position, {},
          into_parent->direction(wanted.frame.origin - posing.pose_of(after).frame.origin));
  return Ok{};
}

void keep_totals_and_span(Object& object, const Instance& before, const Instance* parent) {
  const auto less = [](std::int32_t total, std::int32_t above) {
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(total) -
                                     static_cast<std::uint32_t>(above));
  };
  object.layer = less(before.layer, parent != nullptr ? parent->layer : 0);
  object.salt = less(before.salt, parent != nullptr ? parent->salt : 0);
  if (before.alive_from >= before.alive_until) return;
  object.outlive_parent = parent != nullptr && (before.alive_from < parent->alive_from ||
                                                before.alive_until > parent->alive_until);
}

std::string name_as_parent(Edit& edit, const Outline& outline, Subject parent) {
  if (parent == Subject::camera) return std::string{kCameraParent};
  if (parent == Subject::player) return std::string{kPlayerParent};
  if (!is_object(parent)) return "";
  Item& above = edit.item(parent);
  if (above.object.id.empty()) above.object.id = free_id(outline, above.home, "parent");
  return above.object.id;
}

}  // namespace

Status reparent(Edit& edit, const Outline& outline, const Subjects& objects, Subject parent,
                const Standpoint& standpoint) {
  if (parent == Subject::effects) return Error{"nothing can hang on the effects"};
  Subjects moving = objects;
  moving.erase(parent);
  moving = outline.topmost(moving);
  if (moving.empty()) return Ok{};
  const Draft& draft = edit.base();
  const std::string& home = draft.find(is_object(parent) ? parent : *moving.begin())->home;
  Level level = draft.assemble();
  if (!home.empty()) level.objects = level.prefabs.at(home).objects;
  // A prefab that nothing places has not been held to the limits yet.
  if (Status sound = check_level(level); !sound) return sound;
  const Posing posing{std::move(level), outline.members(home), standpoint};
  const std::string name = name_as_parent(edit, outline, parent);
  for (const Subject subject : moving) {
    if (draft.find(subject)->home != home)
      return Error{"an object of a prefab can only hang on another of the same prefab"};
    if (draft.object(subject).parent == name) continue;
    Object& object = edit.object(subject);
    const Instance& before = posing.instance_of(subject);
    const Instance after = posing.hung_on(before, parent);
    if (Status kept = keep_pose(object, posing, before, after); !kept) return kept;
    keep_totals_and_span(object, before, posing.parent_of(after));
    object.parent = name;
  }
  return Ok{};
}

}  // namespace tutti::studio
