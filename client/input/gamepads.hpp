#pragma once

#include <chrono>
#include <map>
#include <set>
#include <vector>

#include "client/input/devices.hpp"
#include "shared/core/result.hpp"

namespace tutti {

// The machine's gamepads, through SDL, which knows where each model has its buttons. They may come
// and go at any time. A program needs one, on its main thread.
class Gamepads {
 public:
  static constexpr std::size_t kMaxPads = 16;

  Gamepads();
  Gamepads(const Gamepads&) = delete;
  Gamepads& operator=(const Gamepads&) = delete;
  ~Gamepads();

  // Says why no gamepad will work, if so.
  [[nodiscard]] const Status& status() const { return status_; }
  // A pad says nothing until one of its buttons is pressed, since some keyboards and mice pose as
  // one whose stick rests off centre.
  [[nodiscard]] std::vector<PadEvent> poll();
  // `strength` runs from 0 to 1. A pad without motors does nothing.
  static void rumble(int pad, float strength, std::chrono::milliseconds duration);

 private:
  struct Pad {
    PadStyle style = PadStyle::xbox;
    bool is_awake = false;
    Vec2 stick;
    std::set<PadButton> triggers_held;
  };

  void plug_in(int index);
  void unplug(int number, std::vector<PadEvent>& events);
  void press(int number, int button, bool is_down, std::vector<PadEvent>& events);
  void move_axis(int number, int axis, float position, std::vector<PadEvent>& events);

  Status status_ = Ok{};
  std::map<int, Pad> pads_;
};

}  // namespace tutti
