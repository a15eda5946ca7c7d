#include "client/input/controls.hpp"

#include <SFML/Window/Event.hpp>
#include <gtest/gtest.h>

#include "client/input/menu_input.hpp"
#include "shared/math/trig.hpp"

namespace tutti {
namespace {

using Keyboard = sf::Keyboard;

sf::Event event_of(sf::Event::EventType type) {
  sf::Event event{};
  event.type = type;
  return event;
}

sf::Event key_event(Keyboard::Key key, sf::Event::EventType type = sf::Event::KeyPressed) {
  sf::Event event = event_of(type);
  event.key.code = key;
  return event;
}

sf::Event pad_press(unsigned button) {
  sf::Event event = event_of(sf::Event::JoystickButtonPressed);
  event.joystickButton = {0, button};
  return event;
}

class ControlsTest : public testing::Test {
 protected:
  void press(Keyboard::Key key) { controls.handle(key_event(key)); }
  void release(Keyboard::Key key) { controls.handle(key_event(key, sf::Event::KeyReleased)); }

  void click(sf::Event::EventType type, sf::Mouse::Button button, int x, int y) {
    sf::Event event = event_of(type);
    event.mouseButton = {button, x, y};
    controls.handle(event);
  }

  void tilt(Vec2 stick) {
    sf::Event event = event_of(sf::Event::JoystickMoved);
    event.joystickMove = {0, sf::Joystick::X, stick.x * 100};
    controls.handle(event);
    event.joystickMove = {0, sf::Joystick::Y, stick.y * -100};
    controls.handle(event);
  }

  Input next_tick() {
    const Input input = controls.input([](Vec2 pixel) { return pixel / 100; });
    controls.forget_taps();
    return input;
  }

