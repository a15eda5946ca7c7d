#pragma once

#include "shared/level/level.hpp"

namespace tutti {

// Puts back the default of every field that its value's kind does not use, such as a flat paint's
// second colour. A level's text cannot hold those, so they must not reach its id.
void clear_unused(Level& level);

}  // namespace tutti
