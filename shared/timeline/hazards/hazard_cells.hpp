#pragma once

#include <algorithm>

#include "shared/timeline/hazards/hazard_area.hpp"
#include "shared/timeline/simd/kernels.hpp"

// Areas rounded out to the cells of a grid that wraps around. That takes four bytes, so a search
// compares many at once, and it needs no knowledge of a level's extent.
namespace tutti {

inline CellRun run_between(std::int32_t first, std::int32_t last) {
  return {static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(std::min(last - first, 255))};
}

[[nodiscard]] CellBox cell_box(const Area& area);

// Holds a CellBox for each period.
class CellBoxes {
 public:
  explicit CellBoxes(const Areas& areas);

  CellBox operator[](std::size_t period) const {
    return {run_between(left_[period], right_[period]), run_between(bottom_[period], top_[period])};
  }

 private:
  using Cells = std::array<std::int32_t, kPeriods>;

  Cells left_;
  Cells right_;
  Cells bottom_;
  Cells top_;
};

// The boxes of many hazards, each at the place that its turn gave it.
class HazardCells {
 public:
  void reserve(std::size_t boxes) {
    blocks_.reserve((boxes + CellBlock::kBoxes - 1) / CellBlock::kBoxes);
  }
  void clear();
  void add(CellBox box) {
    const std::size_t lane = size_++ % CellBlock::kBoxes;
    CellBlock& block = lane == 0 ? blocks_.emplace_back() : blocks_.back();
    block.first[0][lane] = box[0].first;
    block.first[1][lane] = box[1].first;
    block.more[0][lane] = box[0].more;
    block.more[1][lane] = box[1].more;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  // Replaces `places` with those from `first` up to `end` whose boxes share a cell with `box`, in
  // rising order.
  void find(CellBox box, std::uint32_t first, std::uint32_t end,
            std::vector<std::uint32_t>& places) const;

 private:
  std::vector<CellBlock> blocks_;
  std::size_t size_ = 0;
};

}  // namespace tutti
