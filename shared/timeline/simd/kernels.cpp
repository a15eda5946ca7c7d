#include "shared/timeline/simd/kernels.hpp"

#include <bit>
#include <cstring>

#include "shared/timeline/hazards/prefetch.hpp"

// That leaves AVX-512, AVX2, SSE4, NEON and plain scalar code.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#include <hwy/foreach_target.h>

#include "shared/timeline/simd/kernel_math.hpp"

HWY_BEFORE_NAMESPACE();
namespace tutti::HWY_NAMESPACE {
namespace {

// One bit for each lane. It reads only what was stored, since a wider load would stall.
template <class Tag>
HWY_INLINE std::uint64_t lane_bits(Tag tag, hn::Mask<Tag> mask) {
  std::array<std::uint8_t, 8> bytes;
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes.data(), hn::StoreMaskBits(tag, mask, bytes.data()));
  return bits;
}

// The masks' bits count from the block's first lane.
HWY_INLINE unsigned bits_of(Mask mask, std::size_t lane) {
  return static_cast<unsigned>(lane_bits(kFloats, mask)) << lane;
}

HWY_INLINE Mask mask_of(unsigned bits, std::size_t lane) {
  const unsigned own = bits >> lane & ((1U << kWidth) - 1);
  const std::array<std::uint8_t, 8> bytes{static_cast<std::uint8_t>(own),
                                          static_cast<std::uint8_t>(own >> 8)};
  return hn::LoadMaskBits(kFloats, bytes.data());
}

HWY_INLINE Floats load(const Row<float>& row, std::size_t lane) {
  return hn::Load(kFloats, &row[lane]);
}
HWY_INLINE Ints load(const Row<std::int32_t>& row, std::size_t lane) {
  return hn::Load(kInts, &row[lane]);
}
HWY_INLINE Vectors load(const Row<float>* rows, std::size_t lane) {
  return {load(rows[0], lane), load(rows[1], lane)};
}
HWY_INLINE Vectors load(const VectorRows& rows, std::size_t lane) {
  return load(rows.data(), lane);
}
HWY_INLINE Matrices load(const AffineRows& rows, std::size_t lane) {
  return {load(rows[0], lane), load(rows[1], lane), load(rows[2], lane)};
}

HWY_INLINE void store(Floats value, Row<float>& row, std::size_t lane) {
  hn::Store(value, kFloats, &row[lane]);
}
HWY_INLINE void store(Vectors value, VectorRows& rows, std::size_t lane) {
  store(value.x, rows[0], lane);
  store(value.y, rows[1], lane);
}
HWY_INLINE void store(const Matrices& value, AffineRows& rows, std::size_t lane) {
  store(value.x_axis, rows[0], lane);
  store(value.y_axis, rows[1], lane);
  store(value.origin, rows[2], lane);
}

HWY_INLINE Ints elapsed_in(const WindowRows& windows, std::uint32_t now, std::size_t lane) {
  constexpr hn::RebindToUnsigned<FloatTag> kWords;
  return hn::BitCast(kInts, hn::Set(kWords, now) - hn::Load(kWords, &windows.begin[lane]));
}

HWY_INLINE unsigned lanes_outside(const WindowRows& windows, std::uint32_t now) {
  unsigned outside = 0;
  for (std::size_t lane = 0; lane < kLanes; lane += kWidth) {
    const Ints elapsed = elapsed_in(windows, now, lane);
    const auto early = elapsed < hn::Zero(kInts);
    const auto late = elapsed > load(windows.last, lane);
    outside |= bits_of(hn::RebindMask(kFloats, hn::Or(early, late)), lane);
  }
  return outside;
}

// Four blocks share a word, since every loop over bits ends in a branch that is not foreseen.
void find_expired_here(std::span<const LaneMask> keyed, const WindowRows* windows,
                       std::uint32_t now, std::vector<std::uint32_t>& expired) {
  constexpr std::uint32_t kInWord = 64 / kLanes;
  for (std::uint32_t first = 0; first < keyed.size(); first += kInWord) {
    std::uint64_t outside = 0;
    const std::size_t count = std::min<std::size_t>(kInWord, keyed.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      if (keyed[first + i] == 0) continue;
      const std::uint64_t lanes = lanes_outside(windows[first + i], now) & keyed[first + i];
      outside |= lanes << (i * kLanes);
    }
    for (; outside != 0; outside &= outside - 1) {
      expired.push_back(first * kLanes + std::countr_zero(outside));
    }
  }
}

// It is 0 exactly on a key, and where nothing moves.
HWY_INLINE Floats progress_in(const WindowRows& windows, std::uint32_t now, Mask moving,
                              std::size_t lane) {
  const Floats elapsed = hn::ConvertTo(kFloats, elapsed_in(windows, now, lane));
  const Floats length = hn::ConvertTo(kFloats, load(windows.last, lane) + hn::Set(kInts, 1));
  return hn::IfThenElseZero(moving, hn::Min(elapsed / length, all(0x1.fffffep-1F)));
}

// Some blocks of one track on their way through the steps of blending. Each step is a loop of its
// own, short enough for the processor to overlap its turns.
struct BlendBatch {
  static constexpr std::size_t kBlocks = 16;
  static constexpr int kCodeBits = 8;

