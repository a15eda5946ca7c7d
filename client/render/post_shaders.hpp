#pragma once

#include <bitset>
#include <string>

#include "shared/level/post.hpp"

// The GLSL of the post effects.
namespace tutti {

using PostEffects = std::bitset<kPostEffects>;

[[nodiscard]] std::string post_vertex_shader();
// One pass that holds just these effects.
[[nodiscard]] std::string post_fragment_shader(PostEffects effects);
// A blurred `coarse`, mixed with `fine` by the share `scatter`. Bloom shrinks and grows with it.
[[nodiscard]] std::string blur_fragment_shader(bool mixes);

}  // namespace tutti
