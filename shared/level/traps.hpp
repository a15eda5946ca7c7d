#pragma once

#include "shared/level/diagnostics.hpp"
#include "shared/level/level.hpp"

namespace tutti {

// What is allowed but seldom meant, in a valid level. Of each kind it gives the first few, with
// their paths in the model, and counts the rest. Its time is linear in objects and keys.
[[nodiscard]] std::vector<Diagnostic> find_traps(const Level& level);

}  // namespace tutti
