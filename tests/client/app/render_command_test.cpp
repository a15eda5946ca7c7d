#include <SFML/Graphics/Image.hpp>
#include <gmock/gmock.h>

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
                                    {"--time", "-1"}}) {
    const Finished run = render({flag, value});
    EXPECT_EQ(run.status, 2) << value;
    EXPECT_THAT(run.err, HasSubstr(flag));
  }
}

}  // namespace
}  // namespace tutti