  std::array<Row<float>, kBlocks> progress;
  std::array<Row<float>, kBlocks> curves;
  // The lanes that need a series, packed together. A tag is a lane's number above its ease code.
  alignas(64) std::array<float, (kBlocks + 1) * kLanes> series_values;
  alignas(64) std::array<std::int32_t, (kBlocks + 1) * kLanes> series_tags;
  std::size_t series = 0;
  std::array<std::uint32_t, kBlocks> blocks;
  std::size_t count = 0;
};

HWY_INLINE void prefetch_segments(const SegmentRows& segments, std::size_t block,
                                  const Row<float>* values) {
  for (std::size_t row = block * segments.axes; row < (block + 1) * segments.axes; ++row) {
    prefetch(&segments.from[row]);
    prefetch(&segments.to[row]);
    prefetch(&values[row]);
  }
  if (const std::size_t later = block + BlendBatch::kBlocks; later < segments.moving.size()) {
    prefetch(&segments.windows[later]);
    prefetch(&segments.eases[later]);
  }
}

HWY_INLINE void add_to_batch(BlendBatch& batch, const SegmentRows& segments, std::uint32_t block,
                             std::uint32_t now) {
  const std::size_t row = batch.count++;
  batch.blocks[row] = block;
  for (std::size_t lane = 0; lane < kLanes; lane += kWidth) {
    const Mask moving = mask_of(segments.moving[block], lane);
    const Floats progress = progress_in(segments.windows[block], now, moving, lane);
    store(progress, batch.progress[row], lane);
    store(curve_arguments(load(segments.eases[block], lane), progress), batch.curves[row], lane);
  }
}

// Moves the chosen lanes to the front. Short of AVX-512, Highway's Compress copies its whole table
// to the stack on each call, which took a fifth of a scene's time.
template <class Vector>
HWY_INLINE Vector to_the_front(Vector all_lanes, Mask chosen) {
  constexpr hn::DFromV<Vector> kTag;
  if constexpr (kWidth > 8) {
    return hn::Compress(all_lanes, hn::RebindMask(kTag, chosen));
  } else {
    static constexpr auto kOrders = [] {
      std::array<std::array<std::int32_t, kWidth>, std::size_t{1} << kWidth> orders{};
      for (unsigned bits = 0; bits < orders.size(); ++bits) {
        for (unsigned rest = bits, place = 0; rest != 0; rest &= rest - 1) {
          orders[bits][place++] = std::countr_zero(rest);
        }
      }
      return orders;
    }();
    return hn::TableLookupLanes(all_lanes,
                                hn::SetTableIndices(kTag, kOrders[bits_of(chosen, 0)].data()));
  }
}

// Turns the curves' arguments into their values, but for those that need a series.
HWY_INLINE void read_simple_curves(BlendBatch& batch, const SegmentRows& segments) {
  std::size_t packed = 0;
  for (std::size_t row = 0; row < batch.count; ++row) {
    const std::size_t block = batch.blocks[row];
    for (std::size_t lane = 0; lane < kLanes; lane += kWidth) {
      const Mask moving = mask_of(segments.moving[block], lane);
      const Ints codes = load(segments.eases[block], lane);
      if (hn::AllFalse(kFloats, hn::And(moving, is_from(codes, EaseKind::in_sine)))) continue;
      const Floats u = load(batch.curves[row], lane);
      store(simple_curves(codes, u), batch.curves[row], lane);

      const Mask series = hn::And(moving, needs_series(codes));
      const Ints numbers =
          hn::Set(kInts, static_cast<std::int32_t>(row * kLanes + lane)) + hn::Iota(kInts, 0);
      const Ints tags = hn::ShiftLeft<BlendBatch::kCodeBits>(numbers) + codes;
      hn::StoreU(to_the_front(u, series), kFloats, &batch.series_values[packed]);
      hn::StoreU(to_the_front(tags, series), kInts, &batch.series_tags[packed]);
      packed += hn::CountTrue(kFloats, series);
    }
  }
  batch.series = packed;
}

HWY_INLINE void sum_series(BlendBatch& batch) {
  hn::StoreU(all(0), kFloats, &batch.series_values[batch.series]);
  hn::StoreU(hn::Zero(kInts), kInts, &batch.series_tags[batch.series]);
  const Ints code_mask = hn::Set(kInts, (1 << BlendBatch::kCodeBits) - 1);
  for (std::size_t i = 0; i < batch.series; i += kWidth) {
    const Ints codes = hn::And(hn::Load(kInts, &batch.series_tags[i]), code_mask);
    float* values = &batch.series_values[i];
    hn::Store(series_curves(codes, hn::Load(kFloats, values)), kFloats, values);
  }
  for (std::size_t i = 0; i < batch.series; ++i) {
    const std::size_t number = batch.series_tags[i] >> BlendBatch::kCodeBits;
    batch.curves[number / kLanes][number % kLanes] = batch.series_values[i];
  }
}

HWY_INLINE void mix_batch(const BlendBatch& batch, const SegmentRows& segments,
                          Row<float>* values) {
  for (std::size_t i = 0; i < batch.count; ++i) {
    const std::size_t block = batch.blocks[i];
    for (std::size_t lane = 0; lane < kLanes; lane += kWidth) {
      const Mask moving = mask_of(segments.moving[block], lane);
      const Floats progress = load(batch.progress[i], lane);
      const Floats share = shares_of_curves(load(segments.eases[block], lane), progress,
                                            load(batch.curves[i], lane));
      for (std::size_t row = block * segments.axes; row < (block + 1) * segments.axes; ++row) {
        const Floats from = load(segments.from[row], lane);
        const Floats mixed = from + (load(segments.to[row], lane) - from) * share;
        const Floats value = hn::IfThenElse(progress == all(0), from, mixed);
        store(hn::IfThenElse(moving, value, load(values[row], lane)), values[row], lane);
      }
    }
  }
}

// With one lane, computing every family would be slower than branching to the right one.
[[maybe_unused]] HWY_INLINE void blend_singly(const SegmentRows& segments, std::size_t block,
                                              std::uint32_t now, Row<float>* values) {
  for (unsigned lanes = segments.moving[block]; lanes != 0; lanes &= lanes - 1) {
    const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
    const float progress =
        hn::GetLane(progress_in(segments.windows[block], now, mask_of(1, 0), lane));
    const float share = eased({kind_of_code(segments.eases[block][lane])}, progress);
    for (std::size_t row = block * segments.axes; row < (block + 1) * segments.axes; ++row) {
      const float from = segments.from[row][lane];
      values[row][lane] = progress == 0 ? from : mix(from, segments.to[row][lane], share);
    }
  }
}

// `segments` is a copy, so that the compiler knows that no store changes it.
void blend_segments_here(SegmentRows segments, std::uint32_t now, Row<float>* values) {
  for (std::uint32_t block = 0; block < segments.moving.size();) {
    BlendBatch batch;
    for (; block < segments.moving.size() && batch.count < BlendBatch::kBlocks; ++block) {
      if (segments.moving[block] == 0) continue;
      prefetch_segments(segments, block, values);
      if constexpr (kWidth == 1) {
        blend_singly(segments, block, now, values);
      } else {
        add_to_batch(batch, segments, block, now);
      }
    }
    read_simple_curves(batch, segments);
    sum_series(batch);
    mix_batch(batch, segments, values);
  }
}

HWY_INLINE Matrices matrices_of(Vectors position, Vectors heading, Vectors scale) {
  return {heading * scale.x, Vectors{hn::Neg(heading.y), heading.x} * scale.y, position};
}

HWY_INLINE Matrices rigid_frames(PoseJob& job, Vectors position, std::size_t lane) {
  const ParentRows& parents = *job.parents;
  const Floats rotation = load(*job.rotation, lane) + load(parents.rotation, lane);
  const Vectors scale = load(job.scale, lane) * load(parents.scale, lane);
  store(rotation, job.full_rotation, lane);
  store(scale, job.full_scale, lane);
  return matrices_of(point(load(parents.frame, lane), position), headings(rotation), scale);
}

HWY_INLINE Matrices affine_frames(PoseJob& job, Vectors position, std::size_t lane) {
  const Vectors heading = headings(load(*job.rotation, lane));
  store(heading, job.heading, lane);
  return load(job.parents->frame, lane) * matrices_of(position, heading, load(job.scale, lane));
}

HWY_INLINE Mask are_finite(Vectors v) { return hn::And(hn::IsFinite(v.x), hn::IsFinite(v.y)); }

// Returns the bits of the lanes that are finite.
HWY_INLINE unsigned store_boxes(const Matrices& box, PoseJob& job, std::size_t lane) {
  const Mask finite =
      hn::And(hn::And(are_finite(box.x_axis), are_finite(box.y_axis)), are_finite(box.origin));
  hn::StoreInterleaved4(
      hn::IfThenElseZero(finite, box.x_axis.x), hn::IfThenElseZero(finite, box.x_axis.y),
      hn::IfThenElseZero(finite, box.y_axis.x), hn::IfThenElseZero(finite, box.y_axis.y), kFloats,
      job.box_axes[lane].data());
  hn::StoreInterleaved2(hn::IfThenElseZero(finite, box.origin.x),
                        hn::IfThenElseZero(finite, box.origin.y), kFloats,
                        job.box_origins[lane].data());
  return bits_of(finite, lane);
}

void solve_poses_here(std::span<PoseJob> jobs, Hierarchy hierarchy, bool wants_poses) {
  for (PoseJob& job : jobs) {
    unsigned finite = 0;
    for (std::size_t lane = 0; lane < kLanes; lane += kWidth) {
      const Vectors parent_size = load(job.parents->size, lane);
      const Vectors anchor_min = load(job.anchor_min, lane);
      const Vectors stretch = load(job.anchor_max, lane) - anchor_min;
      const Vectors pivot = load(job.pivot, lane);
      const Vectors size = load(job.size, lane) + parent_size * stretch;
      const Vectors shift =
          parent_size * (anchor_min + stretch * pivot - load(job.parents->pivot, lane));
      const Vectors position = load(job.position, lane) + shift;
      const Matrices frame = hierarchy == Hierarchy::rigid ? rigid_frames(job, position, lane)
                                                           : affine_frames(job, position, lane);
      const Vectors center = point(frame, (Vectors{all(0.5F), all(0.5F)} - pivot) * size);
      finite |= store_boxes({frame.x_axis * size.x, frame.y_axis * size.y, center}, job, lane);
      if (!wants_poses) continue;
      store(frame, job.frame, lane);
      store(size, job.full_size, lane);
      store(shift, job.anchor_shift, lane);
    }
    job.finite = static_cast<LaneMask>(finite);
  }
}

void find_overlaps_here(const CellBlock* blocks, std::uint32_t first, std::uint32_t end,
                        CellBox wanted, std::vector<std::uint32_t>& places) {
  constexpr hn::CappedTag<std::uint8_t, CellBlock::kBoxes> kBytes;
  // Zero where two runs overlap: there one ends no further from the other's start than both are
  // long.
  const auto gaps = [&](const CellBlock& block, std::size_t axis, std::size_t lane) HWY_ATTR {
    const auto more = hn::Set(kBytes, wanted[axis].more);
    const auto to_end =
        hn::Set(kBytes, wanted[axis].first) + more - hn::Load(kBytes, &block.first[axis][lane]);
    return hn::SaturatedSub(hn::SaturatedSub(to_end, more),
                            hn::Load(kBytes, &block.more[axis][lane]));
  };
  for (std::uint32_t base = first - first % std::uint32_t{CellBlock::kBoxes}; base < end;
       base += CellBlock::kBoxes) {
    const CellBlock& block = blocks[base / CellBlock::kBoxes];
    std::uint64_t found = 0;
    for (std::size_t lane = 0; lane < CellBlock::kBoxes; lane += hn::MaxLanes(kBytes)) {
      const auto gap = hn::Or(gaps(block, 0, lane), gaps(block, 1, lane));
      found |= lane_bits(kBytes, gap == hn::Zero(kBytes)) << lane;
    }
    for (; found != 0; found &= found - 1) {
      const std::uint32_t place = base + std::countr_zero(found);
      if (first <= place && place < end) places.push_back(place);
    }
  }
}

std::int64_t target_here() { return HWY_TARGET; }

}  // namespace
}  // namespace tutti::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tutti {

