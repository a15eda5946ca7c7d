#include "shared/timeline/timeline.hpp"

#include "shared/timeline/exact/level_tracks.hpp"
#include "shared/timeline/hazards/hazard_finder.hpp"
#include "shared/timeline/simd/live_scene.hpp"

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

}  // namespace

struct Timeline::State {
  State(std::shared_ptr<const BakedLevel> baked_level, Seed match_seed)
      : baked(std::move(baked_level)),
        seed(match_seed),
        scene(*baked, seed),
        hazards(*baked, seed) {}

  const Camera& camera_at(LevelTime time) {
    return camera.at(time,
                     [&](Camera& stale) { stale = steady_camera_at(baked->level(), seed, time); });
  }

  std::shared_ptr<const BakedLevel> baked;
  Seed seed;
  LiveScene scene;
  HazardFinder hazards;
  LastInstant<Camera> camera;
  LastInstant<PlayerRules> player;
};

Timeline::Timeline(std::shared_ptr<const BakedLevel> baked, Seed seed)
    : state_(std::make_unique<State>(std::move(baked), seed)) {}
Timeline::Timeline(Timeline&&) noexcept = default;
Timeline& Timeline::operator=(Timeline&&) noexcept = default;
Timeline::~Timeline() = default;

const BakedLevel& Timeline::baked() const { return *state_->baked; }
Seed Timeline::seed() const { return state_->seed; }

const Scene& Timeline::sample(LevelTime time, Vec2 viewer) {
  return state_->scene.move_to(time, viewer);
}

Hash64 Timeline::scene_hash(LevelTime time) {
  sample(time);
  return state_->scene.hash();
}

void Timeline::interrupt_when(const std::atomic<bool>& flag) {
  state_->scene.interrupt_by({&flag});
  state_->hazards.interrupt_by({&flag});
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
