#include <algorithm>

#include <SFML/Graphics/Image.hpp>
#include <gmock/gmock.h>

#include "shared/system/files.hpp"
#include "tests/support/virtual_display.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

class RenderCommand : public testing::Test {
 protected:
  Finished render(const std::vector<std::string>& flags,
                  const std::vector<std::string>& environment = {"DISPLAY"}) const {
    std::vector<std::string> command{program_path("tutti"), "render", level, "--out", picture};
    command.insert(command.end(), flags.begin(), flags.end());
    return Process{command, environment}.await_exit();
  }

  [[nodiscard]] sf::Color pixel(unsigned x, unsigned y) const {
    sf::Image image;
    return image.loadFromFile(picture) ? image.getPixel(x, y) : sf::Color::Transparent;
  }

  // A second of walking to the right, then standing.
  [[nodiscard]] std::string record_replay(const std::vector<std::string>& flags = {}) const {
    std::string replay = folder.path() / "walk.tuttireplay";
    std::vector<std::string> arguments{
        "simulate",
        level,
        "--save-replay",
        replay,
        "--inputs",
        folder.write("inputs.json",
                     R"([{"tick": 0, "move": [1, 0]}, {"tick": 60, "move": [0, 0]}])")};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    EXPECT_EQ(run_program("tuttictl", arguments).status, 0);
    return replay;
  }

  void run_ffmpeg(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"ffmpeg", "-y", "-nostdin", "-loglevel", "error"});
    const Finished run = Process{arguments}.await_exit();
    EXPECT_EQ(run.status, 0) << run.err;
  }

  // The song is silent until it is 1.5 s old, which is one second into the level.
  void add_song() {
    level = folder
                .write("sung/level.json", R"({"tutti": 1, "length": 120, "background": "#ff0000",
        "music": {"file": "song.wav", "offset": 0.5}})")
                .parent_path();
    run_ffmpeg({"-f", "lavfi", "-i", "sine=440:d=2,adelay=1500", level + "/song.wav"});
  }

  [[nodiscard]] double seconds_until_sound() const {
    const std::string raw = folder.path() / "sound.raw";
    run_ffmpeg({"-i", picture, "-f", "u8", "-ac", "1", "-ar", "8000", raw});
    const Bytes samples = *read_file(raw, 1 << 20);
    const auto loud = std::ranges::find_if(samples, [](int sample) { return sample > 133; });
    return static_cast<double>(loud - samples.begin()) / 8000;
  }

  ScratchFolder folder;
  std::string picture = folder.path() / "frame.png";
  std::string level = folder.write("slide.json", R"({"tutti": 1, "length": 120, "objects": [
      {"color": "#ff0000",
       "position": [{"frame": 0, "value": [0, 0]}, {"frame": 120, "value": [8, 4]}]}]})");
};

TEST_F(RenderCommand, WritesTheInstantAtTheSizeAskedFor) {
  const VirtualDisplay display;
  const Finished run = render({"--time", "1", "--size", "160x90"}, display.environment());
  ASSERT_EQ(run.status, 0) << run.err;
  sf::Image image;
  ASSERT_TRUE(image.loadFromFile(picture));
  ASSERT_EQ(image.getSize(), sf::Vector2u(160, 90));
  EXPECT_EQ(image.getPixel(116, 27), sf::Color::Red);
  EXPECT_EQ(image.getPixel(80, 45), sf::Color::Black);
}

TEST_F(RenderCommand, DrawsWithoutEffectsWhereTheDriverHasNoShaders) {
  const VirtualDisplay display;
  level = folder.write("dark.json", R"({"tutti": 1, "length": 60, "objects": [{"color": "#ff0000"}],
      "post": {"color_curves": {"red": [[0, 1], [1, 0]], "green": [[0, 0], [0.1, 0], [1, 1]]}}})");
  std::vector<std::string> environment = display.environment();
  ASSERT_EQ(render({"--size", "160x90"}, environment).status, 0);
  EXPECT_EQ(pixel(80, 45), sf::Color::Black);
  environment.emplace_back("MESA_EXTENSION_OVERRIDE=-GL_ARB_fragment_shader");
  ASSERT_EQ(render({"--size", "160x90"}, environment).status, 0);
  EXPECT_EQ(pixel(80, 45), sf::Color::Red);
}

TEST_F(RenderCommand, ShowsAReplaysAvatarWhereItStoodOnceItHasTheLevel) {
  const VirtualDisplay display;
  const std::string given = std::exchange(level, record_replay());
  const Finished lost = render({}, display.environment());
  EXPECT_EQ(lost.status, 1);
  EXPECT_THAT(lost.err, HasSubstr("--level"));

  ASSERT_EQ(render({"--level", given, "--size", "640x360"}, display.environment()).status, 0);
  EXPECT_EQ(pixel(320, 180), sf::Color::White) << "the avatar's hitbox, over the red square";
  ASSERT_EQ(render({"--level", given, "--size", "640x360", "--time", "1.5"}, display.environment())
                .status,
            0);
  EXPECT_EQ(pixel(320, 180), sf::Color::Black);
  EXPECT_EQ(pixel(628, 180), sf::Color::White) << "it has walked to the edge";
  EXPECT_EQ(pixel(536, 72), sf::Color::Red);
}

