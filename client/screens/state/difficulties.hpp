#pragma once

#include <atomic>
#include <future>
#include <map>

#include "protocol/session/ready_level.hpp"

namespace tutti {

// Estimates how hard levels are, one at a time on another thread, and remembers that.
class Difficulties {
 public:
  Difficulties() = default;
  Difficulties(const Difficulties&) = delete;
  Difficulties& operator=(const Difficulties&) = delete;
  ~Difficulties() { is_closing_ = true; }

  // Ask again in each frame until it is known.
  void estimate(const ReadyLevel& level);
  [[nodiscard]] std::optional<int> of(const LevelId& level) const;

 private:
  std::map<LevelId, int> known_;
  std::atomic<bool> is_closing_ = false;
  std::future<std::pair<LevelId, int>> work_;
};

}  // namespace tutti
