#include <algorithm>

#include <SFML/Graphics/RenderTexture.hpp>
#include <fmt/format.h>
#include <stb_image_write.h>

#include "client/app/commands.hpp"
#include "client/export/soundtrack.hpp"
#include "client/export/video_encoder.hpp"
#include "client/render/scene_renderer.hpp"
#include "shared/core/text.hpp"
#include "shared/system/files.hpp"
#include "shared/system/progress_bar.hpp"

namespace tutti {
namespace {

constexpr std::array<std::string_view, 4> kVideoExtensions{".mp4", ".mkv", ".mov", ".webm"};

struct RenderArguments {
  std::string subject;
  std::string level;
  std::optional<double> seconds;
  std::optional<double> duration;
  int seed = 0;
  int frames_a_second = kTicksPerSecond;
  std::optional<int> player;
  bool calm = false;
  bool hitboxes = false;
  std::string size{kDefaultPictureSize};
  std::string out;
};

Error wrong_flag(std::string message) { return {std::move(message), ErrorKind::usage}; }

// Makes pictures of a subject, at instants that only rise.
class Filming {
 public:
  Filming(Graphics& graphics, sf::RenderTexture& target, const Subject& subject,
          const RenderArguments& arguments)
      : graphics_(graphics),
        target_(target),
        renderer_(subject.baked, *subject.loaded.media, graphics.shaper.fonts()),
        footage_(subject),
        options_{.calm = arguments.calm,
                 .show_hitboxes = arguments.hitboxes,
                 .show_colliders = arguments.hitboxes} {
    for (const std::string& warning : renderer_.warnings()) {
      fmt::print(stderr, "warning: {}\n", warning);
    }
    const bool is_solo = subject.replay && subject.replay->header.players.size() == 1;
    if (arguments.player || is_solo) {
      followed_ = Slot{static_cast<std::uint16_t>(arguments.player.value_or(1) - 1)};
    }
  }

  const sf::Image& picture_at(double seconds) {
    footage_.run_to(seconds);
    {
      Canvas canvas{graphics_, target_};
      footage_.draw(canvas, renderer_, followed_, options_);
    }
    target_.display();
    return picture_ = target_.getTexture().copyToImage();
  }

  [[nodiscard]] std::optional<Slot> followed() const { return followed_; }
  [[nodiscard]] bool has_strayed() const { return footage_.has_strayed(); }

