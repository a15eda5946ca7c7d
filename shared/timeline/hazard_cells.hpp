#pragma once

#include <array>
#include <vector>

#include "shared/level/instances.hpp"
#include "shared/timeline/hazard_area.hpp"

namespace tutti {

// Hazards, each with its area rounded out to cells of a grid that wraps around. That takes four
// bytes, so a search compares many at once, and it needs no knowledge of a level's extent.
class HazardCells {
 public:
  void reserve(std::size_t hazards) { blocks_.reserve((hazards + kBlockSize - 1) / kBlockSize); }
  void clear();
  void add(InstanceIndex instance, const Area& area);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] InstanceIndex instance(std::size_t place) const {
    return blocks_[place / kBlockSize].instances[place % kBlockSize];
  }
  // Replaces `places` with those of all hazards that overlap `area`, and of some that do not.
  void find(const Area& area, std::vector<std::uint32_t>& places) const;

 private:
  static constexpr std::size_t kBlockSize = 64;
  using Column = std::array<std::uint8_t, kBlockSize>;

  struct Block {
    Column left;
    Column width;
    Column bottom;
    Column height;
    std::array<InstanceIndex, kBlockSize> instances;
  };

  std::vector<Block> blocks_;
  std::size_t size_ = 0;
};

}  // namespace tutti
