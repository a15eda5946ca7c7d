#include "shared/timeline/hazard_cells.hpp"

#include <algorithm>
#include <bit>

namespace tutti {
namespace {

constexpr float kCellsPerUnit = 4;  // So the grid wraps every 64 units.
constexpr float kFarthestCell = 1 << 20;

// Along one axis: the first cell, and how many follow it. 255 of them go all the way round.
struct CellRun {
  std::uint8_t first = 0;
  std::uint8_t more = 255;
};

CellRun cell_run(float center, float reach) {
  // Shifted to be positive, where converting rounds down. Any rounding keeps the order of sides.
  const float low = (center - reach) * kCellsPerUnit + kFarthestCell;
  const float high = (center + reach) * kCellsPerUnit + kFarthestCell;
  if (!(low >= 0 && high <= 2 * kFarthestCell)) return {};
  const int first = static_cast<int>(low);
  return {static_cast<std::uint8_t>(first),
          static_cast<std::uint8_t>(std::min(static_cast<int>(high) - first, 255))};
}

bool runs_overlap(CellRun wanted, std::uint8_t first, std::uint8_t more) {
  const auto to_end = static_cast<std::uint8_t>(wanted.first + wanted.more - first);
  return static_cast<std::uint8_t>(to_end - std::min(to_end, wanted.more)) <= more;
}

}  // namespace

void HazardCells::clear() {
  blocks_.clear();
  size_ = 0;
}

void HazardCells::add(InstanceIndex instance, const Area& area) {
  const std::size_t lane = size_++ % kBlockSize;
  Block& block = lane == 0 ? blocks_.emplace_back() : blocks_.back();
  const CellRun columns = cell_run(area.center.x, area.reach.x);
  const CellRun rows = cell_run(area.center.y, area.reach.y);
  block.left[lane] = columns.first;
  block.width[lane] = columns.more;
  block.bottom[lane] = rows.first;
  block.height[lane] = rows.more;
  block.instances[lane] = instance;
}

void HazardCells::find(const Area& area, std::vector<std::uint32_t>& places) const {
  const CellRun columns = cell_run(area.center.x, area.reach.x);
  const CellRun rows = cell_run(area.center.y, area.reach.y);
  places.clear();
  std::uint32_t base = 0;
  for (const Block& block : blocks_) {
    Column overlaps;
    for (std::size_t lane = 0; lane < kBlockSize; ++lane) {
      overlaps[lane] =
          static_cast<std::uint8_t>(runs_overlap(columns, block.left[lane], block.width[lane])) &
          static_cast<std::uint8_t>(runs_overlap(rows, block.bottom[lane], block.height[lane]));
    }
    // Bit 8 * i + j stands for lane 8 * j + i.
    const auto words = std::bit_cast<std::array<std::uint64_t, 8>>(overlaps);
    std::uint64_t bits = words[0] | words[1] << 1 | words[2] << 2 | words[3] << 3 | words[4] << 4 |
                         words[5] << 5 | words[6] << 6 | words[7] << 7;
    for (; bits != 0; bits &= bits - 1) {
      const int bit = std::countr_zero(bits);
      const std::uint32_t place = base + bit % 8 * 8 + bit / 8;
      if (place < size_) places.push_back(place);
    }
    base += kBlockSize;
  }
}

}  // namespace tutti
