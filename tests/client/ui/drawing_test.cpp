// Transitions and widgets, which both need a display.
#include <cstring>

#include <SFML/Graphics/RectangleShape.hpp>
#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/Window/Context.hpp>
#include <gmock/gmock.h>

#include "client/screens/screen_flow.hpp"
#include "tests/support/virtual_display.hpp"

namespace tutti {
namespace {

using namespace std::chrono_literals;
using testing::DoubleNear;
using testing::ElementsAre;

class OnADisplay : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    // Made before SFML's own statics, so that it outlives them.
    static const VirtualDisplay display;
    ::setenv("DISPLAY", display.name().c_str(), 1);
  }

  OnADisplay() { window.create(320, 180); }

  sf::Image picture() {
    window.display();
    return window.getTexture().copyToImage();
  }

  std::array<double, 3> pixel(unsigned x, unsigned y) {
    const sf::Color color = picture().getPixel(x, y);
    return {1.0 * color.r, 1.0 * color.g, 1.0 * color.b};
  }

  sf::Context context;  // Outlives every picture, as a real window's does.
  sf::RenderTexture window;
};

auto is_near(double red, double green, double blue) {
  return ElementsAre(DoubleNear(red, 3), DoubleNear(green, 3), DoubleNear(blue, 3));
}

class Transitions : public OnADisplay {
 protected:
  // The mark in its top left corner shows a picture that is flipped or shifted.
  static void paint(sf::RenderTarget& target, sf::Color color) {
    target.clear(color);
    target.draw(sf::RectangleShape{{21, 13}});
  }

  void show(sf::Color color, Duration time) {
    paint(**compositor.target_for(window), color);
    compositor.present(window, Instant{} + time);
  }

  void draw(std::string_view effect, float time) {
    std::array<sf::RenderTexture, 2> pictures;
    for (sf::RenderTexture& one : pictures) {
      one.create(320, 180);
      one.setSmooth(true);
      paint(one, &one == pictures.data() ? sf::Color::Red : sf::Color::Blue);
      one.display();
    }
    window.clear(sf::Color::Green);
    find_transition(effect)->draw(
        {window, pictures[0].getTexture(), pictures[1].getTexture(), time});
  }

  bool shows_exactly(sf::Color color) {
    const sf::Image shown = picture();
    paint(window, color);
    return std::memcmp(shown.getPixelsPtr(), picture().getPixelsPtr(),
                       std::size_t{320} * 180 * 4) == 0;
  }

  int lit_height(unsigned x) {
    const sf::Image shown = picture();
    int height = 0;
    for (unsigned y = 0; y < 180; ++y) height += shown.getPixel(x, y) != sf::Color::Black ? 1 : 0;
    return height;
  }

  Compositor compositor;
  Transition blend{*find_transition("crossfade"), {}, 1s};
};

TEST_F(Transitions, EachShowsExactlyTheOldPictureAtZeroAndTheNewAtOne) {
  for (const TransitionEffect& effect : transition_effects()) {
    draw(effect.name, 0);
    EXPECT_TRUE(shows_exactly(sf::Color::Red)) << effect.name;
    draw(effect.name, 1);
    EXPECT_TRUE(shows_exactly(sf::Color::Blue)) << effect.name;
  }
}

TEST_F(Transitions, HalfwayTheFadesAreABlendBlackAndWhite) {
  draw("crossfade", 0.5F);
  EXPECT_THAT(pixel(160, 90), is_near(127, 0, 128));
  draw("black", 0.5F);
  EXPECT_THAT(pixel(160, 90), is_near(0, 0, 0));
  draw("white", 0.5F);
  EXPECT_THAT(pixel(160, 90), is_near(255, 255, 255));
}

TEST_F(Transitions, HalfwayTheCubeIsPulledBackWithItsNearEdgeTallest) {
  draw("cube", 0.5F);
  EXPECT_THAT(pixel(150, 90), is_near(206, 0, 0));
  EXPECT_THAT(pixel(170, 90), is_near(0, 0, 206));
  EXPECT_EQ(lit_height(20), 0);
  EXPECT_NEAR(lit_height(160), 180 * 2.5 / (5 - std::sqrt(2.0)), 2);
  EXPECT_NEAR(lit_height(48), 180 * 2.5 / 5, 2);
  // In perspective the mark's far columns shrink: it ends at 52, and stretched flat at 54.
  EXPECT_GT(pixel(51, 47)[1], 100);
  EXPECT_LT(pixel(53, 47)[1], 100);
}

