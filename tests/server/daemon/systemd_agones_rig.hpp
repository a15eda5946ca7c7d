#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "server/host/server_status.hpp"

namespace tutti {

// Set for this process and its children, until it goes out of scope.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value) : name_(name) {
    setenv(name, value.c_str(), 1);
  }
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable() { unsetenv(name_); }

 private:
  const char* name_;
};

// A server of two tick threads, in whatever condition a test needs.
class PretendServer final : public ServerControl {
 public:
  [[nodiscard]] std::shared_ptr<const ServerStatus> status() const override {
    const Instant now = steady_now();
    ++looks;
    return std::make_shared<ServerStatus>(
        ServerStatus{.port = 4000,
                     .taken_at = now,
                     .heartbeats = {now, is_stuck ? now - ServerStatus::kStuckAfter : now},
                     .phase = phase,
                     .is_reloading = is_reloading});
  }
  void drain() override { phase = ServerPhase::draining; }
  void shut_down() override { phase = ServerPhase::stopping; }
  void advertise(const FleetPlace& place) override {
    outside_port = place.address.port;
    is_retiring = place.is_retiring;
  }

  std::atomic<bool> is_stuck = false;  // One of the two threads.
  std::atomic<bool> is_reloading = false;
  std::atomic<ServerPhase> phase = ServerPhase::serving;
  std::atomic<int> outside_port = 0;
  std::atomic<bool> is_retiring = false;
  mutable std::atomic<int> looks = 0;
};

// The limit only keeps a broken build from hanging the suite.
[[nodiscard]] bool comes_true(const auto& condition) {
  const Instant limit = steady_now() + std::chrono::seconds{60};
  while (!condition()) {
    if (steady_now() > limit) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds{5});
  }
  return true;
}

}  // namespace tutti
