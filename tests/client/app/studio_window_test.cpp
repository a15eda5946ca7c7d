#include <fstream>
#include <iterator>
#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/client/app/running_game.hpp"

namespace tutti {
namespace {

constexpr Screenshot::Pixel kHazardPink{0xff, 0x33, 0x66};

class StudioWindow : public testing::Test {
 protected:
  StudioWindow() {
    display.focus_window("Tutti");
    studio.await_line("screen studio");
  }

  void act(const std::string& xdotool_words) const {
    std::istringstream words{xdotool_words};
    display.xdotool({std::istream_iterator<std::string>{words}, {}});
  }

  void await_pixel(int x, int y, Screenshot::Pixel color) const {
    display.await_picture([&](const Screenshot& shot) { return shot.at(x, y) == color; });
  }

  VirtualDisplay display{1280, 720};
  ScratchFolder folder;
  std::filesystem::path level = folder.path() / "mine";
  RunningGame studio{display,
                     {"--studio", level, "--size", "1280x720", "--profile",
                      folder.write("profile/settings", "transition_ms = 0\n").parent_path()}};
};

TEST_F(StudioWindow, AnObjectIsAddedKeyedDraggedEasedAndSaved) {
  act("mousemove 70 100 click 1");  // The circle in the toolbox.
  await_pixel(540, 213, kHazardPink);
  act("mousemove 330 465 click 1 key k");  // A later beat in the waveform.
  act("mousemove 540 213 mousedown 1 mousemove 400 250 mouseup 1");
  await_pixel(385, 270, kHazardPink);

  act("key Delete key ctrl+z");
  act("key ctrl+shift+a key e mousemove 1235 350 click 1");  // OutBounce.
  act("key ctrl+s key ctrl+q");
  ASSERT_EQ(studio.await_exit().status, 0);

  const auto circle = nlohmann::json::parse(std::ifstream{level / "level.json"})["objects"].back();
  EXPECT_EQ(circle["shape"], "circle");
  ASSERT_EQ(circle["position"].size(), 2U);
  EXPECT_EQ(circle["position"][0]["value"], nlohmann::json({0, 0}));
  EXPECT_LT(circle["position"][1]["value"][0], -4);
  EXPECT_EQ(circle["position"][1]["ease"], "OutBounce");
  EXPECT_EQ(run_program("tuttictl", {"check", level}).status, 0);
}

class StudioInALayout : public StudioWindow, public testing::WithParamInterface<const char*> {};

TEST_P(StudioInALayout, ItsShortcutsWork) {
  ASSERT_EQ((Process{{"setxkbmap", GetParam()}, display.environment()}.await_exit().status), 0);
  act("mousemove 70 100 click 1");  // The circle in the toolbox.
  await_pixel(540, 213, kHazardPink);
  act("keydown 37 key 40 key 40 key 52 key 39 key 24 keyup 37");  // Ctrl with D, D, Z, S and Q.
  ASSERT_EQ(studio.await_exit().status, 0);
  const auto objects = nlohmann::json::parse(std::ifstream{level / "level.json"})["objects"];
  const auto is_added = [](const nlohmann::json& object) {
    return object.value("id", "").starts_with("circle");
  };
  EXPECT_EQ(std::ranges::count_if(objects, is_added), 2) << objects;
}

INSTANTIATE_TEST_SUITE_P(, StudioInALayout, testing::Values("ru", "gr"));

}  // namespace
}  // namespace tutti
