#pragma once

#include <span>
#include <string_view>

#include "shared/level/values.hpp"

namespace tutti {

enum class PostEffect : std::uint8_t {
  bloom,
  chromatic_aberration,
  vignette,
  lens_distortion,
  film_grain,
  motion_blur,
  color_curves,
  lift_gamma_gain,
  shadows_midtones_highlights,
  white_balance,
  analog_glitch,
  digital_glitch,
};
inline constexpr std::size_t kPostEffects = 12;

// Points in the unit square, in rising order of x, joined by straight lines. Empty means unused.
using Curve = std::vector<Vec2>;

using PostParameter = std::variant<NumberValue, VectorValue, ColorValue, bool, Curve>;

// One key of an effect's track.
struct PostValue {
  bool enabled = true;
  std::vector<PostParameter> parameters;  // As many, and of the same kinds, as the effect's specs.

  friend bool operator==(const PostValue&, const PostValue&) = default;
};

struct PostParameterSpec {
  std::string_view name;
  PostParameter fallback;  // Its alternative is the parameter's kind.
  float min = 0;           // The range of a number, or of each axis of a vector.
  float max = 1;
};

struct PostEffectSpec {
  std::string_view name;
  std::vector<PostParameterSpec> parameters;
};

// Readers, writers and the evaluator all go by this table. New parameters go at a list's end.
[[nodiscard]] const PostEffectSpec& spec_of(PostEffect effect);
[[nodiscard]] PostValue default_value(PostEffect effect);

}  // namespace tutti
