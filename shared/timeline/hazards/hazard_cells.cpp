#include "shared/timeline/hazards/hazard_cells.hpp"

namespace tutti {
namespace {

constexpr float kCellsPerUnit = 4;  // So the grid wraps every 64 units.
constexpr float kFarthestCell = 1 << 20;

// The two sides along one axis, in cells. They are shifted to be positive, where converting rounds
// down. Rounding and clamping keep the order of any two sides, and a NaN goes all the way out.
template <class Number>
std::pair<Number, Number> sides_in_cells(const Number& center, const Number& reach) {
  const Number least = 0;
  const Number most = 2 * kFarthestCell;
  const Number low = (center - reach) * kCellsPerUnit + kFarthestCell;
  const Number high = (center + reach) * kCellsPerUnit + kFarthestCell;
  return {min_of(most, max_of(least, low)), max_of(least, min_of(most, high))};
}

}  // namespace

CellBox cell_box(const Area& area) {
  const auto [left, right] = sides_in_cells(area.center.x, area.reach.x);
  const auto [bottom, top] = sides_in_cells(area.center.y, area.reach.y);
  return {run_between(static_cast<std::int32_t>(left), static_cast<std::int32_t>(right)),
          run_between(static_cast<std::int32_t>(bottom), static_cast<std::int32_t>(top))};
}

[[gnu::flatten]] CellBoxes::CellBoxes(const Areas& areas) {
  const auto [left, right] = sides_in_cells(areas.center.x, areas.reach.x);
  const auto [bottom, top] = sides_in_cells(areas.center.y, areas.reach.y);
  left_ = left.truncated();
  right_ = right.truncated();
  bottom_ = bottom.truncated();
  top_ = top.truncated();
}

void HazardCells::clear() {
  blocks_.clear();
  size_ = 0;
}

void HazardCells::find(CellBox box, std::uint32_t first, std::uint32_t end,
                       std::vector<std::uint32_t>& places) const {
  places.clear();
  find_overlaps(blocks_.data(), first, end, box, places);
}

}  // namespace tutti
