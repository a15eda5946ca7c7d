#include "shared/timeline/hazard_index.hpp"

#include <algorithm>

#include "shared/timeline/hazard_bounds.hpp"

namespace tutti {
namespace {

constexpr LevelTime kBeyondAnyLife{std::int64_t{1} << 60};
constexpr std::size_t kMostBakedParents = 1024;

std::vector<InstanceIndex> hazards_of(const BakedLevel& baked) {
  const std::span<const Instance> instances = baked.instances();
  std::vector<InstanceIndex> hazards;
  for (InstanceIndex i = 0; i < instances.size(); ++i) {
    const bool ever_lives = instances[i].alive_from < instances[i].alive_until;
    if (ever_lives && baked.collider(i) != nullptr) hazards.push_back(i);
  }
  return hazards;
}

int bits_of_a_second(int fps) {
  return std::countr_zero(std::bit_floor(static_cast<std::uint64_t>(fps * kUnitsPerFrame)));
}

}  // namespace

HazardIndex::HazardIndex(const BakedLevel& baked)
    : length_(baked.level().length),
      second_bits_(bits_of_a_second(baked.level().fps)),
      slice_bits_(second_bits_),
      radii_(baked.instances().size()) {
  const std::vector<InstanceIndex> hazards = hazards_of(baked);
  choose_slice_length(baked, hazards);
  make_slices(baked, hazards);

  // Hazard by hazard, so that each one's keys are read once and in order.
  HazardBounds bounds{baked.level(), baked.instances(), std::nullopt,
                      std::min(hazards.size() * 4, kMostBakedParents)};
  for (const InstanceIndex hazard : hazards) {
    const auto [first, last] = slices_of(baked.instances()[hazard]);
    radii_[hazard] = bounds.radius(hazard);
    for (Slice& lived : std::span{slices_}.subspan(first, last - first + 1)) {
      const Area area = bounds.area(hazard, radii_[hazard], lived.period);
      if (area.is_known()) {
        lived.bounded.add(hazard, area);
      } else {
        lived.unbounded.push_back(hazard);
      }
    }
  }
}

std::size_t HazardIndex::slice_at(LevelTime time) const {
  return static_cast<std::size_t>(std::clamp(time, LevelTime{}, length_).units >> slice_bits_);
}

std::pair<std::size_t, std::size_t> HazardIndex::slices_of(const Instance& instance) const {
  return {slice_at(instance.alive_from), slice_at(instance.alive_until - LevelTime{1})};
}

void HazardIndex::choose_slice_length(const BakedLevel& baked,
                                      std::span<const InstanceIndex> hazards) {
  for (;; ++slice_bits_) {
    std::size_t entries = 0;
    for (const InstanceIndex hazard : hazards) {
      const auto [first, last] = slices_of(baked.instances()[hazard]);
      entries += last - first + 1;
    }
    if (entries <= kMostEntries + 2 * hazards.size()) return;
  }
}

void HazardIndex::make_slices(const BakedLevel& baked, std::span<const InstanceIndex> hazards) {
  slices_.resize(slice_at(length_) + 1);
  std::vector<std::ptrdiff_t> arrivals(slices_.size() + 1);
  for (const InstanceIndex hazard : hazards) {
    const auto [first, last] = slices_of(baked.instances()[hazard]);
    ++arrivals[first];
    --arrivals[last + 1];
  }
  std::size_t present = 0;
  for (std::size_t number = 0; number < slices_.size(); ++number) {
    const LevelTime first{static_cast<std::int64_t>(number) << slice_bits_};
    slices_[number].period = {first, first + LevelTime{(std::int64_t{1} << slice_bits_) - 1}};
    present += arrivals[number];
    slices_[number].bounded.reserve(present);
    most_in_a_slice_ = std::max(most_in_a_slice_, present);
  }
  slices_.front().period.first = LevelTime{} - kBeyondAnyLife;
  slices_.back().period.last = kBeyondAnyLife;
}

}  // namespace tutti
