#pragma once

#include "shared/level/diagnostics.hpp"
#include "shared/timeline/baked_level.hpp"

namespace tutti {

inline constexpr std::size_t kMaxCheckpointsTried = 256;

// Warns of checkpoints where a player who returns is hit before they can react: in the fifth of a
// second after their protection ends. A level without a seed of its own is tried on a few.
[[nodiscard]] std::vector<Diagnostic> find_lethal_checkpoints(
    const std::shared_ptr<const BakedLevel>& baked);

}  // namespace tutti
