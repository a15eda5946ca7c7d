#pragma once

#include <set>
#include <span>
#include <unordered_map>

#include "client/studio/model/draft.hpp"

namespace tutti::studio {

using Subjects = std::set<Subject>;

// Who hangs on whom. An object that hangs on "placement/inner" counts as the placement's child.
class Outline {
 public:
  explicit Outline(const Draft& draft) { take_in_new_slots(draft); }

  // For a draft that differs from the last only by objects at its end.
  void take_in_new_slots(const Draft& draft);

  [[nodiscard]] std::optional<Subject> parent(Subject object) const;
  [[nodiscard]] std::span<const Subject> children(Subject object) const;
  // The objects of the level, or of a prefab, that hang on no other.
  [[nodiscard]] std::span<const Subject> roots(const std::string& home) const;
  [[nodiscard]] std::span<const Subject> members(const std::string& home) const;
  [[nodiscard]] std::span<const Subject> placements(const std::string& prefab) const;
  // Whether an id of the level's own objects could be mistaken for a path into a copy.
  [[nodiscard]] bool has_slashed_id() const { return has_slashed_id_; }
  [[nodiscard]] bool has_id(const std::string& home, const std::string& id) const;
  // The objects among `subjects`, and all that hangs on them.
  [[nodiscard]] Subjects with_descendants(const Subjects& subjects) const;
  // The objects among `subjects` that have no ancestor among them.
  [[nodiscard]] Subjects topmost(const Subjects& subjects) const;
  [[nodiscard]] std::size_t object_count() const { return object_count_; }

 private:
  struct List {
    std::unordered_map<std::string, Subject> by_id;
    std::vector<Subject> roots;
    std::vector<Subject> members;
    std::vector<Subject> placements;
  };

  [[nodiscard]] const List& list_of(const std::string& home) const;

  std::map<std::string, List> lists_;  // By home.
  std::vector<std::optional<Subject>> parents_;
  std::vector<std::vector<Subject>> children_;
  std::size_t object_count_ = 0;
  bool has_slashed_id_ = false;
};

}  // namespace tutti::studio
