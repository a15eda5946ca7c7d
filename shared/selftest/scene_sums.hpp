#pragma once

#include "shared/core/hash.hpp"
#include "shared/timeline/baked_level.hpp"

namespace tutti {

enum class Evaluator : std::uint8_t { plain, vectors };

// Hashes the scenes at instants on and between frames all through the level, for two seeds.
[[nodiscard]] Hash64 hash_of_scenes(const std::shared_ptr<const BakedLevel>& baked,
                                    Evaluator evaluator);

}  // namespace tutti
