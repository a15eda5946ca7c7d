#pragma once

#include <SFML/Graphics/RenderTexture.hpp>
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "client/render/avatar_renderer.hpp"
#include "client/render/scene_renderer.hpp"
#include "shared/level_io/load.hpp"
#include "shared/timeline/timeline.hpp"
#include "tests/support/virtual_display.hpp"

namespace tutti {

MATCHER_P3(is_rgb, red, green, blue, "") {
  *result_listener << fmt::format("which is {} {} {}", arg.r, arg.g, arg.b);
  constexpr int kTolerance = 8;
  return std::abs(arg.r - red) <= kTolerance && std::abs(arg.g - green) <= kTolerance &&
         std::abs(arg.b - blue) <= kTolerance;
}

// By default a unit is 18 pixels, and (0,0) is the pixel (160,90).
class Picture : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    // Made before SFML's own statics, so that it outlives them.
    static const VirtualDisplay display;
    ::setenv("DISPLAY", display.name().c_str(), 1);
  }

  void draw(std::string_view fields, unsigned width = 320, unsigned height = 180) {
    const auto file =
        folder.write("level.json", fmt::format(R"({{"tutti": 1, "length": 60, {}}})", fields));
    const Result<LoadedLevel> loaded = load_level(file.parent_path());
    ASSERT_TRUE(loaded) << loaded.error().message;
    const auto baked = std::make_shared<const BakedLevel>(loaded->level);
    SceneRenderer renderer{baked, *loaded->media, graphics->shaper.fonts()};
    warnings = renderer.warnings();
    Timeline timeline{baked, Seed{1}};

    sf::RenderTexture target;
    ASSERT_TRUE(target.create(width, height));
    AvatarRenderer avatar_renderer;
    for (const double frame_number : shown_frames) {
      const Scene& scene = timeline.sample(frames(frame_number));
      Canvas canvas{*graphics, target};
      const Viewport viewport{scene.camera, {{}, canvas.size()}, options};
      const AvatarFrame frame{avatars, Slot{}, 3, scene.player, viewport, options};
      avatar_renderer.advance(avatars, 0);
      renderer.draw(
          canvas, scene, viewport, [&] { avatar_renderer.draw_bodies(canvas, frame); }, options);
      avatar_renderer.draw_markers(canvas, frame, renderer.lens());
    }
    target.display();
    image = target.getTexture().copyToImage();
  }

  [[nodiscard]] int pixels_unlike(const sf::Image& other, int tolerance = 8) const {
    int count = 0;
    for (unsigned i = 0; i < image.getSize().x * image.getSize().y; ++i) {
      const auto differs = [&](unsigned channel) {
        return std::abs(image.getPixelsPtr()[4 * i + channel] -
                        other.getPixelsPtr()[4 * i + channel]) > tolerance;
      };
      if (differs(0) || differs(1) || differs(2)) ++count;
    }
    return count;
  }

  [[nodiscard]] sf::Color at(int x, int y) const { return image.getPixel(x, y); }

  // The mean of the red channel, from 0 to 1.
  [[nodiscard]] double ink_in(const sf::IntRect& area) const {
    double sum = 0;
    for (int y = area.top; y < area.top + area.height; ++y) {
      for (int x = area.left; x < area.left + area.width; ++x) sum += at(x, y).r;
    }
    return sum / 255 / area.width / area.height;
  }

  ScratchFolder folder;
  std::unique_ptr<Graphics> graphics = *Graphics::create();
  RenderOptions options;
  std::vector<double> shown_frames{0};  // Each is drawn, and the last one is kept.
  std::vector<ShownAvatar> avatars;
  std::vector<std::string> warnings;
  sf::Image image;
};

}  // namespace tutti
