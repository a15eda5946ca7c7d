#include "shared/timeline/hazards/hazard_finder.hpp"

#include <algorithm>

#include "shared/timeline/exact/level_tracks.hpp"
#include "shared/timeline/exact/look.hpp"
#include "shared/timeline/hazards/flocks.hpp"
#include "shared/timeline/hazards/hazard_bounds.hpp"
#include "shared/timeline/hazards/hazard_index.hpp"

// A hazard passes three sieves before it is evaluated: its cells in the slice, that it is alive,
// and its area in the beat, which is an eighth of the shortest slice.
namespace tutti {
namespace {

// The shortest slice is called a second here. Its beats are bounded together.
constexpr int kBeatsInSecondBits = std::countr_zero(kPeriods);

// These limits keep a finder under 1 MB, and 128 bytes for each hazard whose place is random.
constexpr std::size_t kRolledSeconds = 4;  // Prediction and the dodge bot each span two or three.
constexpr std::size_t kMostRolledInSlice = 32'768;
constexpr std::size_t kMostBeatAreas = 2048;
constexpr std::size_t kMostBoxes = 4096;
constexpr std::size_t kMostParents = 256;
constexpr std::size_t kMostParentAreas = 64;

// The hazards of one instant take consecutive slots, and so never push each other out.
std::size_t first_slot_of(std::int64_t when) {
  return static_cast<std::uint64_t>(when) * 0x9e37'79b9'7f4a'7c15 >> 40;
}

}  // namespace

class HazardFinder::State {
 public:
  State(const BakedLevel& baked, Seed seed)
      : baked_(baked),
        index_(baked.hazard_index()),
        moment_{baked.instances(), baked.level().hierarchy, seed, {}},
        bounds_(baked.level(), baked.instances(), seed,
                std::min(index_.most_in_a_slice(), kMostParentAreas)),
        beat_areas_(slots_up_to(kMostBeatAreas)),
        boxes_(slots_up_to(kMostBoxes)),
        parents_(slots_up_to(kMostParents)) {}

  // Calls `visit` with each live hazard that may touch the circle, and its place in the slice.
  template <class Visit>
  void for_each_near(LevelTime time, const Circle& circle, const Visit& visit) {
    moment_.time = time;
    second_ = time.units >> index_.second_bits();
    const HazardIndex::Slice& slice = index_.slice(index_.slice_at(time));
    HazardIndex::Group before;
    for (const HazardIndex::Group& group : slice.groups) {
      const std::optional<Area> around =
          group.flock == kNoInstance
              ? Area::around(circle)
              : area_in_flock(circle, kept_pose(group.flock), group.largest_radius);
      if (around) search_group(slice, before, group, *around, visit);
      before = group;
    }
  }

  void interrupt_by(Interruption interruption) { moment_.interruption = interruption; }
  // How many hazards have passed the first sieve so far.
  [[nodiscard]] std::size_t sieved() const { return sieved_; }

  // At the instant of the latest search.
  std::optional<Hazard> touching(InstanceIndex instance, std::size_t place, const Circle& circle) {
    moment_.interruption.check();
    const std::optional<Affine>& box =
        boxes_.get(first_slot_of(moment_.time.units) + place, instance, moment_.time,
                   [&] { return box_of(pose(instance)); });
    const Mesh* collider = baked_.collider(instance);
    if (!box || !touches(circle, *collider, *box) || !hurts(instance)) return std::nullopt;
    return Hazard{instance, *box, collider};
  }

 private:
  using CellsByBeat = std::array<HazardCells, kPeriods>;

  struct RolledSecond {
    std::optional<std::int64_t> second;
    CellsByBeat cells;
  };

  [[nodiscard]] int beat_bits() const { return index_.second_bits() - kBeatsInSecondBits; }
  [[nodiscard]] std::size_t slots_up_to(std::size_t limit) const {
    return std::min(16 * index_.most_in_a_slice(), limit);
  }

  template <class Visit>
  void search_group(const HazardIndex::Slice& slice, const HazardIndex::Group& before,
                    const HazardIndex::Group& group, const Area& around, const Visit& visit) {
    const std::size_t beat = static_cast<std::size_t>(moment_.time.units >> beat_bits()) % kPeriods;
    const auto sieve = [&](InstanceIndex instance, std::size_t place) {
      ++sieved_;
      if (!moment_.instances[instance].is_alive(moment_.time)) return;
      if (!beat_areas(instance, place, group)[beat].is_apart_from(around)) visit(instance, place);
    };
    const CellBox box = cell_box(around);
    slice.cells.find(box, before.bounded_end, group.bounded_end, places_);
    for (const std::uint32_t place : places_) {
      if (beat_areas_.has(first_slot_of(second_) + place, slice.bounded[place], second_)) continue;
      bounds_.prefetch_keys(slice.bounded[place], moment_.time);
    }
    for (const std::uint32_t place : places_) sieve(slice.bounded[place], place);
    if (group.unbounded_end == before.unbounded_end) return;

    const HazardCells& rolled = rolled_cells(slice)[beat];
    const std::uint32_t rolled_end = std::clamp(static_cast<std::uint32_t>(rolled.size()),
                                                before.unbounded_end, group.unbounded_end);
    const std::size_t base = slice.bounded.size();
    if (rolled_end > before.unbounded_end) {
      rolled.find(box, before.unbounded_end, rolled_end, places_);
      for (const std::uint32_t place : places_) sieve(slice.unbounded[place], base + place);
    }
    for (std::size_t place = rolled_end; place < group.unbounded_end; ++place) {
      sieve(slice.unbounded[place], base + place);
    }
  }