HWY_EXPORT(find_expired_here);
HWY_EXPORT(blend_segments_here);
HWY_EXPORT(solve_poses_here);
HWY_EXPORT(find_overlaps_here);
HWY_EXPORT(target_here);

void find_expired(std::span<const LaneMask> keyed, const WindowRows* windows, std::uint32_t now,
                  std::vector<std::uint32_t>& expired) {
  HWY_DYNAMIC_DISPATCH(find_expired_here)(keyed, windows, now, expired);
}

void blend_segments(const SegmentRows& segments, std::uint32_t now, Row<float>* values) {
  HWY_DYNAMIC_DISPATCH(blend_segments_here)(segments, now, values);
}

void solve_poses(std::span<PoseJob> jobs, Hierarchy hierarchy, bool wants_poses) {
  HWY_DYNAMIC_DISPATCH(solve_poses_here)(jobs, hierarchy, wants_poses);
}

void find_overlaps(const CellBlock* blocks, std::uint32_t first, std::uint32_t end, CellBox wanted,
                   std::vector<std::uint32_t>& places) {
  HWY_DYNAMIC_DISPATCH(find_overlaps_here)(blocks, first, end, wanted, places);
}

namespace {

// Asked once, because Highway then reports only the one that was chosen.
const std::vector<std::int64_t>& usable_targets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

}  // namespace

std::vector<std::string_view> instruction_sets() {
  std::vector<std::string_view> names;
  for (const std::int64_t target : usable_targets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

std::string_view instruction_set() { return hwy::TargetName(HWY_DYNAMIC_DISPATCH(target_here)()); }

void use_instruction_set(std::string_view name) {
  for (const std::int64_t target : usable_targets()) {
    if (name == hwy::TargetName(target)) hwy::SetSupportedTargetsForTest(target);
  }
}

}  // namespace tutti
#endif
