#pragma once

#include "shared/replay/log_record.hpp"

namespace tutti {

// Refuses a record that no honest log holds, such as a second input for one slot and tick. It needs
// no level, so a file can be judged before it is played.
class LogOrder {
 public:
  explicit LogOrder(const MatchHeader& header);

  // A refused record changes nothing.
  Status admit(const LogRecord& record);

  [[nodiscard]] Tick sealed() const { return sealed_; }
  [[nodiscard]] bool has_unsealed_records() const;

 private:
  Status check(const InputChange& change);
  Status check(const RosterRecord& record);
  Status check(const HashRecord& record);
  Status check(const Seal& seal);

  Mode mode_;
  Tick sealed_;
  std::vector<Tick> next_change_;  // By slot: the earliest tick that its next change may name.
  Tick next_hashes_;
  Tick latest_roster_tick_;
  int roster_events_ = 0;  // On that tick.
};

}  // namespace tutti
