#pragma once

#include <csignal>

#include <gmock/gmock.h>

#include "shared/system/files.hpp"
#include "tests/client/app/running_game.hpp"

namespace tutti {

// A player at a machine of the lab, with a screen and a profile of their own.
class LabPlayer {
 public:
  LabPlayer(const LabHost& machine, std::string name,
            std::vector<std::string> program = {program_path("tutti")})
      : machine_(machine), name_(std::move(name)), program_(std::move(program)) {
    profile.write("settings", "transition_ms = 0\n");
  }

  // Closes the game, if it runs, and opens it again.
  void start(std::vector<std::string> flags = {}) {
    quit();
    flags.insert(flags.end(), {"--size", "640x360", "--profile", profile.path(), "--name", name_});
    game.emplace(display, machine_, program_, flags);
    game->await_line("screen ");
    display.focus_window("Tutti");
    display.xdotool({"getwindowfocus", "windowmove", "0", "0"});  // Wine leaves room for a frame.
  }

  void quit() {
    if (!game) return;
    game->signal(SIGTERM);
    game->await_exit();
    game.reset();
  }

  void press(std::vector<std::string> keys) const {
    keys.insert(keys.begin(), "key");
    display.xdotool(keys);
  }

  // The point is on a page of 1280 by 720.
  void click(int x, int y) const {
    display.xdotool({"mousemove", std::to_string(x / 2), std::to_string(y / 2), "click", "1"});
  }

  void visit(const LabHost& server) {
    start({"--connect", server.address, "--room", name_});
    game->await("it learnt of no community",
                [&] { return std::filesystem::exists(profile.path() / "communities"); });
  }

  void open_join_screen() {
    start();
    press({"Down", "Return"});
  }

  void host(bool is_for_anywhere) {
    game->await_screen("host");
    if (is_for_anywhere) click(840, 178);
    click(640, 622);
  }

  [[nodiscard]] std::string file(const std::string& name) const {
    return std::string{text_of(*read_file(profile.path() / name, 1 << 20))};
  }

  VirtualDisplay display;
  ScratchFolder profile;
  std::optional<RunningGame> game;

 private:
  const LabHost& machine_;
  std::string name_;
  std::vector<std::string> program_;
};

// Gives what both printed, up to the counts that may differ.
inline std::string play_together(LabPlayer& one, LabPlayer& other) {
  for (LabPlayer* player : {&one, &other}) {
    player->game->await_screen("lobby members=2");
    player->click(160, 626);
  }
  const std::string result = one.game->await_line("result ");
  const std::string agreed = result.substr(0, result.find(" corrections"));
  EXPECT_THAT(other.game->await_line("result "), testing::StartsWith(agreed));
  EXPECT_THAT(agreed, testing::EndsWith("desyncs=0"));
  return agreed;
}

}  // namespace tutti
