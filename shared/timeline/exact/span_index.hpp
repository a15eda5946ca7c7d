#pragma once

#include "shared/level/instances.hpp"

namespace tutti {

// Finds the instances that are alive at an instant without looking at the others. Spans are grouped
// by length, in powers of two, so within a group only those that began lately can still be running.
class SpanIndex {
 public:
  struct Span {
    LevelTime from;
    LevelTime until;
    InstanceIndex instance = 0;
  };

  SpanIndex() = default;
  explicit SpanIndex(const std::vector<Span>& spans);

  // Replaces `alive`, in no promised order. Leaves out those that are also alive at `known`.
  void find(LevelTime time, std::vector<InstanceIndex>& alive,
            std::optional<LevelTime> known = {}) const;

 private:
  struct Group {
    LevelTime longest;
    std::vector<Span> spans;  // In rising order of `from`.
  };

  std::vector<Group> groups_;
};

}  // namespace tutti
