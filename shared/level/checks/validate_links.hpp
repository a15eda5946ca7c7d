#pragma once

#include <span>

#include "shared/level/validate_report.hpp"

// How objects and prefabs refer to each other.
namespace tutti {

// Ids, parents, cycles and depth within one list of objects: the level's, or a prefab's.
void check_parents(const Level& level, std::span<const Object> objects, const LevelPath& where,
                   FaultReport& report);

// Cycles among prefabs and their nesting, whether they are placed or not.
void check_prefab_nesting(const Level& level, FaultReport& report);

}  // namespace tutti
