#pragma once

#include <optional>
#include <vector>

#include "shared/core/bytes.hpp"

namespace tutti {

// Finds how late the sound is heard, from a player who taps along to clicks.
class TapTest {
 public:
  static constexpr double kBeatSeconds = 0.6;
  static constexpr int kBeats = 50;
  static constexpr std::size_t kTapsNeeded = 12;

  // A WAV file with a click on each beat, the first at its start.
  [[nodiscard]] static Bytes clicks();

  // `seconds` counts from the start of the clicks.
  void tap(double seconds);
  [[nodiscard]] std::size_t taps() const { return lateness_.size(); }
  // How much later than the clicks the taps came. Nothing if they kept no steady time.
  [[nodiscard]] std::optional<double> seconds_late() const;

 private:
  std::vector<double> lateness_;
};

}  // namespace tutti
