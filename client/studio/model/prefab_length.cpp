#include "client/studio/model/prefab_length.hpp"

#include "shared/level/limits.hpp"

namespace tutti::studio {
namespace {

using Extent = std::optional<LevelTime>;

// `source` is a draft or an edit.
Extent extent_of(const auto& source, const auto& members, const std::string& prefab) {
  Extent end;
  for (const Subject member : members) {
    const Item* item = source.find(member);
    if (item == nullptr || item->home != prefab) continue;
    const Object& object = item->object;
    if (!object.duration && object.parent.empty()) return std::nullopt;
    if (object.duration) end = std::max(end.value_or(LevelTime{}), object.start + *object.duration);
  }
  return end;
}

// Stretching rounds each time by itself.
bool ends_with(const Object& placement, Extent extent) {
  return extent && placement.duration &&
         std::abs(to_frames(*placement.duration - *extent - delay_of_last_copy(placement))) < 0.05;
}

class Refitter {
 public:
  Refitter(Edit& edit, const Outline& outline) : edit_(edit), outline_(outline) {}

  void run() {
    const std::vector<Subject> touched = edit_.touched();
    std::vector<std::string> prefabs;
    for (const Subject subject : touched) {
      const Item* before = edit_.base().find(subject);
      const Item* after = edit_.find(subject);
      if (before != nullptr) prefabs.push_back(before->home);
      if (after == nullptr || after->home.empty()) continue;
      prefabs.push_back(after->home);
      if (before == nullptr || before->home != after->home) added_[after->home].push_back(subject);
    }
    for (const Subject subject : touched) refit(subject);
    // A prefab that grows may make those that hold it grow.
    for (std::set<std::string> seen{""}; !prefabs.empty();) {
      const std::string prefab = std::move(prefabs.back());
      prefabs.pop_back();
      if (!seen.insert(prefab).second || extents_of(prefab).first == extents_of(prefab).second)
        continue;
      for (const Subject placement : outline_.placements(prefab)) {
        refit(placement);
        prefabs.push_back(edit_.base().find(placement)->home);
      }
    }
  }

 private:
  // Before the edit, and after it.
  const std::pair<Extent, Extent>& extents_of(const std::string& prefab) {
    const auto [entry, is_new] = extents_.try_emplace(prefab);
    if (!is_new) return entry->second;
    const std::span<const Subject> old_members = outline_.members(prefab);
    std::vector<Subject>& members = added_[prefab];
    members.insert(members.end(), old_members.begin(), old_members.end());
    for (const Subject member : old_members) refit(member);
    return entry->second = {extent_of(edit_.base(), old_members, prefab),
                            extent_of(edit_, members, prefab)};
  }

  void refit(Subject subject) {
    const Item* before = edit_.base().find(subject);
    const Item* after = edit_.find(subject);
    if (before == nullptr || after == nullptr || before->object.prefab.empty() ||
        before->object.prefab != after->object.prefab ||
        before->object.duration != after->object.duration)
      return;
    const auto [old_extent, new_extent] = extents_of(before->object.prefab);
    if (!new_extent || !ends_with(before->object, old_extent)) return;
    if (!ends_with(after->object, new_extent))
      edit_.object(subject).duration = *new_extent + delay_of_last_copy(after->object);
  }

  Edit& edit_;
  const Outline& outline_;
  std::map<std::string, std::vector<Subject>> added_;
  std::map<std::string, std::pair<Extent, Extent>> extents_;
};

}  // namespace

LevelTime delay_of_last_copy(const Object& placement) {
  double delay = 0;
  for (const RepeatAxis& axis : placement.repeat)
    delay += std::max(to_frames(axis.every) * (axis.count - 1.0), 0.0);
  return frames(std::min(delay, static_cast<double>(kMaxFrames)));
}

std::optional<LevelTime> fitting_duration(const Draft& draft, const Outline& outline,
                                          const Object& placement) {
  const Extent extent = extent_of(draft, outline.members(placement.prefab), placement.prefab);
  return extent ? Extent{*extent + delay_of_last_copy(placement)} : std::nullopt;
}

bool fits(const Draft& draft, const Outline& outline, const Object& placement) {
  return ends_with(placement,
                   extent_of(draft, outline.members(placement.prefab), placement.prefab));
}

void refit_placements(Edit& edit, const Outline& outline) { Refitter{edit, outline}.run(); }

}  // namespace tutti::studio
