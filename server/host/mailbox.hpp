#pragma once

#include "protocol/link/event_loop.hpp"

namespace tutti {

// How other threads reach an object that lives on a loop. They must end before this does.
class Mailbox {
 public:
  explicit Mailbox(EventLoop& loop) : loop_(loop) {}

  // Runs `work` on the loop, unless this is gone by then.
  void post(std::function<void()> work) const {
    loop_.post([alive = std::weak_ptr{alive_}, work = std::move(work)] {
      if (!alive.expired()) work();
    });
  }

  [[nodiscard]] Instant now() const { return loop_.now(); }

 private:
  EventLoop& loop_;
  std::shared_ptr<bool> alive_ = std::make_shared<bool>();
};

}  // namespace tutti
