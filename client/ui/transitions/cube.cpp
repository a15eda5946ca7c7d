#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/OpenGL.hpp>

#include "client/ui/transition.hpp"
#include "shared/math/trig.hpp"

namespace tutti {
namespace {

// The cube runs from -1 to 1. From this far before a face, that face fills the window.
constexpr float kFocalLength = 2.5F;
constexpr float kPullBack = 1.5F;

// `angle` is how far to the right the face is turned from the camera.
void draw_cube_face(const sf::Texture& picture, float angle, float distance) {
  const float sine = std::sin(angle);
  const float cosine = std::cos(angle);
  if (distance * cosine <= 1) return;  // It looks away.
  const float light = mix(0.35F, 1.0F, cosine);
  sf::Texture::bind(&picture);
  glColor3f(light, light, light);
  glBegin(GL_TRIANGLE_FAN);
  for (const Vec2 corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
    const float x = corner.x * cosine + sine;
    const float depth = distance - (cosine - corner.x * sine);
    glTexCoord2f((1 + corner.x) / 2, (1 - corner.y) / 2);
    glVertex4f(x, corner.y, 0, depth / kFocalLength);  // Dividing by w gives true perspective.
  }
  glEnd();
}

}  // namespace

void draw_cube(const TransitionFrame& frame) {
  frame.target.clear();
  frame.target.resetGLStates();
  const sf::Vector2i size{frame.target.getSize()};
  glViewport(0, 0, size.x, size.y);
  for (const GLenum matrix : {GL_PROJECTION, GL_MODELVIEW}) {
    glMatrixMode(matrix);
    glLoadIdentity();
  }
  const float distance = 1 + kFocalLength + kPullBack * std::sin(kPi * frame.time);
  draw_cube_face(frame.before, -frame.time * kPi / 2, distance);
  draw_cube_face(frame.after, (1 - frame.time) * kPi / 2, distance);
  frame.target.resetGLStates();
}

}  // namespace tutti
