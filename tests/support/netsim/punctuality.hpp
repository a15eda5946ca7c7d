#pragma once

#include "tests/support/netsim/sim_world.hpp"

namespace tutti {

// Looks, at the instant at which each tick of the first match is due, whether the server has a
// player's input for it, and how far ahead that player's clock is. It must outlive the run.
class Punctuality {
 public:
  Punctuality(SimWorld& world, const SimClient& player) : world_(world), player_(player) {
    await_match();
  }

  [[nodiscard]] double share_on_time() const { return static_cast<double>(on_time_) / tick_.index; }
  [[nodiscard]] Duration longest_lead() const { return longest_lead_; }

 private:
  void await_match();
  void look();

  SimWorld& world_;
  const SimClient& player_;
  Tick tick_;
  int on_time_ = 0;
  Duration longest_lead_{};
};

}  // namespace tutti
