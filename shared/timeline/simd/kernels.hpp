#pragma once

#include <span>
#include <vector>

#include "shared/level/level.hpp"
#include "shared/timeline/instruction_sets.hpp"

// The arithmetic of tracks and poses for many objects at once, in the widest instruction set that
// the processor has. Each lane does what track.hpp and pose.hpp do, in the same order.
namespace tutti {

// Objects lie in numbered slots, and this many slots make a block, whatever the vectors' width.
inline constexpr std::uint32_t kLanes = 16;
using LaneMask = std::uint16_t;

constexpr LaneMask lane_bit(std::uint32_t slot) {
  return static_cast<LaneMask>(1U << (slot % kLanes));
}

constexpr void set_lane(LaneMask& mask, std::uint32_t slot, bool on) {
  mask = static_cast<LaneMask>((mask & ~lane_bit(slot)) | (on ? lane_bit(slot) : 0));
}

// One value for each slot of a block.
template <class T>
struct alignas(64) Row : std::array<T, kLanes> {};

// The instants for which what a slot knows of a track is true: from `begin` to `begin + last`.
// Only the low 32 bits of level time are kept, so time must move in steps of at most kLongestStep.
struct WindowRows {
  Row<std::uint32_t> begin;
  Row<std::int32_t> last;
};

inline constexpr LevelTime kLongestStep{0x7fff'ffff};

// The kind, times four, and its form: 0 for In, 1 for Out and 2 for InOut.
constexpr std::int32_t ease_code(EaseKind kind) {
  const int shaped = static_cast<int>(kind) - static_cast<int>(EaseKind::in_sine);
  return static_cast<int>(kind) * 4 + (shaped < 0 ? 0 : shaped % 3);
}

constexpr EaseKind kind_of_code(std::int32_t code) { return static_cast<EaseKind>(code / 4); }

// One track of many blocks. The window of a slot that is moving is its segment.
struct SegmentRows {
  std::size_t axes = 1;
  std::span<const LaneMask> moving;
  const WindowRows* windows = nullptr;
  const Row<std::int32_t>* eases = nullptr;  // Codes. None is a Bézier's or Constant's.
  const Row<float>* from = nullptr;          // These two have `axes` rows for each block.
  const Row<float>* to = nullptr;
};

// Appends the slots, of those that are `keyed`, whose window does not hold `now`.
void find_expired(std::span<const LaneMask> keyed, const WindowRows* windows, std::uint32_t now,
                  std::vector<std::uint32_t>& expired);
// Overwrites the values of the slots that are moving.
void blend_segments(const SegmentRows& segments, std::uint32_t now, Row<float>* values);

using VectorRows = std::array<Row<float>, 2>;
using AffineRows = std::array<VectorRows, 3>;

// What a block needs of its parents' poses.
struct ParentRows {
  AffineRows frame;  // In the affine hierarchy, the child's Pose::above.
  VectorRows size;
  VectorRows pivot;
  VectorRows scale;  // These two are for the rigid hierarchy.
  Row<float> rotation;
};

// The work of posing one block.
struct PoseJob {
  // Given: the values of its tracks, with a row for each axis, and its parents.
  const Row<float>* position = nullptr;
  const Row<float>* rotation = nullptr;
  const Row<float>* scale = nullptr;
  const Row<float>* size = nullptr;
  const Row<float>* anchor_min = nullptr;
  const Row<float>* anchor_max = nullptr;
  const Row<float>* pivot = nullptr;
  const ParentRows* parents = nullptr;

  // Found: each slot's box, which is all zeros unless it is finite.
  LaneMask finite = 0;
  Row<std::array<float, 4>> box_axes;
  Row<std::array<float, 2>> box_origins;

  // Found if the poses are wanted.
  AffineRows frame;
  VectorRows full_size;
  VectorRows full_scale;  // These two in the rigid hierarchy,
  Row<float> full_rotation;
  VectorRows anchor_shift;  // and these two in the affine one.
  VectorRows heading;
};

void solve_poses(std::span<PoseJob> jobs, Hierarchy hierarchy, bool wants_poses);

// Along one axis of a grid of 256 cells that wraps: the first cell, and how many follow it.
struct CellRun {
  std::uint8_t first = 0;
  std::uint8_t more = 255;
};

using CellBox = std::array<CellRun, 2>;  // Its columns and its rows.

struct alignas(64) CellBlock {
  static constexpr std::size_t kBoxes = 64;

  std::array<std::array<std::uint8_t, kBoxes>, 2> first;
  std::array<std::array<std::uint8_t, kBoxes>, 2> more;
};

// Appends the places of the boxes from `first` up to `end` that share a cell with `wanted`.
void find_overlaps(const CellBlock* blocks, std::uint32_t first, std::uint32_t end, CellBox wanted,
                   std::vector<std::uint32_t>& places);

}  // namespace tutti
