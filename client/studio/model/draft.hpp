#pragma once

#include <memory>

#include "shared/core/result.hpp"
#include "shared/level/level.hpp"

namespace tutti::studio {

// Whatever has tracks. An object's number stays its own for as long as the level is open, and the
// numbers give the order of the file.
enum class Subject : std::int32_t { level = -4, camera, player, effects };

constexpr bool is_object(Subject subject) { return subject >= Subject{0}; }
constexpr std::size_t slot_of(Subject object) { return static_cast<std::size_t>(object); }
constexpr Subject subject_in(std::size_t slot) { return static_cast<Subject>(slot); }

struct Item {
  Object object;
  std::string home;  // The prefab that it belongs to. Empty for the level's own.

  friend bool operator==(const Item&, const Item&) = default;
};

// A level in parts that never change and are shared between its versions. So an edit copies only
// what it touches, and another thread can be given a whole version for the price of the pointers.
struct Draft {
  static Draft of(Level level, std::shared_ptr<const MediaFiles> media);

  // Null unless it is an object that exists.
  [[nodiscard]] const Item* find(Subject subject) const;
  [[nodiscard]] const Object& object(Subject subject) const { return find(subject)->object; }
  [[nodiscard]] bool has(Subject subject) const {
    return !is_object(subject) || find(subject) != nullptr;
  }
  // Copies everything. Media that nothing names any more is left out.
  [[nodiscard]] Level assemble() const;
  // The object that a path of the assembled level, such as "objects[3].size", starts with.
  [[nodiscard]] std::optional<Subject> object_at(std::string_view path) const;

  std::shared_ptr<const Level> stage;  // All but the objects: its prefabs are empty too.
  std::vector<std::shared_ptr<const Item>> items;  // Null where one was deleted.
  std::shared_ptr<const MediaFiles> media;
};

// The first fault that validation finds.
Status check_level(const Level& level);

// The list of `level` that an item of that home is in.
[[nodiscard]] std::vector<Object>& objects_in(Level& level, const std::string& home);

}  // namespace tutti::studio
