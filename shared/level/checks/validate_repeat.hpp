#pragma once

#include "shared/level/validate_report.hpp"

namespace tutti {

// How many objects the copies make is checked when they are counted.
void check_repeat(const Object& object, const LevelPath& where, FaultReport& report);

}  // namespace tutti
