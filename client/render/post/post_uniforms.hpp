#pragma once

#include "client/render/post/lens.hpp"
#include "shared/timeline/scene.hpp"

namespace sf {
class Shader;
class Texture;
}  // namespace sf

// Turns the parameters of post effects into what their shader reads.
namespace tutti {

// What effects need to know besides their parameters.
struct PostFrame {
  Rect frame;
  double seconds = 0;
  float agitation = 1;
  // Gives how far the camera has moved a place of the frame in one exposure.
  std::optional<Affine> motion;
  Color background = kBlack;
};

// False if the effect would leave the picture as it is.
[[nodiscard]] bool shows(const ScenePostEffect& effect, const PostFrame& frame);
// `curves` is a texture for colour curves to keep their table in.
void set_uniforms(sf::Shader& shader, const ScenePostEffect& effect, const PostFrame& frame,
                  sf::Texture& curves);

[[nodiscard]] Lens lens_of(const ScenePostEffect& lens_distortion, const Rect& frame);
[[nodiscard]] float scatter_of(const ScenePostEffect& bloom);

}  // namespace tutti
