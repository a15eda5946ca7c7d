#include "shared/level/instances.hpp"

#include <memory_resource>
#include <unordered_map>

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/level/copy_path.hpp"
#include "shared/level/limits.hpp"
#include "shared/level/repeat.hpp"
#include "shared/level/tracks.hpp"

namespace tutti {
namespace {

// How one list of objects, the level's or a prefab's, expands. It is the same for every copy, so
// names are looked up once however often a prefab is placed.
struct ListPlan {
  struct Entry {
    InstanceIndex offset = 0;  // These two count from the list's first instance.
    InstanceIndex parent = kNoInstance;
    const ListPlan* copy = nullptr;
  };

  std::span<const Object> objects;
  std::vector<Entry> entries;
  std::pmr::monotonic_buffer_resource pool;  // Freeing a node for each id would take a while.
  std::pmr::unordered_map<std::string_view, std::uint32_t> entry_by_id{&pool};
  std::size_t instances = 0;
  std::size_t keys = 0;
  int nesting = 0;  // The levels of prefabs below it.
  bool finished = false;
};

std::string quoted_id(std::string_view id) { return fmt::format("'{}'", printable(id, 80)); }

std::string name_in_list(std::span<const Object> objects, std::size_t index,
                         std::string_view prefab) {
  const std::string& id = objects[index].id;
  const std::string name = id.empty() ? fmt::format("objects[{}]", index) : quoted_id(id);
  return prefab.empty() ? name : fmt::format("{} of prefab {}", name, quoted_id(prefab));
}

std::size_t keys_of_object(const Object& object) {
  std::size_t keys = 0;
  for_each_track(object,
                 [&](std::string_view /*name*/, const auto& track) { keys += track.size(); });
  return keys;
}

Root root_named(std::string_view parent) {
  if (parent == kCameraParent) return Root::camera;
  return parent == kPlayerParent ? Root::player : Root::world;
}

// How many instances lie below a placement with these axes. It stops counting above the limit.
std::size_t size_of_copies(std::span<const RepeatAxis> axes, const ListPlan& prefab) {
  if (axes.empty()) return prefab.instances;
  const auto count = static_cast<std::uint64_t>(std::max(axes.front().count, 0));
  const std::size_t each = 1 + size_of_copies(axes.subspan(1), prefab);
  return static_cast<std::size_t>(std::min<std::uint64_t>(count * each, kMaxObjects + 1));
}

// The copies' groups have keys too. It stops counting above the limit.
std::size_t keys_of_copies(std::span<const RepeatAxis> axes, const ListPlan& prefab) {
  if (axes.empty()) return prefab.keys;
  const auto count = static_cast<std::uint64_t>(std::max(axes.front().count, 0));
  const std::size_t each =
      keys_of_object(copy_group(axes.front(), 1)) + keys_of_copies(axes.subspan(1), prefab);
  return static_cast<std::size_t>(std::min<std::uint64_t>(count * each, kMaxKeys + 1));
}

// A whole id wins over a path, since an imported id may hold a slash.
InstanceIndex offset_of_id(const ListPlan& plan, std::string_view id) {
  if (const auto whole = plan.entry_by_id.find(id); whole != plan.entry_by_id.end()) {
    return plan.entries[whole->second].offset;
  }
  const std::optional<CopyPath> path = split_copy_path(id, [&](std::string_view head) {
    const auto found = plan.entry_by_id.find(head);
    return found != plan.entry_by_id.end() && plan.entries[found->second].copy != nullptr;
  });
  if (!path) return kNoInstance;
  const std::uint32_t place = plan.entry_by_id.at(path->placement);
  const ListPlan& prefab = *plan.entries[place].copy;
  std::span<const RepeatAxis> axes = plan.objects[place].repeat;
  const std::optional<PathInCopies> within = split_copy_numbers(path->inner, axes);
  if (!within) return kNoInstance;
  InstanceIndex holder = plan.entries[place].offset;
  for (const std::int32_t number : within->numbers) {
    axes = axes.subspan(1);
    holder += static_cast<InstanceIndex>(1 + number * (1 + size_of_copies(axes, prefab)));
  }
  if (!within->inner) return holder;
  const InstanceIndex inner = offset_of_id(prefab, *within->inner);
  return inner == kNoInstance ? kNoInstance : holder + 1 + inner;
}

Status find_parents(ListPlan& plan, std::string_view prefab) {
  plan.entry_by_id.reserve(plan.objects.size());
  for (std::uint32_t i = 0; i < plan.objects.size(); ++i) {
    if (!plan.objects[i].id.empty()) plan.entry_by_id.try_emplace(plan.objects[i].id, i);
  }
  for (std::size_t i = 0; i < plan.objects.size(); ++i) {
    const std::string& parent = plan.objects[i].parent;
    if (parent.empty() || root_named(parent) != Root::world) continue;
    plan.entries[i].parent = offset_of_id(plan, parent);
    if (plan.entries[i].parent == kNoInstance) {
      return Error{fmt::format("{} has an unknown parent {}", name_in_list(plan.objects, i, prefab),
                               quoted_id(parent))};
    }
  }
  return Ok{};
}

Status check_expanded_size(const ListPlan& plan) {
  const auto too_many = [](std::size_t limit, std::string_view what) {
    return Error{
        fmt::format("the level has more than {} {} once its prefabs are expanded", limit, what)};
  };
  if (plan.instances > kMaxObjects) return too_many(kMaxObjects, "objects");
  if (plan.keys > kMaxKeys) return too_many(kMaxKeys, "keys");
  return Ok{};
}

// Its recursion is as deep as prefabs nest, and stops at their limit.
class ListPlanner {
 public:
  explicit ListPlanner(const Level& level) : level_(level) {}

