#pragma once

#include <span>

#include "client/studio/model/draft.hpp"

namespace tutti::studio {

// Objects in as few lanes as their spans allow. Each takes the first lane that is free at its
// start, so whatever is alive at one instant lies near the top.
class Lanes {
 public:
  struct Entry {
    LevelTime from;
    LevelTime until;
    Subject object{};
  };

  explicit Lanes(std::vector<Entry> entries);

  // Leaves the others where they are.
  void add(const Entry& entry);

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] std::size_t count() const { return firsts_.size() - 1; }
  // In order of time.
  [[nodiscard]] std::span<const Entry> lane(std::size_t index) const {
    return std::span{entries_}.subspan(firsts_[index], firsts_[index + 1] - firsts_[index]);
  }

 private:
  std::vector<Entry> entries_;
  std::vector<std::size_t> firsts_;
};

// Those of a lane that reach into that stretch of time.
[[nodiscard]] std::span<const Lanes::Entry> entries_between(std::span<const Lanes::Entry> lane,
                                                            LevelTime from, LevelTime until);

}  // namespace tutti::studio
