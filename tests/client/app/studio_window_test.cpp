#include <fstream>
#include <iterator>
#include <sstream>

#include <fmt/format.h>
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

  nlohmann::json save_and_quit() {
    act("key ctrl+s key ctrl+q");
    EXPECT_EQ(studio.await_exit().status, 0);
    return nlohmann::json::parse(std::ifstream{level / "level.json"});
  }

  static std::vector<std::string> ids_in(const nlohmann::json& saved) {
    std::vector<std::string> ids;
    for (const nlohmann::json& object : saved["objects"]) ids.push_back(object["id"]);
    return ids;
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

// Each click, each typed number and each Enter counts as an action.
TEST_F(StudioWindow, ARingTakesNineActionsAndTwentyFourLasersOnTheBeatTakeSix) {
  const auto click = [](int x, int y) { return fmt::format("mousemove {} {} click 1", x, y); };
  const std::string in_time = click(1030, 110);
  const std::string count = click(1010, 139);
  const std::array<std::string, 9> ring{click(70, 227), click(1140, 110), count,
                                        "key 1 6",      "key Return",     in_time,
                                        count,          "key 8",          "key Return"};
  const std::array<std::string, 6> lasers{click(78, 55), click(70, 82), in_time,
                                          count,         "key 2 4",     "key Return"};
  for (const std::string& action : ring) act(action + " sleep 0.4");
  for (const std::string& action : lasers) act(action + " sleep 0.4");

  const nlohmann::json saved = save_and_quit();
  EXPECT_EQ(saved["tutti"], 2);
  EXPECT_EQ(saved["name"], "mine");
  EXPECT_EQ(saved["objects"][5]["repeat"],
            nlohmann::json::parse(
                R"([{"count": 8, "every": 30}, {"count": 16, "rotation": 0.3926991}])"));
  EXPECT_EQ(saved["objects"][6]["repeat"],
            nlohmann::json::parse(R"([{"count": 24, "every": 30}])"));
  EXPECT_THAT(run_program("tuttictl", {"check", level}).out, testing::HasSubstr(" 0 warnings"));
}

TEST_F(StudioWindow, EscapeClosesAPopUpAndAClickBesideOneIsNotSwallowed) {
  act("mousemove 360 605 click 3 sleep 0.4 key Escape sleep 0.4 key Delete");  // The title's menu.
  act("mousemove 760 605 click 3 sleep 0.4");                                  // The spinner's.
  act("mousemove 400 605 click 1 sleep 0.4 key Delete");  // The wall, which moved up a lane.

  EXPECT_THAT(ids_in(save_and_quit()), testing::ElementsAre("bullet", "laser", "spinner"));
}

TEST_F(StudioWindow, ARangeAndBoxesSelectInTheTimelineAndThePicture) {
  act("mousemove 520 605 click 1 sleep 0.4 keydown shift mousemove 610 605 click 1 sleep 0.2 keyup "
      "shift");
  act("sleep 0.4 key Delete");  // The bullet and the laser.
  act("mousemove 860 680 mousedown 1 sleep 0.2 mousemove 760 605 sleep 0.2 mouseup 1 key Delete");
  act("mousemove 200 50 mousedown 1 sleep 0.2 mousemove 860 300 sleep 0.2 mouseup 1 key Delete");

  EXPECT_THAT(ids_in(save_and_quit()), testing::ElementsAre("wall"));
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