  Status plan_list(ListPlan& plan, std::string_view prefab, int depth) {
    plan.entries.reserve(plan.objects.size());
    for (std::size_t i = 0; i < plan.objects.size(); ++i) {
      const Object& object = plan.objects[i];
      plan.entries.push_back({.offset = static_cast<InstanceIndex>(plan.instances)});
      plan.instances += 1;
      plan.keys += keys_of_object(object);
      if (!object.prefab.empty()) {
        if (!level_.prefabs.contains(object.prefab)) {
          return Error{fmt::format("{} places an unknown prefab {}",
                                   name_in_list(plan.objects, i, prefab),
                                   quoted_id(object.prefab))};
        }
        if (Status added = add_copies(plan, object, depth + 1); !added) return added;
      }
      if (Status size = check_expanded_size(plan); !size) return size;
    }
    plan.finished = true;
    return find_parents(plan, prefab);
  }

 private:
  Status add_copies(ListPlan& plan, const Object& placement, int depth) {
    const std::string& prefab = placement.prefab;
    const auto [place, is_new] = prefabs_.try_emplace(prefab);
    ListPlan& copy = place->second;
    if (!is_new && !copy.finished) {
      return Error{fmt::format("prefab {} contains itself: a prefab cycle", quoted_id(prefab))};
    }
    if (depth + copy.nesting > kMaxPrefabNesting) {
      return Error{fmt::format("prefabs are nested more than {} deep at {}", kMaxPrefabNesting,
                               quoted_id(prefab))};
    }
    if (is_new) {
      copy.objects = level_.prefabs.at(prefab).objects;
      if (Status planned = plan_list(copy, prefab, depth); !planned) return planned;
    }
    plan.entries.back().copy = &copy;
    plan.instances += size_of_copies(placement.repeat, copy);
    plan.keys += keys_of_copies(placement.repeat, copy);
    plan.nesting = std::max(plan.nesting, copy.nesting + 1);
    return Ok{};
  }

