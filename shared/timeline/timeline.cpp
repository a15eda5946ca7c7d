#include "shared/timeline/timeline.hpp"

#include "shared/timeline/hazard_finder.hpp"
#include "shared/timeline/look.hpp"
#include "shared/timeline/scene_hash.hpp"
#include "shared/timeline/stage.hpp"

namespace tutti {
namespace {

// Keeps a value for the last instant that it was asked for.
template <class T>
class LastInstant {
 public:
  template <class Update>
  const T& at(LevelTime time, const Update& update) {
    if (time_ != time) update(value_);
    time_ = time;
    return value_;
  }

 private:
  std::optional<LevelTime> time_;
  T value_;
};

// The poses of one instant, each computed when it is first needed.
class PoseCache {
 public:
  explicit PoseCache(std::size_t instances) : slots_(instances) {}

  void move_to(const Moment& moment, const Camera& camera, Vec2 viewer) {
    if (moment.time != moment_.time || viewer != viewer_) entries_.clear();
    moment_ = moment;
    camera_ = camera;
    viewer_ = viewer;
  }

  // It holds until the next call.
  const Pose& pose(InstanceIndex index) {
    const std::uint32_t slot = slots_[index];
    if (slot < entries_.size() && entries_[slot].instance == index) return entries_[slot].pose;

    const Instance& instance = moment_.instances[index];
    const Pose computed =
        instance.parent == kNoInstance
            ? pose_under(root_pose(instance.root, camera_, viewer_), instance, moment_)
            : pose_under(pose(instance.parent), instance, moment_);
    slots_[index] = static_cast<std::uint32_t>(entries_.size());
    entries_.push_back({index, computed});
    return entries_.back().pose;
  }

 private:
  struct Entry {
    InstanceIndex instance = 0;
    Pose pose;
  };

  Moment moment_;
  Camera camera_;
  Vec2 viewer_;
  std::vector<Entry> entries_;
  // Where each instance's entry is. A stale slot is told by its entry, so none is ever cleared.
  std::vector<std::uint32_t> slots_;
};

}  // namespace

struct Timeline::State {
  State(std::shared_ptr<const BakedLevel> baked_level, Seed match_seed)
      : baked(std::move(baked_level)),
        seed(match_seed),
        poses(baked->instances().size()),
        hazards(*baked, seed) {}

  [[nodiscard]] Moment moment_at(LevelTime time) const {
    return {baked->instances(), baked->level().hierarchy, seed, time};
  }

  const Camera& camera_at(LevelTime time) {
    return camera.at(time,
                     [&](Camera& stale) { stale = steady_camera_at(baked->level(), seed, time); });
  }

  std::shared_ptr<const BakedLevel> baked;
  Seed seed;
  PoseCache poses;
  HazardFinder hazards;
  LastInstant<Camera> camera;
  LastInstant<PlayerRules> player;
  std::vector<InstanceIndex> alive;
  Scene scene;
};

Timeline::Timeline(std::shared_ptr<const BakedLevel> baked, Seed seed)
    : state_(std::make_unique<State>(std::move(baked), seed)) {}
Timeline::Timeline(Timeline&&) noexcept = default;
Timeline& Timeline::operator=(Timeline&&) noexcept = default;
Timeline::~Timeline() = default;

const BakedLevel& Timeline::baked() const { return *state_->baked; }
Seed Timeline::seed() const { return state_->seed; }

const Scene& Timeline::sample(LevelTime time, Vec2 viewer) {
  State& state = *state_;
  const Moment moment = state.moment_at(time);
  set_stage(state.scene, baked().level(), state.seed, time);
  state.poses.move_to(moment, state.scene.camera, viewer);
  baked().spans().find(time, state.alive);
  for (const InstanceIndex index : state.alive) {
    add_to_scene(state.scene, baked(), index, state.poses.pose(index), moment);
  }
  return state.scene;
}

Hash64 Timeline::scene_hash(LevelTime time) {
  return hash_scene(sample(time), baked().instances());
}

View Timeline::view(LevelTime time) { return state_->camera_at(time).view; }

PlayerRules Timeline::player_rules(LevelTime time) {
  return state_->player.at(
      time, [&](PlayerRules& stale) { stale = player_rules_at(baked().level(), seed(), time); });
}

Vec2 Timeline::checkpoint_position(std::size_t checkpoint) {
  return rolled_position(baked().level().checkpoints.at(checkpoint), seed());
}

std::optional<Hazard> Timeline::first_hazard_touching(LevelTime time, const Circle& circle) {
  return state_->hazards.first_touching(time, circle);
}

void Timeline::hazards_touching(LevelTime time, const Circle& circle, std::vector<Hazard>& found) {
  state_->hazards.all_touching(time, circle, found);
}

}  // namespace tutti
