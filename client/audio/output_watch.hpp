#pragma once

#include <atomic>
#include <chrono>
#include <thread>
#include <utility>

namespace tutti {

[[nodiscard]] bool is_open_device_lost();

// Notices when the system's default sound output becomes another. OpenAL would go on playing on the
// one that it opened.
class OutputWatch {
 public:
  static constexpr std::chrono::seconds kInterval{2};

  OutputWatch();

  // True once after each change, and once in each interval while the open device is lost.
  [[nodiscard]] bool take_change();

 private:
  std::atomic<bool> has_changed_ = false;
  std::atomic<bool> has_looked_ = false;
  std::jthread thread_;  // Asking the sound server takes too long for a frame.
};

}  // namespace tutti
