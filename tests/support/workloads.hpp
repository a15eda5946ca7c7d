#pragma once

#include "shared/level/level.hpp"

// Levels for benchmarks, generated from a seed, and the time that they take.
namespace tutti {

struct CrowdOptions {
  int live = 10'000;
  // Each place in the crowd is taken by this many objects in turn, so the level has `live` times as
  // many. The places change hands at different times.
  int generations = 1;
  int seconds = 10;
  Hierarchy hierarchy = Hierarchy::rigid;
};

// A valid level in which `live` small hazards are alive at every instant. Position, rotation and
// scale each have a key every half second to one and a half, with any of the named eases, and one
// position in eight is random. A quarter of the objects have a parent, which may have one too.
[[nodiscard]] Level crowd_level(std::uint64_t seed, CrowdOptions options = {});

// Small hazards that lie all over the view, under a chain of parents that each turn.
[[nodiscard]] Level deep_level(int hazards, int depth, int seconds);

// Hazards as large as the view, each with as many triangles as a shape may have, all of which must
// be tested and none of which is ever touched. Each adds about half a millisecond to a tick.
[[nodiscard]] Level costly_level(int hazards, int seconds);

// The processor time that this thread has used. Other programs lengthen it less than a clock's.
[[nodiscard]] double thread_seconds();

}  // namespace tutti