TEST_F(RenderCommand, ShowsABundleWhoseLevelIsNowhereElse) {
  const VirtualDisplay display;
  const std::string bundle = folder.path() / "bundle.tuttireplay";
  const std::vector<std::string> pack{"pack", record_replay(), "--level", level, "--out", bundle};
  ASSERT_EQ(run_program("tuttictl", pack).status, 0);
  std::filesystem::remove(std::exchange(level, bundle));
  ASSERT_EQ(render({"--size", "640x360", "--time", "1.5"}, display.environment()).status, 0);
  EXPECT_EQ(pixel(536, 72), sf::Color::Red);
}

TEST_F(RenderCommand, MakesAVideoWithTheMusicAtItsOffset) {
  const VirtualDisplay display;
  add_song();
  picture = folder.path() / "clip: one.mp4";
  const Finished run =
      render({"--size", "65x37", "--time", "0.25", "--fps", "10"}, display.environment());
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_NEAR(seconds_until_sound(), 0.75, 0.02);

  const std::string raw = folder.path() / "frames.raw";
  run_ffmpeg({"-i", picture, "-f", "rawvideo", "-s", "2x2", "-pix_fmt", "rgb24", raw});
  const Bytes frames = *read_file(raw, 1 << 20);
  ASSERT_EQ(frames.size(), 18 * 12);
  EXPECT_GT(frames[0], 230);
  EXPECT_LT(frames[1], 15);
}

TEST_F(RenderCommand, AnImportedBloomLeavesTheHazardStandingOut) {
  const VirtualDisplay display;
  level = source_path("tests/inputs/levels/bloom.lsb");
  ASSERT_EQ(render({"--size", "320x180", "--time", "1"}, display.environment()).status, 0);
  // Without bloom the two differ by 44 in red and in green.
  EXPECT_GT(pixel(160, 90).r - pixel(20, 90).r, 35);
  EXPECT_GT(pixel(20, 90).g - pixel(160, 90).g, 35);
}

TEST_F(RenderCommand, PlaysAnMp3PastTheEndThatItsFirstFrameSuggests) {
  const VirtualDisplay display;
  level = source_path("tests/inputs/levels/vbr-mp3");
  picture = folder.path() / "late.mp4";
  const Finished run =
      render({"--size", "64x36", "--time", "19", "--fps", "5"}, display.environment());
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_LT(seconds_until_sound(), 0.1);
}

TEST_F(RenderCommand, PlaysTheMusicAtTheReplaysSpeed) {
  const VirtualDisplay display;
  add_song();
  const std::string given = std::exchange(level, record_replay({"--speed", "2"}));
  picture = folder.path() / "fast.mov";
  const Finished run = render({"--level", given, "--size", "64x36"}, display.environment());
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_NEAR(seconds_until_sound(), 0.5, 0.02);
}

TEST_F(RenderCommand, AVideoReplacesAPrivateOneBehindALinkAndStaysPrivate) {
  using std::filesystem::perms;
  const VirtualDisplay display;
  const std::filesystem::path real = folder.write("videos/real.mp4", "old");
  permissions(real, perms::owner_read | perms::owner_write);
  picture = folder.path() / "link.mp4";
  create_symlink(real, picture);
  const Finished run = render({"--size", "64x36", "--duration", "0.1"}, display.environment());
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_GT(file_size(real), 100U);
  EXPECT_EQ(status(real).permissions(), perms::owner_read | perms::owner_write);
}

TEST_F(RenderCommand, SaysSoAndKeepsTheOldVideoWhenFfmpegIsMissingOrFails) {
  const VirtualDisplay display;
  picture = folder.write("out/old.mp4", "old");
  const std::vector<std::string> environment{"DISPLAY=" + display.name(),
                                             "PATH=" + folder.path().string()};
  const Finished missing = render({}, environment);
  EXPECT_EQ(missing.status, 1);
  EXPECT_THAT(missing.err, HasSubstr("ffmpeg, which is not installed"));

  permissions(folder.write("ffmpeg", "#!/bin/sh\necho no such codec >&2\nexit 1\n"),
              std::filesystem::perms::owner_all);
  const Finished failed = render({}, environment);
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.err, HasSubstr("ffmpeg failed: no such codec"));
  EXPECT_EQ(std::filesystem::file_size(picture), 3);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path() / "out"}, {}), 1);
}

TEST_F(RenderCommand, SaysSoWhenThereIsNoDisplay) {
  const Finished run = render({});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("no display"));
  EXPECT_FALSE(std::filesystem::exists(picture));
}

TEST_F(RenderCommand, NamesTheFlagThatIsWrong) {
  for (const auto& [flag, value] : {std::pair{"--size", "640"},
                                    {"--size", "0x0"},
                                    {"--size", "99999x16"},
                                    {"--time", "2.5"},
                                    {"--time", "-1"},
                                    {"--duration", "0"},
                                    {"--player", "1"},
                                    {"--level", "overture"}}) {
    const Finished run = render({flag, value});
    EXPECT_EQ(run.status, 2) << value;
    EXPECT_THAT(run.err, HasSubstr(flag));
  }
}

}  // namespace
}  // namespace tutti
