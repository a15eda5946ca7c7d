#include "client/input/gamepads.hpp"

#include <string>
#include <utility>

#include <SDL.h>

namespace tutti {
namespace {

static_assert(static_cast<int>(PadButton::right) == SDL_CONTROLLER_BUTTON_DPAD_RIGHT);

constexpr float kTriggerOn = 0.5F;
constexpr float kTriggerOff = 0.3F;

PadStyle style_of(SDL_GameController* controller) {
  const SDL_GameControllerType type = SDL_GameControllerGetType(controller);
  if (type == SDL_CONTROLLER_TYPE_PS3 || type == SDL_CONTROLLER_TYPE_PS4 ||
      type == SDL_CONTROLLER_TYPE_PS5)
    return PadStyle::playstation;
  return type == SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO ? PadStyle::nintendo : PadStyle::xbox;
}

}  // namespace

Gamepads::Gamepads() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  // The window is SFML's, so SDL cannot know whether it has the focus.
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
    status_ = Error{std::string{"gamepads cannot be read: "} + SDL_GetError()};
}

Gamepads::~Gamepads() {
  if (status_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

std::vector<PadEvent> Gamepads::poll() {
  std::vector<PadEvent> events;
  for (SDL_Event event; status_ && SDL_PollEvent(&event) == 1;) {
    if (event.type == SDL_CONTROLLERDEVICEADDED) {
      plug_in(event.cdevice.which);
    } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
      unplug(event.cdevice.which, events);
    } else if (event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP) {
      press(event.cbutton.which, event.cbutton.button, event.cbutton.state == SDL_PRESSED, events);
    } else if (event.type == SDL_CONTROLLERAXISMOTION) {
      move_axis(event.caxis.which, event.caxis.axis,
                static_cast<float>(event.caxis.value) / SDL_JOYSTICK_AXIS_MAX, events);
    }
  }
  return events;
}

void Gamepads::plug_in(int index) {
  const int number = SDL_JoystickGetDeviceInstanceID(index);
  if (pads_.contains(number) || pads_.size() == kMaxPads) return;
  if (SDL_GameController* controller = SDL_GameControllerOpen(index))
    pads_[number] = {style_of(controller)};
}

void Gamepads::unplug(int number, std::vector<PadEvent>& events) {
  const auto gone = pads_.extract(number);
  if (!gone) return;
  SDL_GameControllerClose(SDL_GameControllerFromInstanceID(number));
  if (gone.mapped().is_awake) events.push_back({PadEvent::Kind::unplugged, number});
}

void Gamepads::press(int number, int button, bool is_down, std::vector<PadEvent>& events) {
  const auto found = pads_.find(number);
  if (found == pads_.end() || button > SDL_CONTROLLER_BUTTON_DPAD_RIGHT) return;
  Pad& pad = found->second;
  const bool wakes = is_down && !std::exchange(pad.is_awake, true);
  if (!pad.is_awake) return;
  events.push_back({is_down ? PadEvent::Kind::pressed : PadEvent::Kind::released,
                    number,
                    static_cast<PadButton>(button),
                    {},
                    pad.style});
  if (wakes) events.push_back({PadEvent::Kind::tilted, number, {}, pad.stick, pad.style});
}

void Gamepads::move_axis(int number, int axis, float position, std::vector<PadEvent>& events) {
  const auto found = pads_.find(number);
  if (found == pads_.end()) return;
  Pad& pad = found->second;
  if (axis == SDL_CONTROLLER_AXIS_LEFTX) pad.stick.x = position;
  if (axis == SDL_CONTROLLER_AXIS_LEFTY) pad.stick.y = -position;
  if (!pad.is_awake) return;
  if (axis <= SDL_CONTROLLER_AXIS_LEFTY)
    events.push_back({PadEvent::Kind::tilted, number, {}, pad.stick, pad.style});
  if (axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT) return;
  const PadButton trigger =
      axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT ? PadButton::left_trigger : PadButton::right_trigger;
  if (position > kTriggerOn && pad.triggers_held.insert(trigger).second)
    events.push_back({PadEvent::Kind::pressed, number, trigger, {}, pad.style});
  if (position < kTriggerOff && pad.triggers_held.erase(trigger) > 0)
    events.push_back({PadEvent::Kind::released, number, trigger, {}, pad.style});
}

void Gamepads::rumble(int pad, float strength, std::chrono::milliseconds duration) {
  SDL_GameController* controller = SDL_GameControllerFromInstanceID(pad);
  const auto speed = static_cast<Uint16>(clamp_to(strength, 0, 1) * SDL_MAX_UINT16);
  if (controller != nullptr)
    SDL_GameControllerRumble(controller, speed, speed, static_cast<Uint32>(duration.count()));
}

}  // namespace tutti