 private:
  Graphics& graphics_;
  sf::RenderTexture& target_;
  SceneRenderer renderer_;
  Footage footage_;
  RenderOptions options_;
  std::optional<Slot> followed_;
  sf::Image picture_;
};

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

Status write_video(Filming& filming, const Subject& subject, const RenderArguments& arguments,
                   PictureSize size) {
  const double from = arguments.seconds.value_or(0);
  const double rate = arguments.frames_a_second;
  const double length =
      std::min(arguments.duration.value_or(subject.seconds()), subject.seconds() - from);
  const int count = std::max(static_cast<int>(std::lround(length * rate)), 1);
  VideoJob job{arguments.out, size, arguments.frames_a_second};

  Result<std::optional<SongReader>> song = open_song_of(subject);
  if (!song) fmt::print(stderr, "warning: the video has no music: {}\n", song.error().message);
  if (subject.replay || (song && *song)) job.sample_rate = Soundtrack::kSampleRate;
  Soundtrack soundtrack{subject, song ? *std::move(song) : std::nullopt, filming.followed(), from,
                        from + count / rate};
  job.next_sound = [&] { return soundtrack.next(); };
  ProgressBar bar{"rendering"};
  int done = 0;
  job.next_picture = [&]() -> ByteView {
    if (done == count) return {};
    bar.show(static_cast<double>(done) / count);
    const sf::Image& picture = filming.picture_at(from + done++ / rate);
    return {picture.getPixelsPtr(), std::size_t{4} * size.width * size.height};
  };
  return encode_video(job);
}

Status check_flags(const RenderArguments& arguments, const Subject& subject) {
  const double seconds = arguments.seconds.value_or(0);
  if (!(seconds >= 0 && seconds <= subject.seconds())) {
    return wrong_flag(fmt::format("--time {} lies outside the {}, which lasts {:g} s", seconds,
                                  subject.replay ? "replay" : "level", subject.seconds()));
  }
  if (!(arguments.duration.value_or(1) > 0)) return wrong_flag("--duration must be above 0");
  if (!subject.replay) {
    if (arguments.player) return wrong_flag("--player goes with a replay only");
    if (!arguments.level.empty()) return wrong_flag("--level goes with a replay only");
    return Ok{};
  }
  if (arguments.seed != 0 && std::cmp_not_equal(arguments.seed, subject.seed.value)) {
    return wrong_flag(
        fmt::format("--seed cannot change the replay's, which is {}", subject.seed.value));
  }
  const auto& result = subject.replay->result;
  const std::size_t players =
      result ? result->standings.size() : subject.replay->header.players.size();
  if (std::cmp_greater(arguments.player.value_or(1), players)) {
    return wrong_flag(fmt::format("--player must be from 1 to {} for this replay", players));
  }
  return Ok{};
}

Status film_to_file(const Subject& subject, const RenderArguments& arguments, PictureSize size,
                    bool is_video) {
  const auto graphics = Graphics::create();
  if (!graphics) return graphics.error();
  sf::RenderTexture target;
  if (!target.create(size.width, size.height)) {
    return Error{fmt::format("the graphics driver cannot draw {}x{}", size.width, size.height)};
  }
  Filming filming{**graphics, target, subject, arguments};
  const double seconds = arguments.seconds.value_or(0);
  // Motion blur needs the picture before.
  const auto motion_blur = static_cast<std::size_t>(PostEffect::motion_blur);
  if (!subject.loaded.level->post.at(motion_blur).empty()) {
    filming.picture_at(std::max(seconds - 1.0 / kTicksPerSecond, 0.0));
  }
  Status written = is_video ? write_video(filming, subject, arguments, size)
                            : write_png(filming.picture_at(seconds), arguments.out);
  if (filming.has_strayed()) {
    fmt::print(stderr, "warning: the replay does not play as its hashes say\n");
  }
  return written;
}

Status render_to_file(const RenderArguments& arguments) {
  const Result<PictureSize> size = parse_picture_size(arguments.size);
  if (!size) return size.error();
  std::string extension = std::filesystem::path{arguments.out}.extension().string();
  for (char& letter : extension)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  const bool is_video = std::ranges::count(kVideoExtensions, extension) != 0;
  if (!is_video && extension != ".png") {
    return wrong_flag(
        fmt::format("--out must name a .png, .mp4, .mkv, .mov or .webm file, not '{}'",
                    printable(arguments.out)));
  }
  Result<Subject> subject = open_subject(arguments.subject, arguments.level);
  if (!subject) return subject.error();
  if (Status fine = check_flags(arguments, *subject); !fine) return fine;
  if (arguments.seed != 0) subject->seed = Seed{static_cast<std::uint32_t>(arguments.seed)};
  return film_to_file(*subject, arguments, *size, is_video);
}

}  // namespace

void describe_render(Command command) {
  const auto arguments = std::make_shared<RenderArguments>();
  command.option("subject", "LEVEL|REPLAY", arguments->subject,
                 "A level's file, folder or built-in name, or a replay");
  command.option("--time", arguments->seconds,
                 "Seconds into it: the instant, or a video's start (default 0)");
  command.option("--duration", arguments->duration, "Seconds of video (default: to the end)");
  command.option("--fps", {1, kTicksPerSecond}, arguments->frames_a_second,
                 "A video's frames a second (default 60)");
  command.option("--seed", {0, kMaxSeed}, arguments->seed,
                 "Fixes the random values (default: the level's seed, else 1)");
  command.option("--level", "LEVEL", arguments->level,
                 "A replay's level, if it is not bundled, in its data folder or built in");
  command.option("--player", {1, kMaxPlayers}, arguments->player,
                 "Mark and hear this player of a replay");
  command.flag("--hitboxes", arguments->hitboxes, "Show hitboxes and colliders");
  command.flag("--calm", arguments->calm, "Less shake, glitch and flashing");
  command.option("--size", "WxH", arguments->size,
                 "The picture's size in pixels (default 1280x720)");
  command.option("--out", "FILE", arguments->out,
                 "A .png, or through ffmpeg a .mp4, .mkv, .mov or .webm");
  command.require("--out");
  command.examples({"tutti render my-level/ --time 12.5 --out frame.png",
                    "tutti render run.tuttireplay --time 30 --duration 10 --out clip.mp4",
                    "xvfb-run -a tutti render my-level/ --size 640x360 --out cover.png"});
  command.action([arguments] {
    const Status done = render_to_file(*arguments);
    return done ? ExitStatus::fine : report(done.error());
  });
}

}  // namespace tutti
