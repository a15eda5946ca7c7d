#include "shared/timeline/level_cost.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "shared/math/trig.hpp"
#include "shared/timeline/exact/level_tracks.hpp"
#include "shared/timeline/hazards/hazard_finder.hpp"
#include "shared/timeline/hazards/hazard_index.hpp"

namespace tutti {
namespace {

// The prices, in microseconds.
constexpr double kPosePrice = 0.15;
constexpr double kSummedKeyPrice = 0.01;  // A relative key is summed from the start of its run.
constexpr double kTrianglePrice = 0.006;
constexpr double kSievePrice = 0.02;
constexpr double kBoundsPrice = 0.3;
constexpr double kPassedKeyPrice = 0.005;
constexpr double kBirthPrice = 0.5;  // An object enters a scene.
constexpr double kHashPrice = 0.05;  // An object that was there already is moved and hashed.

constexpr double kTicksPerSceneHash = 60;
// The players of a match share the poses and bounds of this many hazards.
constexpr double kSharedHazards = 2048;

// What a track costs beyond a pose: each time that it is read, and to pass all its keys.
struct KeyCost {
  double reading = 0;
  double passing = 0;

  template <class... Tracks>
  explicit KeyCost(const Tracks&... tracks) {
    (add(tracks), ...);
  }

  template <class Value>
  void add(const Track<Value>& track) {
    double run = 0;
    double longest = 0;
    for (const Key<Value>& key : track) {
      run = key.relative ? run + 1 : 0;
      longest = std::max(longest, run);
    }
    reading += 2 * longest * kSummedKeyPrice;
    passing += static_cast<double>(track.size()) * kPassedKeyPrice;
  }
};

// The costs of the instances that are alive in one slice of the hazard index.
struct SliceCost {
  double hashing = 0;  // What a scene hash usually costs.
  double hazards = 0;
  double scene = 0;  // These three are at their worst.
  double posing = 0;
  double triangles = 0;

  void add(const SliceCost& more, double sign = 1) {
    hashing += sign * more.hashing;
    hazards += sign * more.hazards;
    scene += sign * more.scene;
    posing += sign * more.posing;
    triangles += sign * more.triangles;
  }
};

bool reaches_into(const Circle& tile, const View& view) {
  const Vec2 local = rotate({view.heading.x, -view.heading.y}, tile.center - view.center);
  const float reach = tile.radius * (std::abs(view.heading.x) + std::abs(view.heading.y));
  return std::abs(local.x) <= view.size.x / 2 + reach &&
         std::abs(local.y) <= view.size.y / 2 + reach;
}

class CostSurvey {
 public:
  explicit CostSurvey(const BakedLevel& baked)
      : baked_(baked), level_(baked.level()), finder_(baked, kSeed) {
    const CameraTracks& camera = level_.camera;
    stage_ = 2 * kPosePrice + KeyCost{camera.position, camera.rotation,    camera.zoom,
                                      camera.pivot,    level_.player.size, level_.player.speed}
                                  .reading;
    for (const Instance& instance : baked.instances()) {
      const Object& object = *instance.object;
      keys_.emplace_back(object.position, object.rotation, object.scale, object.size,
                         object.anchor_min, object.anchor_max, object.pivot);
    }
    chains_.resize(keys_.size());
    posed_in_.resize(keys_.size());
    add_up_slices();
  }

  LevelCost cost() {
    LevelCost cost;
    for (const SliceCost& slice : slices_) {
      const bool is_shared = slice.hazards <= kSharedHazards;
      cost.worst_shared =
          std::max(cost.worst_shared, stage_ + slice.scene + (is_shared ? slice.posing : 0));
      cost.worst_for_each_player =
          std::max(cost.worst_for_each_player, slice.triangles + (is_shared ? 0 : slice.posing));
    }
    double usual = 0;
    for (const std::size_t slice : slices_to_sample()) {
      const double scene = slices_[slice].hashing / kTicksPerSceneHash;
      for (const LevelTime time : {middle_of(slice), last_births_[slice]}) {
        if (spent_ > kMostSpent) break;
        usual = std::max(usual, stage_ + scene + most_crowded_place(time));
      }
    }
    cost.usual = static_cast<std::size_t>(std::ceil(usual));
    return cost;
  }

 private:
  static constexpr Seed kSeed{1};
  static constexpr std::size_t kSamples = 16;
  // No further instant is sampled once the searches may have cost this much.
  static constexpr double kMostSpent = 500'000;

  // A scene reads the tracks of a parent afresh for each child that follows it late.
  [[nodiscard]] double delay_price_of(const Instance& instance) const {
    const bool is_late = instance.object->delay != PerTransform<LevelTime>{};
    return is_late && instance.parent != kNoInstance ? kPosePrice + keys_[instance.parent].reading
                                                     : 0;
  }

  // What it costs to pose an instance and all its ancestors.
  double chain_of(InstanceIndex index) {
    if (chains_[index] > 0) return chains_[index];
    const Instance& instance = baked_.instances()[index];
    double above = instance.root == Root::camera ? stage_ : 0;
    if (instance.parent != kNoInstance) {
      above =
          chain_of(instance.parent) + keys_[instance.parent].reading;  // A delay reads it again.
    }
    return chains_[index] = above + kPosePrice + keys_[index].reading;
  }

