// The processor time of drawing a frame, beside that of one SFML shape for each object.
#include <ctime>
#include <random>

#include <SFML/Graphics.hpp>
#include <fmt/format.h>

#include "client/render/scene_renderer.hpp"
#include "shared/builtin/builtin.hpp"
#include "shared/level_io/load.hpp"
#include "shared/timeline/timeline.hpp"
#include "tests/bench/bench_display.hpp"
#include "tests/bench/median.hpp"

namespace tutti {
namespace {

constexpr int kShapes = 100'000;
constexpr int kRounds = 5;
constexpr Rect kWindow{{}, {1280, 720}};

LoadedLevel level_with(std::string_view fields) {
  const ScratchFolder folder;
  return *load_level(
      folder.write("level.json", fmt::format(R"({{"tutti": 1, "length": 60, {}}})", fields)));
}

// Squares, circles and triangles on 32 layers, all in view.
LoadedLevel scattered_shapes() {
  std::mt19937 random{1};
  const auto between = [&](float low, float high) {
    return mix(low, high, static_cast<float>(random() >> 8) / (1 << 24));
  };
  constexpr std::array kForms{"square", "circle", "triangle"};
  std::string objects;
  for (int i = 0; i < kShapes; ++i) {
    std::array<float, 5> pose{between(-8.8F, 8.8F), between(-5, 5), between(0, 6.28F),
                              between(0.1F, 0.2F), between(0.1F, 0.2F)};
    objects += fmt::format(R"({{"position": [{}, {}], "rotation": {}, "size": [{}, {}], )", pose[0],
                           pose[1], pose[2], pose[3], pose[4]);
    objects += fmt::format(R"("shape": "{}", )", kForms.at(random() % kForms.size()));
    objects += fmt::format(R"("layer": {}, )", static_cast<int>(random() % 32) - 16);
    objects += fmt::format(R"("color": "#{:06x}"}},)", random() >> 8);
  }
  return level_with(fmt::format(R"("objects": [{}])", objects));
}

// Keeps a shape for each object, so a frame only sorts, places, colours and draws them.
class SfmlShapes {
 public:
  explicit SfmlShapes(const BakedLevel& baked) : baked_(baked), shapes_(baked.instances().size()) {
    for (InstanceIndex index = 0; index < shapes_.size(); ++index) {
      if (baked.shape(index) == nullptr) continue;
      const Figure figure{*baked.shape(index)};
      std::vector<Vec2> points;
      points.reserve(figure.outline.size());
      for (const auto& edge : figure.outline) points.push_back(figure.mesh.vertices[edge[0]]);
      std::ranges::sort(points, {}, [](Vec2 point) { return std::atan2(point.y, point.x); });
      shapes_[index].setPointCount(points.size());
      for (std::size_t i = 0; i < points.size(); ++i) {
        shapes_[index].setPoint(i, {points[i].x, points[i].y});
      }
    }
  }

  void draw(sf::RenderTarget& target, const Scene& scene) {
    order_.clear();
    for (const SceneObject& object : scene.objects) {
      if (object.drawn)
        order_.emplace_back(baked_.instances()[object.instance].layer, object.instance, &object);
    }
    std::ranges::sort(order_);
    target.clear();
    const Viewport viewport{scene.camera, kWindow};
    const auto byte = [](float channel) { return static_cast<std::uint8_t>(channel * 255); };
    for (const auto& [layer, instance, object] : order_) {
      const auto [x, y, origin] = viewport.world_to_pixels() * object->box;
      const auto [r, g, b, a] = scene.look_of(*object).colors[0];
      shapes_[instance].setFillColor({byte(r), byte(g), byte(b), byte(a)});
      target.draw(shapes_[instance],
                  sf::Transform{x.x, y.x, origin.x, x.y, y.y, origin.y, 0, 0, 1});
    }
  }

 private:
  const BakedLevel& baked_;
  std::vector<sf::ConvexShape> shapes_;
  std::vector<std::tuple<std::int32_t, InstanceIndex, const SceneObject*>> order_;
};

// Gives the median of a few rounds, counting every thread.
double milliseconds_of(sf::RenderTexture& target, Batch& batch, const auto& draw) {
  std::vector<double> times;
  for (int round = 0; round < kRounds; ++round) {
    const std::clock_t start = std::clock();
    draw();
    target.display();
    // Reading a pixel waits until the driver is done.
    std::ignore = batch.mean_brightness({{}, {1, 1}});
    times.push_back(static_cast<double>(std::clock() - start));
  }
  return 1000.0 * median_of(times) / CLOCKS_PER_SEC;
}

void compare(Graphics& graphics, sf::RenderTexture& target, std::string_view name,
             const LoadedLevel& loaded, int instants) {
  const auto baked = std::make_shared<const BakedLevel>(loaded.level);
  Timeline timeline{baked, Seed{1}};
  SceneRenderer renderer{baked, *loaded.media, graphics.shaper.fonts()};
  SfmlShapes shapes{*baked};
  RenderOptions no_effects;
  no_effects.effects_off.set();

  double ours = 0;
  double baseline = 0;
  std::size_t objects = 0;
  int draw_calls = 0;
  for (int instant = 0; instant < instants; ++instant) {
    const Scene& scene = timeline.sample({loaded.level->length.units / instants * instant});
    objects += scene.objects.size();
    ours += milliseconds_of(target, *graphics.batch, [&] {
      Canvas canvas{graphics, target};
      renderer.draw(canvas, scene, {scene.camera, kWindow}, {}, no_effects);
    });
    draw_calls = std::max(draw_calls, graphics.batch->draw_calls());
    baseline += milliseconds_of(target, *graphics.batch, [&] { shapes.draw(target, scene); });
  }
  fmt::print(
      "{:<10} {:>7} live  SFML shapes {:8.3f} ms  ours {:7.3f} ms  {:5.1f} times faster, "
      "in at most {} draw calls\n",
      name, objects / instants, baseline / instants, ours / instants, baseline / ours, draw_calls);
}

void time_effects(Graphics& graphics, sf::RenderTexture& target) {
  for (
      const char* effects :
      {"", R"("vignette": {})", R"("bloom": {})",
       R"("bloom": {}, "vignette": {}, "chromatic_aberration": {}, "lens_distortion": {}, "film_grain": {})"}) {
    const LoadedLevel loaded = level_with(fmt::format(R"("post": {{{}}})", effects));
    const auto baked = std::make_shared<const BakedLevel>(loaded.level);
    Timeline timeline{baked, Seed{1}};
    SceneRenderer renderer{baked, *loaded.media, graphics.shaper.fonts()};
    const Scene& scene = timeline.sample({});
    const double spent = milliseconds_of(target, *graphics.batch, [&] {
      Canvas canvas{graphics, target};
      renderer.draw(canvas, scene, {scene.camera, kWindow});
    });
    fmt::print("{:7.3f} ms for an empty level with the effects {{{}}}\n", spent, effects);
  }
}

}  // namespace
}  // namespace tutti

int main() try {
  using namespace tutti;
  open_bench_display();
  const auto graphics = Graphics::create();
  if (!graphics) {
    fmt::print(stderr, "{}\n", graphics.error().message);
    return 1;
  }
  sf::RenderTexture target;
  target.create(static_cast<unsigned>(kWindow.size.x), static_cast<unsigned>(kWindow.size.y));
  time_effects(**graphics, target);
  compare(**graphics, target, "scattered", scattered_shapes(), 1);
  for (const std::string& name : builtin_level_names()) {
    compare(**graphics, target, name, builtin_level(name).value(), 10);
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
