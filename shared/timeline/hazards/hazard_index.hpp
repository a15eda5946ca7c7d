#pragma once

#include "shared/timeline/baked_level.hpp"
#include "shared/timeline/hazards/hazard_cells.hpp"

namespace tutti {

class HazardBounds;
struct Periods;

// Where a level's hazards may be in each slice of its time, whatever the seed. A slice lasts from
// half a second to a second, or as much longer as it takes to keep the index within its limit.
class HazardIndex {
 public:
  // Bounds the entries, of 8 bytes for a hazard in a slice, beyond two for every hazard.
  static constexpr std::size_t kMostEntries = std::size_t{1} << 22;

  // A stretch of a slice's lists whose hazards are bounded in one space. It begins where the one
  // before it ends.
  struct Group {
    InstanceIndex flock = kNoInstance;  // The parent of a flock, or else none for the world.
    float largest_radius = 0;
    std::uint32_t bounded_end = 0;
    std::uint32_t unbounded_end = 0;
  };

  // Every hazard that is alive at some time of the slice is in one of its lists.
  struct Slice {
    std::vector<InstanceIndex> bounded;
    HazardCells cells;                     // Where the bounded hazards lie.
    std::vector<InstanceIndex> unbounded;  // Mostly those whose place depends on the seed.
    std::vector<Group> groups;
  };

  // Reads only the level, its instances and their colliders.
  explicit HazardIndex(const BakedLevel& baked);

  // The first and the last slice also hold all time before and after the level.
  [[nodiscard]] std::size_t slice_at(LevelTime time) const;
  [[nodiscard]] const Slice& slice(std::size_t number) const { return slices_[number]; }
  // A stretch of 2 to this power units lasts from half a second to a second.
  [[nodiscard]] int second_bits() const { return second_bits_; }
  [[nodiscard]] int slice_bits() const { return slice_bits_; }
  // As HazardBounds gives it.
  [[nodiscard]] float radius(InstanceIndex hazard) const { return radii_[hazard]; }
  [[nodiscard]] std::size_t most_in_a_slice() const { return most_in_a_slice_; }
  [[nodiscard]] std::size_t most_unbounded_in_a_slice() const { return most_unbounded_; }

 private:
  [[nodiscard]] std::pair<std::size_t, std::size_t> slices_of(const Instance& instance) const;
  [[nodiscard]] Periods periods_from(std::size_t slice) const;
  void choose_slice_length(const BakedLevel& baked, std::span<const InstanceIndex> hazards);
  void make_slices(const BakedLevel& baked, std::span<const InstanceIndex> hazards);
  void add(InstanceIndex hazard, const Instance& instance, bool is_in_flock, HazardBounds& bounds);
  void end_group(InstanceIndex flock, float largest_radius);

  LevelTime length_;
  int second_bits_;
  int slice_bits_;
  std::size_t most_in_a_slice_ = 0;
  std::size_t most_unbounded_ = 0;
  std::vector<Slice> slices_;
  std::vector<float> radii_;  // By instance.
};

}  // namespace tutti
