#include "client/studio/model/prefab_commands.hpp"

#include <fmt/format.h>

#include "client/studio/model/prefab_length.hpp"
#include "shared/level/limits.hpp"
#include "shared/level/repeat.hpp"
#include "shared/level/tracks.hpp"
#include "shared/level/validate_report.hpp"
#include "shared/math/trig.hpp"

namespace tutti::studio {
namespace {

constexpr std::size_t kMaxUnpacked = 100'000;

bool hangs_on_root(const Object& object) {
  return object.parent == kCameraParent || object.parent == kPlayerParent;
}

std::string object_parent_of(const Object& object) {
  return hangs_on_root(object) ? "" : object.parent;
}

std::int32_t wrapped(std::int64_t sum) { return static_cast<std::int32_t>(sum); }

class Unpacker {
 public:
  Unpacker(Edit& edit, const Outline& outline, const Item& placement)
      : edit_(edit), members_(outline.members(placement.object.prefab)), placement_(placement) {}

  // What holds a copy: the placement itself, or the group of an axis.
  struct Holder {
    std::string id;
    LevelTime start;
    std::int32_t salt = 0;
  };

  void write_out(std::span<const RepeatAxis> axes, const Holder& holder) {
    if (axes.empty()) {
      for (const Subject member : members_) write_member(edit_.base().object(member), holder);
      return;
    }
    for (std::int32_t number = 0; number < axes.front().count; ++number) {
      Object group = copy_group(axes.front(), number);
      const Holder copy{fmt::format("{}/{}", holder.id, number), holder.start + group.start,
                        salt_of_copy(holder.salt, number)};
      group.id = copy.id;
      group.parent = holder.id;
      group.start = copy.start;
      group.salt = wrapped(std::int64_t{copy.salt} - holder.salt);
      add_ending_with_placement(std::move(group));
      write_out(axes.subspan(1), copy);
    }
  }

 private:
  void write_member(Object object, const Holder& holder) {
    if (!object.id.empty()) object.id = holder.id + "/" + object.id;
    object.start = holder.start + object.start;
    if (hangs_on_root(object)) {
      // It was no child of its placement, but took these from it.
      object.salt = wrapped(std::int64_t{object.salt} + holder.salt);
      object.layer = wrapped(std::int64_t{object.layer} + placement_.object.layer);
      object.active = object.active && placement_.object.active;
      return add_ending_with_placement(std::move(object));
    }
    object.parent = object.parent.empty() ? holder.id : holder.id + "/" + object.parent;
    edit_.add({std::move(object), placement_.home});
  }

  void add_ending_with_placement(Object object) {
    if (const std::optional<LevelTime> whole = placement_.object.duration;
        whole && !object.outlive_parent) {
      const LevelTime left = std::max(placement_.object.start + *whole - object.start, LevelTime{});
      object.duration = std::min(object.duration.value_or(left), left);
    }
    edit_.add({std::move(object), placement_.home});
  }