  Controls controls;
};

TEST_F(ControlsTest, LettersAndArrowsSteerAlike) {
  const std::vector<std::tuple<Keyboard::Key, Keyboard::Key, Vec2>> pairs{
      {Keyboard::W, Keyboard::Up, {0, 1}},
      {Keyboard::A, Keyboard::Left, {-1, 0}},
      {Keyboard::S, Keyboard::Down, {0, -1}},
      {Keyboard::D, Keyboard::Right, {1, 0}}};
  for (const auto& [letter, arrow, direction] : pairs) {
    for (const Keyboard::Key key : {letter, arrow}) {
      press(key);
      EXPECT_EQ(next_tick(), Input::moving(direction));
      release(key);
      EXPECT_EQ(next_tick(), Input{});
    }
  }
}

TEST_F(ControlsTest, ADirectionHoldsWhileEitherOfItsKeysDoes) {
  press(Keyboard::D);
  press(Keyboard::Right);
  press(Keyboard::W);
  next_tick();
  release(Keyboard::D);
  EXPECT_EQ(next_tick(), Input::moving({1, 1}));
}

TEST_F(ControlsTest, ATapShorterThanATickCountsForExactlyOne) {
  for (const Keyboard::Key key : {Keyboard::Left, Keyboard::Space}) {
    press(key);
    release(key);
  }
  EXPECT_EQ(next_tick(), Input::moving({-1, 0}, true));
  EXPECT_EQ(next_tick(), Input{});
}

TEST_F(ControlsTest, NothingSticksOrSteersWithoutTheFocus) {
  press(Keyboard::Left);
  click(sf::Event::MouseButtonPressed, sf::Mouse::Left, 5, 5);
  tilt({1, 0});
  controls.handle(event_of(sf::Event::LostFocus));
  tilt({0, 1});
  controls.handle(pad_press(0));
  EXPECT_EQ(next_tick(), Input{});

  controls.handle(event_of(sf::Event::GainedFocus));
  tilt({0, 1});
  EXPECT_EQ(next_tick(), Input::moving({0, 1}));
}

TEST_F(ControlsTest, TheCursorSteersOnlyWhileAButtonIsHeld) {
  sf::Event move = event_of(sf::Event::MouseMoved);
  move.mouseMove = {50, 25};
  controls.handle(move);
  EXPECT_EQ(next_tick(), Input{});

  click(sf::Event::MouseButtonPressed, sf::Mouse::Left, 10, 10);
  controls.handle(move);
  EXPECT_EQ(next_tick(), Input::pointing({0.5F, 0.25F}));
  click(sf::Event::MouseButtonReleased, sf::Mouse::Left, 50, 25);
  EXPECT_EQ(next_tick(), Input{});
}

TEST_F(ControlsTest, EvenTheShortestRightClickDashesToTheCursor) {
  click(sf::Event::MouseButtonPressed, sf::Mouse::Right, 20, 40);
  click(sf::Event::MouseButtonReleased, sf::Mouse::Right, 20, 40);
  EXPECT_EQ(next_tick(), Input::pointing({0.2F, 0.4F}, true));
}

TEST_F(ControlsTest, AStickHasADeadZoneAndHalfAStickIsHalfTheSpeed) {
  tilt({0.15F, -0.1F});
  EXPECT_EQ(next_tick(), Input{});
  tilt({0.55F, 0});
  EXPECT_EQ(next_tick(), Input::moving({0.5F, 0}));
  tilt({0.92F, 0});
  EXPECT_EQ(next_tick(), Input::moving({1, 0}));
  tilt({0.05F, 0});
  EXPECT_EQ(next_tick(), Input{});
}

TEST_F(ControlsTest, AStickThatTremblesBetweenTwoStepsKeepsItsInput) {
  constexpr float kBetweenDirections = kPi / 32;
  tilt(heading(kBetweenDirections - 0.02F));
  const Input first = next_tick();
  tilt(heading(kBetweenDirections + 0.02F));
  EXPECT_EQ(next_tick(), first);
  tilt(heading(2 * kBetweenDirections));
  EXPECT_NE(next_tick(), first);
}

TEST_F(ControlsTest, UnpluggingAGamepadLetsGoOfIt) {
  tilt({1, 0});
  controls.handle(pad_press(0));
  EXPECT_EQ(next_tick(), Input::moving({1, 0}, true));
  controls.handle(event_of(sf::Event::JoystickDisconnected));
  EXPECT_EQ(next_tick(), Input{});
}

TEST_F(ControlsTest, ARebindingSwapsKeysAndOutlastsTheLossOfFocus) {
  KeyBindings bindings;
  bindings.bind(0, {Keyboard::Space});
  controls.bind(bindings);
  controls.handle(event_of(sf::Event::LostFocus));
  press(Keyboard::Space);
  EXPECT_EQ(controls.input({}), Input::moving({0, 1}));
  press(Keyboard::W);
  EXPECT_EQ(controls.input({}), Input::moving({0, 1}, true));
}

TEST(MenuEvents, ComeInOrderWithRunsOfLettersAsOneAndNoRepeatOfEnter) {
  MenuInput input;
  for (const auto& [key, letter] : {std::pair{Keyboard::A, U'ä'}, {Keyboard::B, U'日'}}) {
    input.handle(key_event(key));
    sf::Event typed = event_of(sf::Event::TextEntered);
    typed.text.unicode = letter;
    input.handle(typed);
  }
  input.handle(key_event(Keyboard::Enter));
  input.handle(key_event(Keyboard::Enter));
  input.handle(pad_press(0));
  EXPECT_EQ(input.take(0).text, "ä日");
  EXPECT_EQ(input.take(0).action, MenuAction::confirm);
  EXPECT_EQ(input.take(0).action, MenuAction::select);
  EXPECT_EQ(input.take(0).action, MenuAction::none);
}

TEST(MenuEvents, ATiltedStickStepsOnceAndThenRepeatsUntilItIsLetGo) {
  MenuInput input;
  sf::Event event = event_of(sf::Event::JoystickMoved);
  for (const float position : {70.0F, 90.0F, 50.0F, 100.0F}) {
    event.joystickMove = {0, sf::Joystick::Y, position};
    input.handle(event);
  }
  EXPECT_EQ(input.take(0).action, MenuAction::down);
  EXPECT_EQ(input.take(0.1F).action, MenuAction::none);
  EXPECT_EQ(input.take(0.4F).action, MenuAction::down);
  event.joystickMove.position = 0;
  input.handle(event);
  EXPECT_EQ(input.take(1).action, MenuAction::none);
}

}  // namespace
}  // namespace tutti
