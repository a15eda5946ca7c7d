#include "client/input/controls.hpp"

#include <SFML/Window/Event.hpp>
#include <gtest/gtest.h>

#include "client/input/key_pairing.hpp"
#include "client/input/menu_input.hpp"
#include "shared/math/trig.hpp"

namespace tutti {
namespace {

using Keys = sf::Keyboard;

sf::Event event_of(sf::Event::EventType type) {
  sf::Event event{};
  event.type = type;
  return event;
}

sf::Event key_event(Keys::Key key, sf::Event::EventType type = sf::Event::KeyPressed) {
  sf::Event event = event_of(type);
  event.key.code = key;
  return event;
}

PadEvent pad_press(PadButton button = PadButton::a, int pad = 0) {
  return {PadEvent::Kind::pressed, pad, button};
}

PadEvent pad_tilt(Vec2 stick, int pad = 0) {
  return {.kind = PadEvent::Kind::tilted, .pad = pad, .stick = stick};
}

class ControlsTest : public testing::Test {
 protected:
  void press(Keys::Key key) { controls.handle(KeyEvent{{key}, true}); }
  void release(Keys::Key key) { controls.handle(KeyEvent{{key}, false}); }

  void click(sf::Event::EventType type, sf::Mouse::Button button, int x, int y) {
    sf::Event event = event_of(type);
    event.mouseButton = {button, x, y};
    controls.handle(event);
  }

  void tilt(Vec2 stick) { controls.handle(pad_tilt(stick)); }

  Input next_tick() {
    const Input input = controls.input([](Vec2 pixel) { return pixel / 100; });
    controls.forget_taps();
    return input;
  }