  Edit& edit_;
  std::span<const Subject> members_;
  const Item& placement_;
};

// What it does itself would happen only once, or be rolled only once, for all its copies.
bool stands_still(const Object& placement) {
  bool is_still = true;
  for_each_track(placement, [&](std::string_view /*name*/, const auto& track) {
    is_still = is_still && track.size() <= 1;
    if constexpr (requires { track[0].value.index(); })
      is_still = is_still && (track.empty() || track[0].value.index() == 0);
  });
  return is_still;
}

bool takes_another_axis(const Draft& draft, const Outline& outline, Subject subject) {
  const Object& object = draft.object(subject);
  return !object.prefab.empty() && object.repeat.size() < kMaxRepeatAxes && stands_still(object) &&
         outline.children(subject).empty() && (!object.duration || fits(draft, outline, object));
}

}  // namespace

Result<Subject> make_prefab(Edit& edit, const Outline& outline, const Subjects& objects) {
  const Draft& draft = edit.base();
  const Subjects tops = outline.topmost(objects);
  if (tops.empty()) return Error{"select the objects that the prefab is to hold"};
  const Item& first = *draft.find(*tops.begin());
  // Copies of what hangs on the camera or an avatar would all lie on one spot, so the placement
  // hangs there instead. An anchor needs the camera's own box, though.
  const bool share_parent = std::ranges::all_of(tops, [&](Subject top) {
    const Object& object = draft.object(top);
    return object.parent == first.object.parent && object.anchor_min.empty() &&
           object.anchor_max.empty();
  });
  Object placement{.parent = share_parent ? first.object.parent : object_parent_of(first.object),
                   .start = first.object.start};
  for (const Subject top : tops) {
    if (draft.find(top)->home != first.home) return Error{"those objects are in different prefabs"};
    if (!share_parent && object_parent_of(draft.object(top)) != placement.parent)
      return Error{"those objects have different parents; select the parents as well"};
    placement.outlive_parent |= !placement.parent.empty() && draft.object(top).outlive_parent;
  }
  const Subjects members = outline.with_descendants(tops);
  LevelTime end = placement.start;
  for (const Subject member : members) {
    const Object& object = draft.object(member);
    placement.start = std::min(placement.start, object.start);
    if (object.duration || tops.contains(member))
      end = std::max(end, object.start + duration_of(object, *draft.stage));
  }
  placement.duration = end - placement.start;
  placement.prefab =
      free_name(first.object.id.empty() ? "prefab" : first.object.id,
                [&](const std::string& taken) { return draft.stage->prefabs.contains(taken); });
  placement.id =
      first.object.id.empty() ? free_id(outline, first.home, placement.prefab) : first.object.id;
  edit.stage().prefabs[placement.prefab] = {};
  for (const Subject member : members) {
    Item& item = edit.item(member);
    item.home = placement.prefab;
    item.object.start = item.object.start - placement.start;
    if (tops.contains(member) && item.object.parent == placement.parent) item.object.parent.clear();
  }
  return edit.add({std::move(placement), first.home});
}

Status rename_prefab(Edit& edit, const Outline& outline, const std::string& from,
                     const std::string& to) {
  if (from == to) return Ok{};
  if (to.empty()) return Error{"a prefab needs a name"};
  if (!edit.stage().prefabs.try_emplace(to).second)
    return Error{fmt::format("there is a prefab called {} already", in_quotes(to))};
  edit.stage().prefabs.erase(from);
  for (const Subject member : outline.members(from)) edit.item(member).home = to;
  for (const Subject placement : outline.placements(from)) edit.object(placement).prefab = to;
  return Ok{};
}

Status delete_prefab(Edit& edit, const Outline& outline, const std::string& prefab) {
  if (!outline.placements(prefab).empty())
    return Error{
        fmt::format("{} is still placed; delete or unpack those first", in_quotes(prefab))};
  edit.stage().prefabs.erase(prefab);
  for (const Subject member : outline.members(prefab)) edit.remove(member);
  return Ok{};
}

Status unpack_placement(Edit& edit, const Outline& outline, Subject placement, std::int32_t salt) {
  const Item& before = *edit.base().find(placement);
  double count = static_cast<double>(outline.members(before.object.prefab).size()) + 1;
  for (const RepeatAxis& axis : before.object.repeat) count *= axis.count;
  if (count > kMaxUnpacked)
    return Error{fmt::format("that would write out more than {} objects", kMaxUnpacked)};
  Object& group = edit.object(placement);
  if (group.id.empty())
    group.id = free_id(outline, before.home, fmt::format("group-{}", slot_of(placement)));
  group.prefab.clear();
  group.repeat.clear();
  group.shape = group.collider = NoShape{};
  Unpacker{edit, outline, before}.write_out(before.object.repeat, {group.id, group.start, salt});
  return Ok{};
}

RepeatAxis usual_axis(RepeatKind kind, double frames_per_beat) {
  if (kind == RepeatKind::in_time) return {.count = 4, .every = frames(frames_per_beat)};
  if (kind == RepeatKind::in_circle) return {.count = 8, .rotation = 2 * kPi / 8};
  return {.count = 4, .position = {2, 0}};
}

Result<Subject> repeat_objects(Edit& edit, const Outline& outline, const Subjects& objects,
                               const RepeatAxis& axis) {
  const Subjects tops = outline.topmost(objects);
  if (tops.empty()) return Error{"select the objects to repeat"};
  if (tops.size() == 1 && takes_another_axis(edit.base(), outline, *tops.begin())) {
    std::vector<RepeatAxis>& axes = edit.object(*tops.begin()).repeat;
    axes.insert(axes.begin(), axis);
    return *tops.begin();
  }
  Result<Subject> made = make_prefab(edit, outline, tops);
  if (!made) return made;
  Object& placement = edit.object(*made);
  placement.repeat = {axis};
  placement.duration = *placement.duration + delay_of_last_copy(placement);
  return made;
}

void set_count(RepeatAxis& axis, std::int32_t count) {
  const float turn = axis.rotation * static_cast<float>(axis.count);
  if (std::abs(std::abs(turn) - 2 * kPi) < 1e-3F)
    axis.rotation = std::copysign(2 * kPi, turn) / static_cast<float>(count);
  axis.count = count;
}

}  // namespace tutti::studio
