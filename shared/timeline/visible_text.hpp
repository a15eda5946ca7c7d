#pragma once

#include "shared/timeline/scene.hpp"

namespace tutti {

// What is drawn of a text once `fill` and `appearing` have had their say.
[[nodiscard]] std::string visible_text(const Text& text, const Fill& fill,
                                       const Appearing& appearing);

}  // namespace tutti