  // The first of the slice's unbounded hazards, as this seed bounds them in this second.
  const CellsByBeat& rolled_cells(const HazardIndex::Slice& slice) {
    constexpr std::size_t kAhead = 3;
    RolledSecond& rolled = rolled_[static_cast<std::size_t>(second_) % kRolledSeconds];
    if (rolled.second == second_) return rolled.cells;
    rolled.second = second_;
    const std::size_t count = std::min(slice.unbounded.size(), kMostRolledInSlice);
    for (HazardCells& cells : rolled.cells) {
      cells.clear();
      cells.reserve(std::min(index_.most_unbounded_in_a_slice(), kMostRolledInSlice));
    }
    auto group = slice.groups.begin();
    for (std::size_t place = 0; place < count; ++place) {
      while (group->unbounded_end <= place) ++group;
      if (place + kAhead < count)
        bounds_.prefetch_keys(slice.unbounded[place + kAhead], moment_.time);
      const CellBoxes boxes{
          beat_areas(slice.unbounded[place], slice.bounded.size() + place, *group)};
      for (std::size_t beat = 0; beat < kPeriods; ++beat) rolled.cells[beat].add(boxes[beat]);
    }
    return rolled.cells;
  }

  const Areas& beat_areas(InstanceIndex instance, std::size_t place,
                          const HazardIndex::Group& group) {
    return beat_areas_.get(first_slot_of(second_) + place, instance, second_, [&] {
      moment_.interruption.check();
      const Periods beats = Periods::numbered_from(second_ << kBeatsInSecondBits, beat_bits());
      const float radius = index_.radius(instance);
      return group.flock == kNoInstance ? bounds_.areas(instance, radius, beats)
                                        : bounds_.areas_in_flock(instance, radius, beats);
    });
  }

  const Pose& kept_pose(InstanceIndex parent) {
    return parents_.get(parent, parent, moment_.time, [&] { return pose(parent); });
  }

  Pose pose(InstanceIndex index) {
    const Instance& instance = moment_.instances[index];
    if (instance.parent != kNoInstance)
      return pose_under(kept_pose(instance.parent), instance, moment_);
    if (instance.root == Root::world) return pose_under({}, instance, moment_);
    const Camera camera = steady_camera_at(baked_.level(), moment_.seed, moment_.time);
    return pose_under(root_pose(instance.root, camera, {}), instance, moment_);
  }

  bool hurts(InstanceIndex index) {
    const Instance& instance = moment_.instances[index];
    if (instance.object->hurts_when == HurtsWhen::always) return true;
    if (theme_time_ != moment_.time) theme_ = theme_at(baked_.level(), moment_.time);
    theme_time_ = moment_.time;
    return is_armed(instance, moment_, theme_);
  }

  const BakedLevel& baked_;
  const HazardIndex& index_;
  Moment moment_;
  std::int64_t second_ = 0;
  HazardBounds bounds_;
  std::array<RolledSecond, kRolledSeconds> rolled_;
  Memo<std::int64_t, Areas> beat_areas_;
  Memo<LevelTime, std::optional<Affine>> boxes_;
  Memo<LevelTime, Pose> parents_;
  std::optional<LevelTime> theme_time_;
  Palette theme_;
  std::vector<std::uint32_t> places_;
  std::size_t sieved_ = 0;
};

HazardFinder::HazardFinder(const BakedLevel& baked, Seed seed)
    : state_(std::make_unique<State>(baked, seed)) {}
HazardFinder::~HazardFinder() = default;

std::optional<Hazard> HazardFinder::first_touching(LevelTime time, const Circle& circle) {
  std::optional<Hazard> first;
  state_->for_each_near(time, circle, [&](InstanceIndex instance, std::size_t place) {
    if (first && first->instance < instance) return;
    if (const auto hazard = state_->touching(instance, place, circle)) first = hazard;
  });
  return first;
}

std::size_t HazardFinder::all_near(LevelTime time, const Circle& circle,
                                   std::vector<InstanceIndex>& found) {
  const std::size_t before = state_->sieved();
  found.clear();
  state_->for_each_near(time, circle, [&](InstanceIndex instance, std::size_t /*place*/) {
    found.push_back(instance);
  });
  return state_->sieved() - before;
}

void HazardFinder::interrupt_by(Interruption interruption) { state_->interrupt_by(interruption); }

void HazardFinder::all_touching(LevelTime time, const Circle& circle, std::vector<Hazard>& found) {
  found.clear();
  state_->for_each_near(time, circle, [&](InstanceIndex instance, std::size_t place) {
    if (const auto hazard = state_->touching(instance, place, circle)) found.push_back(*hazard);
  });
  std::ranges::sort(found, {}, &Hazard::instance);
}

}  // namespace tutti
