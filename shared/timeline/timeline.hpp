#pragma once

#include "shared/core/hash.hpp"
#include "shared/timeline/baked_level.hpp"
#include "shared/timeline/interruption.hpp"
#include "shared/timeline/scene.hpp"

// Turns a level into what is on screen, and what hurts, at any instant.
//
// A BakedLevel is made once and shared by every match on that level. A Timeline adds a seed and its
// own caches, so it serves one thread. exact/ defines the result; simd/ and hazards/ must reach the
// same bits, only sooner.
namespace tutti {

struct Hazard {
  InstanceIndex instance = 0;
  Affine box;
  const Mesh* collider = nullptr;

  friend bool operator==(const Hazard&, const Hazard&) = default;
};

// A level with its seed: a pure function of time. Any instant may be asked for in any order. The
// methods are not const only because they keep caches, so each thread needs its own Timeline.
class Timeline {
 public:
  Timeline(std::shared_ptr<const BakedLevel> baked, Seed seed);
  Timeline(Timeline&&) noexcept;
  Timeline& operator=(Timeline&&) noexcept;
  ~Timeline();

  [[nodiscard]] const BakedLevel& baked() const;
  [[nodiscard]] Seed seed() const;

  // `viewer` is where children of "@player" hang. The scene holds until the next sample or hash.
  const Scene& sample(LevelTime time, Vec2 viewer = {});
  [[nodiscard]] Hash64 scene_hash(LevelTime time);

  [[nodiscard]] View view(LevelTime time);
  [[nodiscard]] PlayerRules player_rules(LevelTime time);
  [[nodiscard]] Vec2 checkpoint_position(std::size_t checkpoint);

  // The first in file order of the hazards that the circle touches.
  [[nodiscard]] std::optional<Hazard> first_hazard_touching(LevelTime time, const Circle& circle);
  // Replaces `found` with the hazards that the circle touches, in file order.
  void hazards_touching(LevelTime time, const Circle& circle, std::vector<Hazard>& found);

  // Once `flag` is set, a long question throws Interrupted, and no other may follow.
  void interrupt_when(const std::atomic<bool>& flag);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tutti