  Controls controls;
};

TEST_F(ControlsTest, LettersAndArrowsSteerAlike) {
  const std::vector<std::tuple<Keys::Key, Keys::Key, Vec2>> pairs{{Keys::W, Keys::Up, {0, 1}},
                                                                  {Keys::A, Keys::Left, {-1, 0}},
                                                                  {Keys::S, Keys::Down, {0, -1}},
                                                                  {Keys::D, Keys::Right, {1, 0}}};
  for (const auto& [letter, arrow, direction] : pairs) {
    for (const Keys::Key key : {letter, arrow}) {
      press(key);
      EXPECT_EQ(next_tick(), Input::moving(direction));
      release(key);
      EXPECT_EQ(next_tick(), Input{});
    }
  }
}

TEST_F(ControlsTest, ADirectionHoldsWhileEitherOfItsKeysDoes) {
  press(Keys::D);
  press(Keys::Right);
  press(Keys::W);
  next_tick();
  release(Keys::D);
  EXPECT_EQ(next_tick(), Input::moving({1, 1}));
}

TEST_F(ControlsTest, ATapShorterThanATickCountsForExactlyOne) {
  for (const Keys::Key key : {Keys::Left, Keys::Space}) {
    press(key);
    release(key);
  }
  EXPECT_EQ(next_tick(), Input::moving({-1, 0}, true));
  EXPECT_EQ(next_tick(), Input{});
}

TEST_F(ControlsTest, NothingSticksOrSteersWithoutTheFocus) {
  press(Keys::Left);
  click(sf::Event::MouseButtonPressed, sf::Mouse::Left, 5, 5);
  tilt({1, 0});
  controls.handle(event_of(sf::Event::LostFocus));
  tilt({0, 1});
  controls.handle(pad_press());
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
  controls.handle(pad_press());
  EXPECT_EQ(next_tick(), Input::moving({1, 0}, true));
  controls.handle(PadEvent{PadEvent::Kind::unplugged});
  EXPECT_EQ(next_tick(), Input{});
}

TEST_F(ControlsTest, ARebindingSwapsKeysAndOutlastsTheLossOfFocus) {
  KeyBindings bindings;
  bindings.bind(0, {Keys::Space});
  controls.bind(bindings, {});
  controls.handle(event_of(sf::Event::LostFocus));
  press(Keys::Space);
  EXPECT_EQ(controls.input({}), Input::moving({0, 1}));
  press(Keys::W);
  EXPECT_EQ(controls.input({}), Input::moving({0, 1}, true));
}

TEST(MenuEvents, ComeInOrderWithRunsOfLettersAsOneAndNoRepeatOfEnter) {
  MenuInput input;
  for (const auto& [key, letter] : {std::pair{Keys::A, U'ä'}, {Keys::B, U'日'}}) {
    input.handle(key_event(key));
    sf::Event typed = event_of(sf::Event::TextEntered);
    typed.text.unicode = letter;
    input.handle(typed);
  }
  input.handle(key_event(Keys::Enter));
  input.handle(key_event(Keys::Enter));
  input.handle(pad_press());
  EXPECT_EQ(input.take(0).text, "ä日");
  EXPECT_EQ(input.take(0).action, MenuAction::confirm);
  EXPECT_EQ(input.take(0).action, MenuAction::select);
  EXPECT_EQ(input.take(0).action, MenuAction::none);
}

TEST(MenuEvents, ATiltedStickStepsOnceAndThenRepeatsUntilItIsLetGo) {
  MenuInput input;
  for (const float position : {0.7F, 0.9F, 0.5F, 1.0F}) input.handle(pad_tilt({0, -position}));
  EXPECT_EQ(input.take(0).action, MenuAction::down);
  EXPECT_EQ(input.take(0.1F).action, MenuAction::none);
  EXPECT_EQ(input.take(0.4F).action, MenuAction::down);
  input.handle(pad_tilt({}));
  EXPECT_EQ(input.take(1).action, MenuAction::none);
}

TEST_F(ControlsTest, EachPadAndEachHalfOfTheKeyboardSteersApart) {
  press(Keys::W);
  press(Keys::Left);
  press(Keys::RShift);
  controls.handle(pad_tilt({1, 0}, 4));
  controls.handle(pad_press(PadButton::down, 7));
  controls.handle(pad_press(PadButton::right_trigger, 7));
  const auto input_of = [&](Device own) {
    return controls.input({}, [own](Device device) { return device == own; });
  };
  EXPECT_EQ(input_of({}), Input::moving({0, 1}));
  EXPECT_EQ(input_of({Device::Kind::arrows}), Input::moving({-1, 0}, true));
  EXPECT_EQ(input_of({Device::Kind::pad, 4}), Input::moving({1, 0}));
  EXPECT_EQ(input_of({Device::Kind::pad, 7}), Input::moving({0, -1}, true));
}

TEST_F(ControlsTest, OnlyStartPausesUntilAnotherButtonIsBound) {
  const auto means = [&](PadButton button, Move move) {
    return controls.has_press({.pad = Device{Device::Kind::pad}, .button = button}, move);
  };
  for (int number = 0; number < kPadButtons; ++number)
    EXPECT_EQ(means(static_cast<PadButton>(number), Move::pause),
              static_cast<PadButton>(number) == PadButton::start);
  PadBindings buttons;
  buttons.bind(0, PadButton::start);
  controls.bind({}, buttons);
  EXPECT_TRUE(means(PadButton::start, Move::dash));
  EXPECT_TRUE(means(PadButton::a, Move::pause));
  EXPECT_FALSE(means(PadButton::b, Move::dash));
}

TEST(MenuEvents, KeepEveryKeyOfARunOfLetters) {
  MenuInput input;
  for (const Keys::Key key : {Keys::W, Keys::R}) {
    input.handle(key_event(Keys::Unknown), {key});
    sf::Event typed = event_of(sf::Event::TextEntered);
    typed.text.unicode = U'ц';
    input.handle(typed);
  }
  EXPECT_TRUE(Controls{}.has_press(input.take(0), Move::retry));
}

TEST(KeyPairing, GivesPlacesAcrossFramesAndForgetsAKeyThatWasNeverReported) {
  KeyPairing pairing;
  std::vector events{key_event(Keys::Z)};
  EXPECT_EQ(
      pairing.pair(events, std::vector<KeyEvent>{{{Keys::W}, true}, {{Keys::S}, true, false}}),
      std::vector{KeyCode{Keys::W}});
  EXPECT_EQ(events[0].key.code, Keys::Z) << "a Latin layout's shortcuts go by letter";
  events = {key_event(Keys::Unknown)};
  EXPECT_EQ(pairing.pair(events, std::vector<KeyEvent>{{{Keys::X}, true}}),
            std::vector{KeyCode{Keys::S}});
  EXPECT_EQ(events[0].key.code, Keys::S);
  pairing.pair({}, {});
  EXPECT_EQ(pairing.pair(events, std::vector<KeyEvent>{{{Keys::D}, true}}),
            std::vector{KeyCode{Keys::D}});
}

}  // namespace
}  // namespace tutti