  [[nodiscard]] double triangles_of(InstanceIndex hazard) const {
    return static_cast<double>(baked_.collider(hazard)->triangles.size()) * kTrianglePrice;
  }

  void add_up_slices() {
    const HazardIndex& index = baked_.hazard_index();
    slices_.resize(index.slice_at(level_.length) + 2);
    last_births_.resize(slices_.size());
    for (InstanceIndex i = 0; i < keys_.size(); ++i) {
      const Instance& instance = baked_.instances()[i];
      if (instance.alive_from >= instance.alive_until) continue;
      SliceCost own{.hashing = kHashPrice + delay_price_of(instance),
                    .scene = kBirthPrice + chain_of(i) + keys_[i].passing};
      if (baked_.collider(i) != nullptr) {
        LevelTime& last_birth = last_births_[index.slice_at(instance.alive_from)];
        last_birth = std::max(last_birth, instance.alive_from);
        deepest_ = std::max<int>(deepest_, instance.depth);
        own.hazards = 1;
        own.posing = chain_of(i) + kBoundsPrice * (instance.depth + 1) + keys_[i].passing;
        own.triangles = kSievePrice + triangles_of(i);
      }
      slices_[index.slice_at(instance.alive_from)].add(own);
      slices_[index.slice_at(instance.alive_until - LevelTime{1}) + 1].add(own, -1);
    }
    slices_.pop_back();
    for (std::size_t i = 1; i < slices_.size(); ++i) slices_[i].add(slices_[i - 1]);
  }

  // Gives the dearest slice of each part of the level, and the dearest of them first.
  [[nodiscard]] std::vector<std::size_t> slices_to_sample() const {
    const auto price = [&](std::size_t i) {
      return slices_[i].posing + slices_[i].triangles + slices_[i].scene;
    };
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < slices_.size(); ++i) {
      if (i * kSamples / slices_.size() >= chosen.size()) chosen.push_back(i);
      if (price(i) > price(chosen.back())) chosen.back() = i;
    }
    std::ranges::stable_sort(chosen, std::greater{}, price);
    return chosen;
  }

  [[nodiscard]] LevelTime middle_of(std::size_t slice) const {
    const int bits = baked_.hazard_index().slice_bits();
    const std::int64_t begin = static_cast<std::int64_t>(slice) << bits;
    return {std::midpoint(begin, std::min(begin + (std::int64_t{1} << bits), level_.length.units))};
  }

  // Each ancestor of the hazards that are near is posed once.
  double search_price(LevelTime time, const Circle& circle) {
    const auto sieved = static_cast<double>(finder_.all_near(time, circle, near_));
    double price = sieved * (sieved <= kSharedHazards ? kSievePrice : kBoundsPrice);
    ++searches_;
    for (const InstanceIndex hazard : near_) {
      price += triangles_of(hazard);
      for (InstanceIndex i = hazard; i != kNoInstance && posed_in_[i] != searches_;
           i = baked_.instances()[i].parent) {
        posed_in_[i] = searches_;
        price += kPosePrice + keys_[i].reading + delay_price_of(baked_.instances()[i]);
      }
    }
    // The search only bounded them, but each that it sieved may have had a long chain.
    spent_ += sieved * kBoundsPrice * (deepest_ + 1);
    return price;
  }

  // Divides the view into square tiles, and the dearest tile again, until one is as small as an
  // avatar.
  double most_crowded_place(LevelTime time) {
    constexpr float kAvatarReach = 0.25F;
    constexpr int kMostRounds = 8;
    const View view = steady_camera_at(level_, kSeed, time).view;
    Circle dearest{view.center, length(view.size) / 2};
    double price = 0;
    for (int round = 0; round < kMostRounds && dearest.radius > kAvatarReach; ++round) {
      const Circle whole = dearest;
      price = 0;
      for (const float row : {-0.75F, -0.25F, 0.25F, 0.75F}) {
        for (const float column : {-0.75F, -0.25F, 0.25F, 0.75F}) {
          const Circle tile{whole.center + Vec2{column, row} * whole.radius, whole.radius / 4};
          const double own = reaches_into(tile, view) ? search_price(time, tile) : 0;
          if (own > price) dearest = tile;
          price = std::max(price, own);
        }
      }
      if (price == 0) break;
    }
    return price;
  }

  const BakedLevel& baked_;
  const Level& level_;
  HazardFinder finder_;
  double stage_ = 0;           // What the camera's and the player's tracks cost.
  std::vector<KeyCost> keys_;  // These two go by instance.
  std::vector<double> chains_;
  std::vector<SliceCost> slices_;
  std::vector<LevelTime> last_births_;  // When the last of each slice's new hazards appears.
  std::vector<InstanceIndex> near_;
  std::vector<std::uint32_t> posed_in_;  // By instance: the latest search that priced its pose.
  std::uint32_t searches_ = 0;
  int deepest_ = 0;
  double spent_ = 0;
};

}  // namespace

LevelCost cost_of(const BakedLevel& baked) { return CostSurvey{baked}.cost(); }

}  // namespace tutti
