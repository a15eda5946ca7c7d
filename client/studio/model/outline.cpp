#include "client/studio/model/outline.hpp"

#include "shared/level/copy_path.hpp"

namespace tutti::studio {

void Outline::take_in_new_slots(const Draft& draft) {
  const std::size_t first = parents_.size();
  parents_.resize(draft.items.size());
  children_.resize(draft.items.size());
  for (std::size_t slot = first; slot < draft.items.size(); ++slot) {
    const Item* item = draft.items[slot].get();
    if (item == nullptr) continue;
    ++object_count_;
    const Object& object = item->object;
    if (!object.id.empty()) lists_[item->home].by_id.emplace(object.id, subject_in(slot));
    if (!object.prefab.empty()) lists_[object.prefab].placements.push_back(subject_in(slot));
    lists_[item->home].members.push_back(subject_in(slot));
    has_slashed_id_ |= item->home.empty() && object.id.find('/') != std::string::npos;
  }
  for (std::size_t slot = first; slot < draft.items.size(); ++slot) {
    const Item* item = draft.items[slot].get();
    if (item == nullptr) continue;
    List& list = lists_[item->home];
    auto parent = list.by_id.find(item->object.parent);
    if (parent == list.by_id.end()) {
      const auto path = split_copy_path(item->object.parent, [&](std::string_view head) {
        const auto found = list.by_id.find(std::string{head});
        return found != list.by_id.end() && !draft.object(found->second).prefab.empty();
      });
      if (path) parent = list.by_id.find(std::string{path->placement});
    }
    if (parent != list.by_id.end()) parents_[slot] = parent->second;
    (parents_[slot] ? children_[slot_of(*parents_[slot])] : list.roots).push_back(subject_in(slot));
  }
}

std::optional<Subject> Outline::parent(Subject object) const {
  return parents_.at(slot_of(object));
}

std::span<const Subject> Outline::children(Subject object) const {
  return children_.at(slot_of(object));
}

const Outline::List& Outline::list_of(const std::string& home) const {
  static const List none;
  const auto list = lists_.find(home);
  return list != lists_.end() ? list->second : none;
}

std::span<const Subject> Outline::roots(const std::string& home) const {
  return list_of(home).roots;
}

std::span<const Subject> Outline::members(const std::string& home) const {
  return list_of(home).members;
}

std::span<const Subject> Outline::placements(const std::string& prefab) const {
  return list_of(prefab).placements;
}

bool Outline::has_id(const std::string& home, const std::string& id) const {
  return list_of(home).by_id.contains(id);
}

Subjects Outline::topmost(const Subjects& subjects) const {
  Subjects found;
  for (const Subject subject : subjects) {
    if (!is_object(subject)) continue;
    std::optional<Subject> above = parent(subject);
    while (above && !subjects.contains(*above)) above = parent(*above);
    if (!above) found.insert(found.end(), subject);
  }
  return found;
}

Subjects Outline::with_descendants(const Subjects& subjects) const {
  Subjects all;
  std::vector<Subject> waiting{subjects.lower_bound(Subject{0}), subjects.end()};
  while (!waiting.empty()) {
    const Subject next = waiting.back();
    waiting.pop_back();
    if (!all.insert(next).second) continue;
    waiting.insert(waiting.end(), children(next).begin(), children(next).end());
  }
  return all;
}

}  // namespace tutti::studio
