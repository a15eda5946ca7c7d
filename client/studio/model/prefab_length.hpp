#pragma once

#include "client/studio/model/object_commands.hpp"

namespace tutti::studio {

// A placement fits if it ends just when the last object of its last copy does.

// Nothing if its contents have no end.
[[nodiscard]] std::optional<LevelTime> fitting_duration(const Draft& draft, const Outline& outline,
                                                        const Object& placement);
[[nodiscard]] bool fits(const Draft& draft, const Outline& outline, const Object& placement);
// How long after the first copy the last one starts.
[[nodiscard]] LevelTime delay_of_last_copy(const Object& placement);

// Placements that did fit go on doing so, whatever the edit has done to their prefab or their axes.
// They would otherwise cut off what was added.
void refit_placements(Edit& edit, const Outline& outline);

}  // namespace tutti::studio
