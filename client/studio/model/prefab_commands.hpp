#pragma once

#include "client/studio/model/object_commands.hpp"

namespace tutti::studio {

// Moves objects into a new prefab, named after the first, and gives the placement that stands in
// for them.
Result<Subject> make_prefab(Edit& edit, const Outline& outline, const Subjects& objects);
Status rename_prefab(Edit& edit, const Outline& outline, const std::string& from,
                     const std::string& to);
// Refuses one that is placed.
Status delete_prefab(Edit& edit, const Outline& outline, const std::string& prefab);

// Makes the placement a group, and writes its copies out under it with the ids that they had.
// `salt` is the placement's total, from which they keep their random values.
Status unpack_placement(Edit& edit, const Outline& outline, Subject placement, std::int32_t salt);

enum class RepeatKind : std::uint8_t { in_time, in_circle, in_line };

[[nodiscard]] RepeatAxis usual_axis(RepeatKind kind, double frames_per_beat);
// Repeats all that the objects do, and gives the placement whose outermost axis that is. They
// become a prefab first, unless they are one placement that can take another axis.
Result<Subject> repeat_objects(Edit& edit, const Outline& outline, const Subjects& objects,
                               const RepeatAxis& axis);
// An axis that goes once around goes on doing so.
void set_count(RepeatAxis& axis, std::int32_t count);

}  // namespace tutti::studio
