#include "client/studio/model/links.hpp"

#include "shared/level/instances.hpp"
#include "shared/level/limits.hpp"
#include "shared/level/tracks.hpp"

namespace tutti::studio {
namespace {

Object& add_to_skeleton(Level& skeleton, const Item& item) {
  const Object& object = item.object;
  Object& added = objects_in(skeleton, item.home)
                      .emplace_back(Object{.id = object.id,
                                           .parent = object.parent,
                                           .prefab = object.prefab,
                                           .repeat = object.repeat});
  // A prefab's keys count again for every copy.
  if (!item.home.empty()) {
    TracksOf<Object>::list([&](std::string_view /*name*/, auto member, const auto& /*fallback*/) {
      added.*member = object.*member;
    });
  }
  return added;
}

Status check_all_links(Draft draft, Patch patch) {
  patch.swap_with(draft);
  Level skeleton{.length = frames(1), .prefabs = draft.stage->prefabs};
  skeleton.objects.reserve(draft.items.size());
  for (const auto& item : draft.items) {
    if (item) add_to_skeleton(skeleton, *item);
  }
  return check_level(skeleton);
}

// No id of what is there can be mistaken for one of the patch's, or the other way round.
bool stands_apart(const Draft& draft, const Outline& outline, const Patch& patch) {
  return patch.only_appends_to(draft) && std::ranges::all_of(patch.items, [&](const auto& entry) {
           const auto& [object, home] = *entry.second;
           if (!home.empty()) return !draft.stage->prefabs.contains(home);
           return !outline.has_id(home, object.id) && object.id.find('/') == std::string::npos &&
                  (object.prefab.empty() || !outline.has_slashed_id());
         });
}

// Adds every prefab and placement, and gives how many other objects there are.
std::size_t add_what_makes_copies(Level& skeleton, const Draft& draft, const Outline& outline) {
  std::size_t others = outline.members("").size();
  for (const auto& [name, prefab] : draft.stage->prefabs) {
    for (const Subject member : outline.members(name))
      add_to_skeleton(skeleton, *draft.find(member));
    for (const Subject placement : outline.placements(name)) {
      if (!draft.find(placement)->home.empty()) continue;
      Object& alone = add_to_skeleton(skeleton, *draft.find(placement));
      alone.id = alone.parent = "";
      --others;
    }
  }
  return others;
}

bool is_sound_alone(const Draft& draft, const Outline& outline, const Patch& patch) {
  Level skeleton{.length = frames(1),
                 .prefabs = (patch.stage ? patch.stage : draft.stage)->prefabs};
  for (const auto& [subject, item] : patch.items) add_to_skeleton(skeleton, *item);
  const std::size_t others = add_what_makes_copies(skeleton, draft, outline);
  return check_level(skeleton) && *count_instances(skeleton) + others <= kMaxObjects;
}

}  // namespace

Status check_links(const Draft& draft, const Outline& outline, const Patch& patch) {
  if (stands_apart(draft, outline, patch) && is_sound_alone(draft, outline, patch)) return Ok{};
  return check_all_links(draft, patch);
}

}  // namespace tutti::studio
