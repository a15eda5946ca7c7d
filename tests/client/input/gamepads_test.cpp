#include "client/input/gamepads.hpp"

#include <SDL.h>
#include <fmt/format.h>
#include <gmock/gmock.h>

// SDL starts D-Bus, whose library keeps its tables until the process ends.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const char* __lsan_default_suppressions() { return "leak:libdbus-1.so"; }
extern "C" const char* __lsan_default_options() { return "print_suppressions=0"; }
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace tutti {
namespace {

// One of SDL's virtual joysticks, with its buttons numbered as `layout` says.
class PluggedPad {
 public:
  PluggedPad(std::uint16_t vendor, std::uint16_t product, const std::string& layout) {
    const SDL_VirtualJoystickDesc description{.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                              .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                              .naxes = 6,
                                              .nbuttons = 16,
                                              .vendor_id = vendor,
                                              .product_id = product,
                                              .name = "Pad"};
    const int index = SDL_JoystickAttachVirtualEx(&description);
    std::array<char, 33> guid{};
    SDL_JoystickGetGUIDString(SDL_JoystickGetDeviceGUID(index), guid.data(), guid.size());
    SDL_GameControllerAddMapping(
        fmt::format("{},Pad,a:b0,leftx:a0,lefty:a1,righttrigger:a5,{},", guid.data(), layout)
            .c_str());
    joystick_ = SDL_JoystickOpen(index);
  }

  void hold(int button) const { SDL_JoystickSetVirtualButton(joystick_, button, SDL_PRESSED); }
  void tilt(int axis, std::int16_t position) const {
    SDL_JoystickSetVirtualAxis(joystick_, axis, position);
  }

  void unplug() const {
    for (int index = SDL_NumJoysticks(); index-- > 0;) {
      if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(joystick_))
        SDL_JoystickDetachVirtual(index);
    }
  }

 private:
  SDL_Joystick* joystick_;
};

std::vector<std::string> presses_among(const std::vector<PadEvent>& events) {
  std::vector<std::string> names;
  for (const PadEvent& event : events) {
    if (event.kind == PadEvent::Kind::pressed)
      names.emplace_back(button_name(event.button, event.style));
  }
  return names;
}

TEST(Gamepads, ButtonsHaveTheirOwnNamesWhateverTheirRawNumbers) {
  Gamepads pads;
  ASSERT_TRUE(pads.status());
  const PluggedPad xbox{0x045e, 0x02fd, "leftshoulder:b6,start:b11"};
  const PluggedPad playstation{0x054c, 0x09cc, "leftshoulder:b4,start:b9"};
  const PluggedPad nintendo{0x057e, 0x2009, "leftshoulder:b5,start:b10"};
  EXPECT_THAT(pads.poll(), testing::IsEmpty());
  for (const auto& [pad, button] : {std::pair{&xbox, 6},
                                    {&xbox, 11},
                                    {&playstation, 4},
                                    {&playstation, 9},
                                    {&nintendo, 5},
                                    {&nintendo, 10}})
    pad->hold(button);
  EXPECT_THAT(presses_among(pads.poll()),
              testing::UnorderedElementsAre("LB", "Start", "L1", "Options", "L", "Plus"));
}

TEST(Gamepads, OneSaysNothingUntilAButtonIsPressedAndThenSaysWhenItIsUnplugged) {
  Gamepads pads;
  const PluggedPad pad{1, 2, ""};
  const PluggedPad impostor{1, 3, ""};
  EXPECT_THAT(pads.poll(), testing::IsEmpty());
  pad.tilt(1, INT16_MIN);
  impostor.tilt(0, INT16_MAX);
  impostor.tilt(5, INT16_MAX);
  EXPECT_THAT(pads.poll(), testing::IsEmpty());
  pad.hold(0);
  const std::vector<PadEvent> woken = pads.poll();
  ASSERT_EQ(woken.size(), 2U);
  EXPECT_NEAR(woken[1].stick.y, 1, 1e-3);
  pad.tilt(5, INT16_MAX);
  EXPECT_THAT(presses_among(pads.poll()), testing::ElementsAre("RT"));
  impostor.unplug();
  EXPECT_THAT(pads.poll(), testing::IsEmpty());
  pad.unplug();
  EXPECT_EQ(pads.poll().back().kind, PadEvent::Kind::unplugged);
}

}  // namespace
}  // namespace tutti
