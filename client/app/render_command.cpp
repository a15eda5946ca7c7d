#include <SFML/Graphics/RenderTexture.hpp>
#include <fmt/core.h>
#include <stb_image_write.h>

#include "client/app/commands.hpp"
#include "client/app/picture_size.hpp"
#include "client/render/scene_renderer.hpp"
#include "shared/core/files.hpp"
#include "shared/core/text.hpp"
#include "shared/levels/builtin.hpp"
#include "shared/timeline/timeline.hpp"

namespace tutti {
namespace {

struct RenderArguments {
  std::string level;
  std::optional<double> seconds;
  int seed = 0;
  std::string size{kDefaultPictureSize};
  std::string out;
};

Result<LevelTime> instant_to_render(const RenderArguments& arguments, const Level& level) {
  const double seconds = arguments.seconds.value_or(0);
  const double length = to_seconds(level.length, level.fps);
  if (seconds >= 0 && seconds <= length) return from_seconds(seconds, level.fps);
  return Error{fmt::format("--time {} lies outside the level, which lasts {:g} s", seconds, length),
               ErrorKind::usage};
}

Result<sf::Image> render_instant(const LoadedLevel& loaded, Seed seed, LevelTime time,
                                 PictureSize size) {
  const auto graphics = Graphics::create();
  if (!graphics) return graphics.error();
  sf::RenderTexture target;
  if (!target.create(size.width, size.height)) {
    return Error{fmt::format("the graphics driver cannot draw {}x{}", size.width, size.height)};
  }
  const auto baked = std::make_shared<const BakedLevel>(loaded.level);
  SceneRenderer renderer{baked, *loaded.media, (*graphics)->shaper.fonts()};
  for (const std::string& warning : renderer.warnings()) {
    fmt::print(stderr, "warning: {}\n", warning);
  }
  Timeline timeline{baked, seed};
  const Scene& scene = timeline.sample(time);
  {
    Canvas canvas{**graphics, target};
    renderer.draw(canvas, scene, Viewport{scene.camera, {{}, canvas.size()}});
  }
  target.display();
  return target.getTexture().copyToImage();
}

Status write_png(const sf::Image& image, const std::filesystem::path& file) {
  const auto collect = [](void* png, void* part, int size) {
    append(*static_cast<Bytes*>(png),
           {static_cast<const std::uint8_t*>(part), static_cast<std::size_t>(size)});
  };
  Bytes png;
  const sf::Vector2i size{image.getSize()};
  if (stbi_write_png_to_func(collect, &png, size.x, size.y, 4, image.getPixelsPtr(), 0) == 0) {
    return Error{"there is not enough memory to encode the picture"};
  }
  return write_file(file, png);
}

Status render_to_file(const RenderArguments& arguments) {
  const Result<PictureSize> size = parse_picture_size(arguments.size);
  if (!size) return size.error();
  if (!arguments.out.ends_with(".png") && !arguments.out.ends_with(".PNG")) {
    return Error{fmt::format("--out must name a .png file, not '{}'", printable(arguments.out)),
                 ErrorKind::usage};
  }
  const Result<LoadedLevel> loaded = open_level(arguments.level);
  if (!loaded) return loaded.error();
  const Result<LevelTime> time = instant_to_render(arguments, *loaded->level);
  if (!time) return time.error();

  const Seed own_seed = std::max(loaded->level->seed, Seed{1});
  const Seed seed =
      arguments.seed != 0 ? Seed{static_cast<std::uint32_t>(arguments.seed)} : own_seed;
  const Result<sf::Image> image = render_instant(*loaded, seed, *time, *size);
  if (!image) return image.error();
  return write_png(*image, arguments.out);
}

}  // namespace

void describe_render(Command command) {
  const auto arguments = std::make_shared<RenderArguments>();
  command.option("level", "LEVEL", arguments->level, "A file, a folder or a built-in level's name");
  command.option("--time", arguments->seconds, "Seconds into the level (default 0)");
  command.option("--seed", {0, kMaxSeed}, arguments->seed, "Default: the level's own, else 1");
  command.option("--size", "WxH", arguments->size, "In pixels (default 1280x720)");
  command.option("--out", "FILE", arguments->out, "The PNG to write");
  command.require("--out");
  command.examples({"tutti render my-level/ --time 12.5 --out frame.png",
                    "xvfb-run -a tutti render my-level/ --size 640x360 --out cover.png"});
  command.action([arguments] {
    const Status done = render_to_file(*arguments);
    return done ? ExitStatus::fine : report(done.error());
  });
}

}  // namespace tutti
