#pragma once

#include <functional>

#include "client/studio/model/edit.hpp"
#include "client/studio/model/outline.hpp"

// `outline` is always that of the edit's base.
namespace tutti::studio {

// Adds copies under ids that are free. Links among them are kept, and a parent that is gone is
// dropped.
Subjects add_objects(Edit& edit, const Outline& outline, std::vector<Item> items);
// These three take the objects' descendants along.
[[nodiscard]] std::vector<Item> copy_objects(const Draft& draft, const Outline& outline,
                                             const Subjects& objects);
void delete_objects(Edit& edit, const Outline& outline, const Subjects& objects);
void move_spans(Edit& edit, const Outline& outline, const Subjects& objects, LevelTime by);

// Its children follow the new id.
void rename_object(Edit& edit, const Outline& outline, Subject object, const std::string& id);
// How long the object lasts; one without an end lasts to the level's.
[[nodiscard]] LevelTime duration_of(const Object& object, const Level& stage);

[[nodiscard]] std::string free_id(const Outline& outline, const std::string& home,
                                  const std::string& wanted);

// "ball", else "ball-2" and so on; "ball-7" too gives one of those.
[[nodiscard]] std::string free_name(std::string wanted,
                                    const std::function<bool(const std::string&)>& is_taken);

}  // namespace tutti::studio
