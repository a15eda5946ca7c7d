#pragma once

#include "shared/level/level.hpp"

// These put back the default of every field that a value's kind does not use, such as a flat
// paint's second colour. A level's text cannot hold those, so they must not reach its id.
namespace tutti {

void clear_unused(Ease& ease);
void clear_unused(Paint& paint);
void clear_unused(FontSize& size);
void clear_unused(ScreenLimit& limit);
void clear_unused(Shape& shape);
void clear_unused_throughout(Level& level);

// How many of a paint's colours its layout uses.
[[nodiscard]] std::size_t colors_in(PaintLayout layout);

}  // namespace tutti
