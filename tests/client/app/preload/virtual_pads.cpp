// Preloaded into the real game, this plugs SDL's virtual gamepads in and works them, since a test
// cannot make devices. It obeys one line a frame of the file that TUTTI_VIRTUAL_PADS names:
// "plug PAD 0 0", "unplug PAD 0 0", "button PAD BUTTON STATE" or "axis PAD AXIS POSITION".
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <string>

#include <SDL.h>
#include <dlfcn.h>

namespace {

int report_rumble(void* /*user*/, Uint16 low, Uint16 /*high*/) {
  if (low > 0) std::puts("rumble");
  return 0;
}

SDL_Joystick* plug_in() {
  const SDL_VirtualJoystickDesc description{.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                            .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                            .naxes = SDL_CONTROLLER_AXIS_MAX,
                                            .nbuttons = SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1,
                                            .name = "Virtual pad",
                                            .Rumble = report_rumble};
  return SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
}

void unplug(SDL_Joystick* pad) {
  for (int index = SDL_NumJoysticks(); index-- > 0;) {
    if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(pad))
      SDL_JoystickDetachVirtual(index);
  }
}

void obey_next_line() {
  static std::map<int, SDL_Joystick*> pads;
  static std::streamoff done = 0;
  std::ifstream file{std::getenv("TUTTI_VIRTUAL_PADS")};
  std::string verb;
  int pad = 0;
  int control = 0;
  int value = 0;
  if (!(file.seekg(done) >> verb >> pad >> control >> value)) return;
  done = file.tellg();
  if (verb == "plug") pads[pad] = plug_in();
  if (verb == "unplug") unplug(pads[pad]);
  if (verb == "button") SDL_JoystickSetVirtualButton(pads[pad], control, static_cast<Uint8>(value));
  if (verb == "axis") SDL_JoystickSetVirtualAxis(pads[pad], control, static_cast<Sint16>(value));
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the name is SDL's.
int SDL_PollEvent(SDL_Event* event) {
  static const auto real =
      reinterpret_cast<decltype(&SDL_PollEvent)>(dlsym(RTLD_NEXT, "SDL_PollEvent"));
  const int found = real(event);
  if (found == 0) obey_next_line();
  return found;
}
