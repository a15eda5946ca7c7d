#pragma once

#include <bitset>
#include <string>

#include "shared/level/post.hpp"

// The GLSL of the post effects.
namespace tutti {

using PostEffects = std::bitset<kPostEffects>;

// The pass for a vignette alone gives a factor for each pixel, and so needs no copy of the picture.
inline constexpr PostEffects kOnlyVignette{1U << static_cast<unsigned>(PostEffect::vignette)};
// These can give two different colours the same look.
inline constexpr PostEffects kGradingEffects{
    1U << static_cast<unsigned>(PostEffect::color_curves) |
    1U << static_cast<unsigned>(PostEffect::lift_gamma_gain) |
    1U << static_cast<unsigned>(PostEffect::shadows_midtones_highlights) |
    1U << static_cast<unsigned>(PostEffect::white_balance)};

[[nodiscard]] std::string post_vertex_shader();
// One pass that holds just these effects.
[[nodiscard]] std::string post_fragment_shader(PostEffects effects);
// A blurred `coarse`, mixed with `fine` by the share `scatter`. Bloom shrinks and grows with it.
[[nodiscard]] std::string blur_fragment_shader(bool mixes);

}  // namespace tutti
