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
  explicit Outline(const Draft& draft);

  [[nodiscard]] std::optional<Subject> parent(Subject object) const;
  [[nodiscard]] std::span<const Subject> children(Subject object) const;
  // The objects of the level, or of a prefab, that hang on no other.
  [[nodiscard]] std::span<const Subject> roots(const std::string& home) const;
  [[nodiscard]] std::optional<Subject> first_placement(const std::string& prefab) const;
  [[nodiscard]] bool has_id(const std::string& home, const std::string& id) const;
  // The objects among `subjects`, and all that hangs on them.
  [[nodiscard]] Subjects with_descendants(const Subjects& subjects) const;
  [[nodiscard]] std::size_t object_count() const { return object_count_; }

 private:
  struct List {
    std::unordered_map<std::string, Subject> by_id;
    std::vector<Subject> roots;
    std::optional<Subject> first_placement;
  };

  std::map<std::string, List> lists_;  // By home.
  std::vector<std::optional<Subject>> parents_;
  std::vector<std::vector<Subject>> children_;
  std::size_t object_count_ = 0;
};

}  // namespace tutti::studio
