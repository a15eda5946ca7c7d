#include "shared/timeline/hazards/hazard_index.hpp"

#include <algorithm>

#include "shared/timeline/hazards/flocks.hpp"
#include "shared/timeline/hazards/hazard_bounds.hpp"
#include "shared/timeline/hazards/prefetch.hpp"

namespace tutti {
namespace {

constexpr LevelTime kBeyondAnyLife{std::int64_t{1} << 60};
constexpr std::size_t kMostBakedParents = 256;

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
  std::vector<InstanceIndex> hazards = hazards_of(baked);
  choose_slice_length(baked, hazards);
  make_slices(baked, hazards);

  // Hazard by hazard, so that each one's keys are read once and in order.
  HazardBounds bounds{baked.level(), baked.instances(), std::nullopt,
                      std::min(hazards.size(), kMostBakedParents)};
  const std::span<const Instance> instances = baked.instances();
  const std::vector<Flock> flocks = take_flocks(baked, bounds, hazards);
  for_each_fetched(hazards, instances,
                   [&](InstanceIndex hazard) { add(hazard, instances[hazard], false, bounds); });
  end_group(kNoInstance, 0);
  for (const Flock& flock : flocks) {
    for (const InstanceIndex member : flock.members) add(member, instances[member], true, bounds);
    end_group(flock.parent, flock.largest_radius);
  }
  for (const Slice& slice : slices_) {
    most_unbounded_ = std::max(most_unbounded_, slice.unbounded.size());
  }
}

void HazardIndex::end_group(InstanceIndex flock, float largest_radius) {
  for (Slice& slice : slices_) {
    const Group before = slice.groups.empty() ? Group{} : slice.groups.back();
    const Group group{flock, largest_radius, static_cast<std::uint32_t>(slice.bounded.size()),
                      static_cast<std::uint32_t>(slice.unbounded.size())};
    if (group.bounded_end > before.bounded_end || group.unbounded_end > before.unbounded_end) {
      slice.groups.push_back(group);
    }
  }
}

void HazardIndex::add(InstanceIndex hazard, const Instance& instance, bool is_in_flock,
                      HazardBounds& bounds) {
  radii_[hazard] = bounds.radius(hazard);
  const auto [first, last] = slices_of(instance);
  Slice* const slices = slices_.data();
  for (std::size_t base = first; base <= last; base += kPeriods) {
    const Periods periods = periods_from(base);
    const Areas areas = is_in_flock ? bounds.areas_in_flock(hazard, radii_[hazard], periods)
                                    : bounds.areas(hazard, radii_[hazard], periods);
    const CellBoxes boxes{areas};
    const Float8 doubts = areas.doubts();
    const std::size_t count = std::min(kPeriods, last + 1 - base);
    for (std::size_t period = 0; period < count; ++period) {
      Slice& slice = slices[base + period];
      if (!std::isnan(doubts[period])) {
        slice.bounded.push_back(hazard);
        slice.cells.add(boxes[period]);
      } else {
        slice.unbounded.push_back(hazard);
      }
    }
  }
}

Periods HazardIndex::periods_from(std::size_t slice) const {
  Periods periods = Periods::numbered_from(static_cast<std::int64_t>(slice), slice_bits_);
  if (slice == 0) periods.edges.front() = LevelTime{} - kBeyondAnyLife;
  for (std::size_t edge = slices_.size() - slice; edge <= kPeriods; ++edge) {
    periods.edges[edge] = kBeyondAnyLife;
  }
  return periods;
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
    present += arrivals[number];
    slices_[number].bounded.reserve(present);
    slices_[number].cells.reserve(present);
    most_in_a_slice_ = std::max(most_in_a_slice_, present);
  }
}

}  // namespace tutti
