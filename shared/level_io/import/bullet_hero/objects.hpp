#pragma once

#include "shared/level_io/import/bullet_hero/drafts.hpp"
#include "shared/level_io/import/bullet_hero/resources.hpp"

namespace tutti::bullet_hero {

[[nodiscard]] std::vector<Object> objects_of(const std::vector<Draft>& drafts, Resources& resources,
                                             Reader& in);

}  // namespace tutti::bullet_hero
