#pragma once

#include <bitset>

#include "shared/review/flags.hpp"
#include "shared/sim/input.hpp"

namespace tutti {

inline constexpr std::uint32_t kGestureKinds = 8;

// Reads one player's inputs as keys, whatever the device: two axes that each lean one way, the
// other or neither, and the dash key. A trembling stick or mouse changes none of them.
class GestureReader {
 public:
  // In rising order of tick. A gesture's kind is 3 * axis + lean + 1, or 6 for pressing dash.
  void move(Tick tick, Input input);

  [[nodiscard]] double peak_changes_per_second() const;
  // The first change of those two seconds.
  [[nodiscard]] Tick peak_start() const { return peak_start_; }
  [[nodiscard]] const InputSignature& signature() const { return signature_; }

 private:
  static constexpr std::size_t kWindowTicks = 120;

  struct Control {
    int state = 0;
    Tick changed;
    std::bitset<kWindowTicks> changes;  // Bit n: it changed n ticks before `changed`.
  };

  int cursor_lean(std::size_t axis, float position);
  // Gives whether the state is new.
  bool set(Control& control, Tick tick, int state);
  void sign(Tick tick, std::size_t kind);

  std::array<Control, 2> axes_;
  Control dash_;
  std::array<float, 2> cursor_extreme_{};  // The furthest that it went since it last turned.
  std::size_t peak_changes_ = 0;
  Tick peak_start_;
  InputSignature signature_;
};

}  // namespace tutti
