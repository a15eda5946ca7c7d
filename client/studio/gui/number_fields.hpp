#pragma once

#include "client/studio/gui/widgets.hpp"
#include "shared/math/trig.hpp"
#include "shared/timeline/exact.hpp"

// Rows of a form for numbers, vectors and colours, plain or of any random kind. Each gives whether
// it changed its value.
namespace tutti::studio {

// How a number is shown and dragged.
struct Measure {
  float min = 0;  // No bounds if the two are equal.
  float max = 0;
  float speed = 0.02F;
  float shown_per_stored = 1;
  const char* format = "%.2f";
};

inline constexpr Measure kShare{0, 1, 0.005F};
inline constexpr Measure kExtent{0, 1e9F};
inline constexpr Measure kAngle{0, 0, 1, 180 / kPi, "%.1f°"};

// For the next item alone.
bool number_input(const char* id, float& number, const Measure& measure);
bool number_field(std::string_view label, float& number, const Measure& measure = {},
                  std::string_view help = {});
bool vector_field(std::string_view label, Vec2& vector, const Measure& measure = {});
// For the next item alone. Channels are kept to 255ths, which a file spells as "#rrggbb".
bool color_input(const char* id, Color& color, bool is_swatch_only = false);

bool number_value_field(std::string_view label, NumberValue& value, const Measure& measure = {},
                        std::string_view help = {});
bool vector_value_field(std::string_view label, VectorValue& value, const Measure& measure = {},
                        std::string_view help = {});
// `theme` holds the slots that there are to choose from.
bool color_value_field(std::string_view label, ColorValue& value, std::span<const Color> theme,
                       std::string_view help = {});

}  // namespace tutti::studio
