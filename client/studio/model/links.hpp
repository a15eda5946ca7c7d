#pragma once

#include "client/studio/model/edit.hpp"
#include "client/studio/model/outline.hpp"

namespace tutti::studio {

// Whether ids, parents and placements would be sound with the patch, and the copies within the
// limits. New objects that are linked only among themselves are checked without all the others.
Status check_links(const Draft& draft, const Outline& outline, const Patch& patch);

}  // namespace tutti::studio
