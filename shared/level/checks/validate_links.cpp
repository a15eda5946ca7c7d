#include "shared/level/checks/validate_links.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "shared/level/copy_path.hpp"
#include "shared/level/limits.hpp"
#include "shared/level/repeat.hpp"

namespace tutti {
namespace {

constexpr std::size_t kUnparented = SIZE_MAX;

using PlacesById = std::unordered_map<std::string_view, std::size_t>;

bool is_reserved_id(std::string_view id) { return id == kCameraParent || id == kPlayerParent; }

PlacesById places_by_id(std::span<const Object> objects) {
  PlacesById places;
  places.reserve(objects.size());
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (!objects[i].id.empty()) places.emplace(objects[i].id, i);
  }
  return places;
}

// Follows "placement/inner" through the level's prefabs, without expanding any.
class CopyFinder {
 public:
  explicit CopyFinder(const Level& level) : level_(level) {}

  // The place in `objects` of the placement whose copy holds an object with that id.
  std::optional<std::size_t> holder_of(std::string_view id, std::span<const Object> objects,
                                       const PlacesById& places, int nesting = 0) {
    const std::optional<CopyPath> path = split_copy_path(id, [&](std::string_view head) {
      return places.contains(head) && level_.prefabs.contains(objects[places.at(head)].prefab);
    });
    if (!path || nesting >= kMaxPrefabNesting) return std::nullopt;
    const std::size_t placement = places.at(path->placement);
    const std::optional<PathInCopies> within =
        split_copy_numbers(path->inner, objects[placement].repeat);
    if (!within) return std::nullopt;
    if (!within->inner) return placement;
    const Prefab& prefab = level_.prefabs.at(objects[placement].prefab);
    const auto [entry, is_new] = inner_places_.try_emplace(&prefab);
    if (is_new) entry->second = places_by_id(prefab.objects);
    const bool exists = entry->second.contains(*within->inner) ||
                        holder_of(*within->inner, prefab.objects, entry->second, nesting + 1);
    return exists ? std::optional{placement} : std::nullopt;
  }

 private:
  const Level& level_;
  std::map<const Prefab*, PlacesById> inner_places_;
};

void check_ids(std::span<const Object> objects, const PlacesById& places, CopyFinder& copies,
               const LevelPath& where, FaultReport& report) {
  for (std::size_t i = 0; i < objects.size(); ++i) {
    const std::string& id = objects[i].id;
    if (id.empty()) continue;
    if (is_reserved_id(id)) report.add(where[i] / "id", in_quotes(id) + " is reserved");
    if (const std::size_t first = places.at(id); first != i) {
      report.add(where[i] / "id",
                 fmt::format("duplicate id {}: {} has it too", in_quotes(id), where[first].text()));
    } else if (const std::optional<std::size_t> holder = copies.holder_of(id, objects, places)) {
      report.add(where[i] / "id", fmt::format("duplicate id {}: the copy that {} places has it too",
                                              in_quotes(id), where[*holder].text()));
    }
  }
}

std::vector<std::size_t> find_parents(const Level& level, std::span<const Object> objects,
                                      const LevelPath& where, FaultReport& report) {
  const PlacesById places = places_by_id(objects);
  CopyFinder copies{level};
  check_ids(objects, places, copies, where, report);
  const FaultReport::ListNames all_ids = [&] {
    std::vector<std::string_view> ids{kCameraParent, kPlayerParent};
    for (const Object& object : objects) ids.emplace_back(object.id);
    return ids;
  };
  std::vector<std::size_t> parents(objects.size(), kUnparented);
  for (std::size_t i = 0; i < objects.size(); ++i) {
    const std::string& parent = objects[i].parent;
    if (parent.empty() || is_reserved_id(parent)) continue;
    if (const auto found = places.find(parent); found != places.end()) {
      parents[i] = found->second;
    } else if (const std::optional<std::size_t> holder =
                   copies.holder_of(parent, objects, places)) {
      parents[i] = *holder;  // Expanding checks the links inside the copy.
    } else {
      report.add_unknown(where[i] / "parent", "parent", parent, all_ids);
    }
  }
  return parents;
}

// "'a' -> 'b' -> 'a'"
std::string describe_parent_cycle(std::span<const Object> objects,
                                  std::span<const std::size_t> parents, std::size_t first) {
  constexpr int kMostShown = 8;
  std::string names = in_quotes(objects[first].id);
  std::size_t at = parents[first];
  for (int shown = 1; at != first && shown < kMostShown; ++shown, at = parents[at]) {
    names += " -> " + in_quotes(objects[at].id);
  }
  return names + (at == first ? " -> " : " -> ... -> ") + in_quotes(objects[first].id);
}

// Finds each prefab's height once: 1 if it places none.
class NestingCheck {
 public:
  NestingCheck(const Level& level, FaultReport& report) : level_(level), report_(report) {}

  int height_of(const std::string& name, const Prefab& prefab, int nesting) {
    const auto [entry, is_new] = heights_.emplace(&prefab, kBeingVisited);
    if (!is_new) return entry->second;
    int height = 1;
    for (std::size_t i = 0; i < prefab.objects.size(); ++i) {
      const auto inner = level_.prefabs.find(prefab.objects[i].prefab);
      if (prefab.objects[i].prefab.empty() || inner == level_.prefabs.end()) continue;
      const int below =
          nesting < kMaxPrefabNesting ? height_of(inner->first, inner->second, nesting + 1) : 1;
      if (below == kBeingVisited) {
        report(name, i, fmt::format("prefab cycle: {} contains itself", in_quotes(inner->first)));
      } else if (nesting + below > kMaxPrefabNesting) {
        report(name, i, fmt::format("prefab nesting is over the limit of {}", kMaxPrefabNesting));
      } else {
        height = std::max(height, below + 1);
      }
    }
    return entry->second = height;
  }

 private:
  static constexpr int kBeingVisited = 0;

  void report(const std::string& prefab, std::size_t object, std::string fault) {
    report_.add((LevelPath{"prefabs"} / prefab / "objects")[object] / "prefab", std::move(fault));
  }

  const Level& level_;
  FaultReport& report_;
  std::map<const Prefab*, int> heights_;
};

}  // namespace

void check_parents(const Level& level, std::span<const Object> objects, const LevelPath& where,
                   FaultReport& report) {
  constexpr int kUnseen = -2;
  constexpr int kOnChain = -1;
  const std::vector<std::size_t> parents = find_parents(level, objects, where, report);
  std::vector<int> depths(objects.size(), kUnseen);
  std::vector<std::size_t> chain;
  for (std::size_t first = 0; first < objects.size(); ++first) {
    std::size_t at = first;
    for (; at != kUnparented && depths[at] == kUnseen; at = parents[at]) {
      depths[at] = kOnChain;
      chain.push_back(at);
    }
    if (at != kUnparented && depths[at] == kOnChain) {
      report.add(where[at] / "parent",
                 "parent cycle: " + describe_parent_cycle(objects, parents, at));
    }
    for (int depth = at == kUnparented ? 0 : depths[at] + 1; !chain.empty(); chain.pop_back()) {
      if (depth == kMaxParentDepth + 1) {
        report.add(where[chain.back()] / "parent",
                   fmt::format("parent depth is over the limit of {}", kMaxParentDepth));
      }
      depths[chain.back()] = depth++;
    }
  }
}

void check_prefab_nesting(const Level& level, FaultReport& report) {
  NestingCheck check{level, report};
  for (const auto& [name, prefab] : level.prefabs) check.height_of(name, prefab, 1);
}

}  // namespace tutti
