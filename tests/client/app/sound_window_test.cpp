#include <csignal>

#include <gmock/gmock.h>

#include "tests/client/app/running_game.hpp"

namespace tutti {
namespace {

// A real PulseAudio of its own, with the two outputs "speakers" and "phones".
class SoundServer {
 public:
  SoundServer() {
    daemon_.await("it never answered",
                  [&] { return pactl({"set-default-sink", "speakers"}).status == 0; });
  }

  [[nodiscard]] std::vector<std::string> environment() const {
    const std::string home = folder_.path();
    return {"HOME=" + home, "XDG_RUNTIME_DIR=" + home,  "XDG_CONFIG_HOME=" + home,
            "PULSE_SERVER", "DBUS_SESSION_BUS_ADDRESS", "ALSOFT_DRIVERS=pulse"};
  }

  Finished pactl(std::vector<std::string> words) const {
    words.insert(words.begin(), "pactl");
    return Process{words, environment()}.await_exit();
  }

  [[nodiscard]] bool is_heard_on(const std::string& output) const {
    const Finished run =
        Process{{"timeout", "0.5", "parec", "--latency-msec=50", "-d", output + ".monitor"},
                environment()}
            .await_exit();
    return run.out.find_first_not_of('\0') != std::string::npos;
  }

  void stop() {
    daemon_.signal(SIGTERM);
    daemon_.await_exit();
  }

 private:
  ScratchFolder folder_;
  Process daemon_{
      {"pulseaudio", "-n", "--exit-idle-time=-1", "-L", "module-native-protocol-unix", "-L",
       "module-null-sink sink_name=speakers sink_properties=device.description=Speakers", "-L",
       "module-null-sink sink_name=phones sink_properties=device.description=Phones"},
      environment()};
};

TEST(SoundOutput, TheMusicFollowsTheDefaultAndOutlivesTheSoundServerQuietly) {
  // It is not among the packages that ./run installs, since it would replace a desktop's PipeWire.
  if (!std::filesystem::exists("/usr/bin/pulseaudio"))
    GTEST_SKIP() << "PulseAudio is not installed";
  SoundServer sound;
  const VirtualDisplay display;
  const ScratchFolder profile;
  RunningGame game{
      display, {"--profile", profile.path(), "--size", "640x360"}, sound.environment()};
  game.await("the menu has no music", [&] { return sound.is_heard_on("speakers"); });
  EXPECT_FALSE(sound.is_heard_on("phones"));
  sound.pactl({"set-default-sink", "phones"});
  game.await("the music did not follow", [&] { return sound.is_heard_on("phones"); });
  EXPECT_FALSE(sound.is_heard_on("speakers"));

  sound.stop();
  display.focus_window("Tutti");
  display.xdotool({"key", "Return"});
  game.await_screen("menu");
  game.signal(SIGTERM);
  const Finished end = game.await_exit();
  EXPECT_EQ(end.status, 0);
  EXPECT_LT(std::ranges::count(end.err, '\n'), 20);
}

}  // namespace
}  // namespace tutti
