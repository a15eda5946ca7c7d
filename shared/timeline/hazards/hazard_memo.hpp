#pragma once

#include <bit>
#include <vector>

#include "shared/level/instances.hpp"

namespace tutti {

// Remembers a fixed number of results, each of one instance at one `When`. A result takes the slot
// that its caller names, and so pushes out the one that was there.
template <class When, class Value>
class Memo {
 public:
  explicit Memo(std::size_t slots) : entries_(std::bit_ceil(slots)), mask_(entries_.size() - 1) {}

  [[nodiscard]] bool has(std::size_t slot, InstanceIndex instance, const When& when) const {
    const Entry& entry = entries_[slot & mask_];
    return entry.instance == instance && entry.when == when;
  }

  // `compute` may use the memo too. The result holds until the next call.
  template <class Compute>
  const Value& get(std::size_t slot, InstanceIndex instance, const When& when,
                   const Compute& compute) {
    Entry& entry = entries_[slot & mask_];
    if (!has(slot, instance, when)) entry = {when, instance, compute()};
    return entry.value;
  }

 private:
  struct Entry {
    When when{};
    InstanceIndex instance = kNoInstance;
    Value value{};
  };

  std::vector<Entry> entries_;
  std::size_t mask_;
};

}  // namespace tutti
