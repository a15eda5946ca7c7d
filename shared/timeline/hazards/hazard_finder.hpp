#pragma once

#include "shared/timeline/interruption.hpp"
#include "shared/timeline/timeline.hpp"

namespace tutti {

// Answers a Timeline's questions about hazards. `baked` must outlive it.
class HazardFinder {
 public:
  HazardFinder(const BakedLevel& baked, Seed seed);
  ~HazardFinder();

  [[nodiscard]] std::optional<Hazard> first_touching(LevelTime time, const Circle& circle);
  void all_touching(LevelTime time, const Circle& circle, std::vector<Hazard>& found);

  // Replaces `found` with the hazards that a search would evaluate, and gives how many it sieved.
  std::size_t all_near(LevelTime time, const Circle& circle, std::vector<InstanceIndex>& found);
  void interrupt_by(Interruption interruption);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace tutti