TEST_F(Transitions, TheOldScreenStandsStillWhileTheNewOneRunsUnderTheEasing) {
  show(sf::Color::Red, 0s);
  blend.ease = {EaseKind::in_quad};
  compositor.begin(blend);
  show(sf::Color::Green, 5s);
  EXPECT_THAT(pixel(160, 90), is_near(255, 0, 0));
  show(sf::Color::Blue, 5500ms);
  EXPECT_THAT(pixel(160, 90), is_near(191, 0, 64));
  show(sf::Color::Green, 6s);
  EXPECT_FALSE(compositor.is_busy());
  EXPECT_TRUE(shows_exactly(sf::Color::Green));
}

TEST_F(Transitions, OneThatInterruptsAnotherStartsFromWhatWasShownAndSurvivesAResize) {
  compositor.begin(blend);
  show(sf::Color::Red, 0s);
  EXPECT_THAT(pixel(160, 90), is_near(0, 0, 0));
  show(sf::Color::Red, 500ms);
  compositor.begin(blend);
  window.create(500, 400);
  show(sf::Color::Blue, 500ms);
  EXPECT_THAT(pixel(490, 390), is_near(128, 0, 0));
}

TEST(TransitionChoice, TheCubeLeadsIntoAMatchUnlessTheSettingsSayOtherwise) {
  EXPECT_EQ(transition_between(Place::lobby, Place::play, {}).effect.name, "cube");
  EXPECT_EQ(transition_between(Place::lobby, Place::play, {.transition = "black"}).effect.name,
            "black");
  EXPECT_EQ(transition_between(Place::play, Place::results, {.render = {.calm = true}}).effect.name,
            "crossfade");
  EXPECT_EQ(transition_between(Place::menu, Place::gone, {.transition = "cube"}).effect.name,
            "crossfade");
}

// A button, under it a chooser and a text field, and a long list on their right.
class Widgets : public OnADisplay {
 protected:
  void give(const MenuEvent& event) {
    Canvas canvas{*graphics, window};
    Ui ui{Page::centered(canvas), event, state};
    if (ui.button("Go", {{0, 0}, {400, 48}})) ++presses;
    ui.chooser("Lives", "", lives, {0, 4}, {{0, 100}, {400, 48}});
    if (ui.text_field(line, "", {{0, 200}, {400, 48}})) sent = line.text();
    if (ui.list(list, {100, [](std::size_t) { return ListRow{}; }, "", click},
                {{600, 0}, {400, 144}}))
      picked = list.selected;
  }

  void press(std::initializer_list<MenuAction> actions) {
    for (const MenuAction action : actions)
      give({.action = action, .pad = Device{Device::Kind::pad}});
  }

  // The window is a quarter of a page.
  void use_mouse(MenuAction action, Vec2 point) { give({.action = action, .pixel = point / 4}); }

  std::unique_ptr<Graphics> graphics = *Graphics::create();
  UiState state;
  int presses = 0;
  int lives = 3;
  LineEditor line{16};
  std::string sent;
  ListState list;
  ListClick click = ListClick::picks;
  std::optional<std::size_t> picked;
};

TEST_F(Widgets, AGamepadReachesAndWorksEachOfThem) {
  using enum MenuAction;
  press({select, down, right, right, down});
  EXPECT_EQ(presses, 1);
  EXPECT_EQ(lives, 4);
  press({select, right, select, down, next, select, select, erase, confirm});
  EXPECT_EQ(sent, "bO");
  press({right, down, down, down, down, select});
  EXPECT_EQ(picked, 4);
  EXPECT_EQ(list.first, 2);
}

TEST_F(Widgets, TheMouseHitsWhatItPointsAtInAWindowOfAnotherSize) {
  use_mouse(MenuAction::click, {200, 70});
  EXPECT_EQ(presses, 0);
  use_mouse(MenuAction::click, {200, 20});
  EXPECT_EQ(presses, 1);
  use_mouse(MenuAction::click, {190, 120});
  EXPECT_EQ(lives, 2);
  use_mouse(MenuAction::scroll_down, {700, 60});
  use_mouse(MenuAction::click, {700, 60});
  EXPECT_EQ(picked, 2);
}

TEST_F(Widgets, TheMouseCrossesAListWithoutSelectingAndAClickNeedNotPick) {
  click = ListClick::picks_if_selected;
  use_mouse(MenuAction::point, {700, 110});
  EXPECT_EQ(list.selected, 0U);
  use_mouse(MenuAction::click, {700, 60});
  EXPECT_EQ(list.selected, 1U);
  EXPECT_FALSE(picked);
  use_mouse(MenuAction::click, {700, 60});
  EXPECT_EQ(picked, 1U);
}

}  // namespace
}  // namespace tutti
