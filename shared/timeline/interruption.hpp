#pragma once

#include <atomic>
#include <exception>

namespace tutti {

struct Interrupted : std::exception {
  [[nodiscard]] const char* what() const noexcept override {
    return "an evaluation was interrupted";
  }
};

// A legal level can make one instant take hours. The loops that can do so check this as they go, so
// that another thread can end them.
struct Interruption {
  const std::atomic<bool>* flag = nullptr;

  void check() const {
    if (flag != nullptr && flag->load(std::memory_order_relaxed)) throw Interrupted{};
  }
};

}  // namespace tutti
