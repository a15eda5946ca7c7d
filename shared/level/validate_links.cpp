#include "shared/level/validate_links.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/core.h>

#include "shared/level/limits.hpp"

namespace tutti {
namespace {

constexpr std::size_t kUnparented = SIZE_MAX;

using PlacesById = std::unordered_map<std::string_view, std::size_t>;

bool is_reserved_id(std::string_view id) { return id == kCameraParent || id == kPlayerParent; }

PlacesById check_ids(std::span<const Object> objects, const LevelPath& where, FaultReport& report) {
  PlacesById places;
  places.reserve(objects.size());
  for (std::size_t i = 0; i < objects.size(); ++i) {
    const std::string& id = objects[i].id;
    if (id.empty()) continue;
    if (is_reserved_id(id)) report.add(where[i] / "id", in_quotes(id) + " is reserved");
    const auto [first, is_new] = places.emplace(id, i);
    if (is_new) continue;
    report.add(where[i] / "id", fmt::format("duplicate id {}: {} has it too", in_quotes(id),
                                            where[first->second].text()));
  }
  return places;
}

std::vector<std::size_t> find_parents(std::span<const Object> objects, const LevelPath& where,
                                      FaultReport& report) {
  const PlacesById places = check_ids(objects, where, report);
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
    } else if (const auto head = places.find(std::string_view{parent}.substr(0, parent.find('/')));
               head != places.end() && !objects[head->second].prefab.empty()) {
      parents[i] = head->second;  // "placement/inner": expanding finds the rest.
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

void check_parents(std::span<const Object> objects, const LevelPath& where, FaultReport& report) {
  constexpr int kUnseen = -2;
  constexpr int kOnChain = -1;
  const std::vector<std::size_t> parents = find_parents(objects, where, report);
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
