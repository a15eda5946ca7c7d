#pragma once

#include <csignal>
#include <iterator>
#include <sstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "client/input/devices.hpp"
#include "shared/system/environment.hpp"
#include "shared/system/files.hpp"
#include "shared/system/folders.hpp"
#include "tests/client/app/running_game.hpp"

namespace tutti {

// The real game with a screen, a profile and virtual gamepads of its own.
class GameAtHand {
 public:
  GameAtHand() { folder.write("profile/settings", "transition_ms = 0\n"); }

  // Closes the game, if it runs, and opens it again.
  void start(std::vector<std::string> flags) {
    quit();
    flags.insert(flags.end(), {"--size", "640x360", "--profile", profile()});
    game.emplace(
        display, flags,
        std::vector<std::string>{"LD_PRELOAD=" + (program_folder() / "libvirtual_pads.so").string(),
                                 "TUTTI_VIRTUAL_PADS=" + folder.write("pads", "").string()});
    game->await_line("screen ");
    display.focus_window("Tutti");
  }

  void quit() {
    if (!game) return;
    game->signal(SIGTERM);
    game->await_exit();
    game.reset();
  }

  void act(const std::string& xdotool_words) const {
    std::istringstream words{xdotool_words};
    display.xdotool({std::istream_iterator<std::string>{words}, {}});
  }
  // The point is on a page of 1280 by 720.
  void click(int x, int y) const { act(fmt::format("mousemove {} {} click 1", x / 2, y / 2)); }
  void sees(const std::string& screen) { game->await_screen(screen); }

  void plug_in(int pad) const { order("plug", pad, 0, 0); }
  void unplug(int pad) const { order("unplug", pad, 0, 0); }
  void press(int pad, PadButton button) const {
    for (const int state : {1, 0}) order("button", pad, static_cast<int>(button), state);
  }
  // Each axis is -1, 0 or 1, with +y up.
  void tilt(int pad, int x, int y) const {
    order("axis", pad, 0, x * INT16_MAX);
    order("axis", pad, 1, -y * INT16_MAX);
  }

  [[nodiscard]] std::filesystem::path profile() const { return folder.path() / "profile"; }
  [[nodiscard]] std::string file(const std::string& name) const {
    return std::string{text_of(*read_file(profile() / name, 1 << 20))};
  }
  // What the verifier says of the one match in the player's history.
  [[nodiscard]] nlohmann::json only_match() const {
    return nlohmann::json::parse(
        run_program("tuttictl", {"verify", "--json", profile() / "history/replays"}).out);
  }

  [[nodiscard]] nlohmann::json latest_header() const {
    const std::filesystem::path replay = list_folder(profile() / "history/replays").back().path;
    return nlohmann::json::parse(run_program("tuttictl", {"inspect", "--json", replay}).out)
        .at("header");
  }

  VirtualDisplay display;
  ScratchFolder folder;
  std::optional<RunningGame> game;

 private:
  void order(std::string_view verb, int pad, int control, int value) const {
    std::ignore = append_to_file(folder.path() / "pads",
                                 bytes_of(fmt::format("{} {} {} {}\n", verb, pad, control, value)),
                                 Durability::buffered);
  }
};

}  // namespace tutti