  const Level& level_;
  std::map<std::string_view, ListPlan> prefabs_;
};

// Far beyond any valid time, yet safe to sum: the level may not have been validated.
LevelTime safe_to_sum(LevelTime time) {
  constexpr std::int64_t kBound = std::int64_t{1} << 56;
  return {std::clamp(time.units, -kBound, kBound)};
}

void append_instances(const ListPlan& plan, InstanceIndex placement, LevelTime level_end,
                      std::vector<Instance>& instances);

void append_copies(const ListPlan& prefab, std::span<const RepeatAxis> axes, LevelTime level_end,
                   std::vector<Instance>& instances) {
  static const Object blank_group{.shape = NoShape{}};
  const auto holder = static_cast<InstanceIndex>(instances.size() - 1);
  if (axes.empty()) return append_instances(prefab, holder, level_end, instances);
  LevelTime start = instances[holder].start;
  for (std::int32_t number = 0; number < axes.front().count; ++number) {
    instances.push_back({.object = &blank_group,
                         .parent = holder,
                         .placement = holder,
                         .copy = number,
                         .start = start,
                         .alive_from = start,
                         .alive_until = level_end});
    append_copies(prefab, axes.subspan(1), level_end, instances);
    start = safe_to_sum(start + safe_to_sum(axes.front().every));
  }
}

void append_instances(const ListPlan& plan, InstanceIndex placement, LevelTime level_end,
                      std::vector<Instance>& instances) {
  const auto first = static_cast<InstanceIndex>(instances.size());
  const LevelTime origin = placement == kNoInstance ? LevelTime{} : instances[placement].start;
  for (std::size_t i = 0; i < plan.objects.size(); ++i) {
    const Object& object = plan.objects[i];
    const ListPlan::Entry& entry = plan.entries[i];
    const Root root = root_named(object.parent);
    const InstanceIndex unnamed_parent = root == Root::world ? placement : kNoInstance;
    const LevelTime start = origin + safe_to_sum(object.start);
    instances.push_back({
        .object = &object,
        .parent = entry.parent == kNoInstance ? unnamed_parent : first + entry.parent,
        .placement = placement,
        .root = root,
        .active = object.active,
        .layer = object.layer,
        .salt = object.salt,
        .start = start,
        .alive_from = start,
        .alive_until = object.duration ? start + safe_to_sum(*object.duration) : level_end,
    });
    if (entry.copy != nullptr) append_copies(*entry.copy, object.repeat, level_end, instances);
  }
}

// The instance that it takes its layer, salt and span from.
InstanceIndex owner_of(const Instance& instance) {
  return instance.parent == kNoInstance ? instance.placement : instance.parent;
}

std::int32_t wrapping_sum(std::int32_t a, std::int32_t b) {
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(a) + static_cast<std::uint32_t>(b));
}

void take_from_owner(Instance& instance, std::span<const Instance> instances) {
  if (owner_of(instance) != kNoInstance) {
    const Instance& owner = instances[owner_of(instance)];
    if (instance.parent != kNoInstance) {
      instance.root = owner.root;
      instance.depth = static_cast<std::uint16_t>(owner.depth + 1);
    }
    instance.active = instance.active && owner.active;
    instance.layer = wrapping_sum(instance.layer, owner.layer);
    instance.salt = instance.copy == kNoCopy ? wrapping_sum(instance.salt, owner.salt)
                                             : salt_of_copy(owner.salt, instance.copy);
    if (!instance.object->outlive_parent) {
      instance.alive_from = std::max(instance.alive_from, owner.alive_from);
      instance.alive_until = std::min(instance.alive_until, owner.alive_until);
    }
  }
  if (!instance.active || instance.alive_until < instance.alive_from) {
    instance.alive_until = instance.alive_from;
  }
}

// Climbs from each instance to the first that is done, then finishes them on the way back down.
Status pass_down(std::vector<Instance>& instances) {
  enum class Mark : std::uint8_t { unseen, climbed, done };
  std::vector<Mark> marks(instances.size());
  std::vector<InstanceIndex> climbed;
  for (InstanceIndex first = 0; first < instances.size(); ++first) {
    for (InstanceIndex i = first; i != kNoInstance && marks[i] != Mark::done;
         i = owner_of(instances[i])) {
      if (marks[i] == Mark::climbed) {
        return Error{fmt::format("{} is its own ancestor: a parent cycle",
                                 quoted_id(instance_id(instances, i)))};
      }
      marks[i] = Mark::climbed;
      climbed.push_back(i);
    }
    for (; !climbed.empty(); climbed.pop_back()) {
      const InstanceIndex i = climbed.back();
      take_from_owner(instances[i], instances);
      marks[i] = Mark::done;
      if (instances[i].depth > kMaxParentDepth) {
        return Error{fmt::format("{} has a parent depth of more than {}",
                                 quoted_id(instance_id(instances, i)), kMaxParentDepth)};
      }
    }
  }
  return Ok{};
}

std::vector<std::vector<Object>> groups_of(const Object& placement) {
  std::vector<std::vector<Object>> groups;
  for (const RepeatAxis& axis : placement.repeat) {
    groups.emplace_back().reserve(axis.count);
    for (std::int32_t number = 0; number < axis.count; ++number)
      groups.back().push_back(copy_group(axis, number));
  }
  return groups;
}

}  // namespace

std::unique_ptr<const Expansion> expand(const Level& level) {
  auto expansion = std::make_unique<Expansion>(Expansion{.instances = *link_instances(level)});
  std::vector<Instance>& instances = expansion->instances;
  for (Instance& group : instances) {
    if (group.copy == kNoCopy) continue;
    std::size_t axis = 0;
    const Instance* placement = &instances[group.placement];
    for (; placement->copy != kNoCopy; placement = &instances[placement->placement]) ++axis;
    const auto [made, is_new] = expansion->groups.try_emplace(placement->object);
    if (is_new) made->second = groups_of(*placement->object);
    group.object = &made->second[axis][group.copy];
  }
  return expansion;
}

Result<std::size_t> count_instances(const Level& level) {
  ListPlanner planner{level};
  ListPlan plan{.objects = level.objects};
  if (const Status planned = planner.plan_list(plan, "", 0); !planned) return planned.error();
  return plan.instances;
}

Result<std::vector<Instance>> link_instances(const Level& level) {
  ListPlanner planner{level};
  ListPlan plan{.objects = level.objects};
  if (const Status planned = planner.plan_list(plan, "", 0); !planned) return planned.error();

  std::vector<Instance> instances;
  instances.reserve(plan.instances);
  append_instances(plan, kNoInstance, level.length, instances);
  if (const Status passed = pass_down(instances); !passed) return passed.error();
  return instances;
}

std::string instance_id(std::span<const Instance> instances, InstanceIndex index) {
  const Instance& instance = instances[index];
  if (instance.copy != kNoCopy)
    return fmt::format("{}/{}", instance_id(instances, instance.placement), instance.copy);
  if (instance.object->id.empty()) return fmt::format("#{}", index);
  if (instance.placement == kNoInstance) return instance.object->id;
  return instance_id(instances, instance.placement) + "/" + instance.object->id;
}

}  // namespace tutti
