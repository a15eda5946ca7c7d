#include "shared/timeline/kernels.hpp"

#include <bit>

// That leaves AVX-512, AVX2, SSE4, NEON and plain scalar code.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#include <hwy/foreach_target.h>

#include "shared/timeline/kernel_math.hpp"

HWY_BEFORE_NAMESPACE();
namespace tutti::HWY_NAMESPACE {
namespace {

// The masks' bits count from the block's first lane.
HWY_INLINE unsigned bits_of(Mask mask, std::size_t lane) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(kFloats, mask, bytes.data());
  return (bytes[0] | unsigned{bytes[1]} << 8) << lane;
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

void find_expired_here(std::span<const LaneMask> keyed, const WindowRows* windows,
                       std::uint32_t now, std::vector<std::uint32_t>& expired) {
  for (std::uint32_t block = 0; block < keyed.size(); ++block) {
    if (keyed[block] == 0) continue;
    unsigned outside = 0;
    for (std::size_t lane = 0; lane < kLanes; lane += kWidth) {
      const Ints elapsed = elapsed_in(windows[block], now, lane);
      const auto mask = hn::Or(elapsed<hn::Zero(kInts), elapsed> load(windows[block].last, lane));
      outside |= bits_of(hn::RebindMask(kFloats, mask), lane);
    }
    for (outside &= keyed[block]; outside != 0; outside &= outside - 1) {
      expired.push_back(block * kLanes + std::countr_zero(outside));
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

// Three short loops keep more lanes in flight than one long chain of dependent operations would.
void blend_blocks(const SegmentRows& segments, std::span<const std::uint32_t> blocks,
                  std::uint32_t now, Row<float>* values) {
  std::array<Row<float>, kLanes> progress;
  std::array<Row<float>, kLanes> shares;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    for (std::size_t lane = 0; lane < kLanes; lane += kWidth) {
      const Mask moving = mask_of(segments.moving[blocks[i]], lane);
      store(progress_in(segments.windows[blocks[i]], now, moving, lane), progress[i], lane);
    }
  }
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    for (std::size_t lane = 0; lane < kLanes; lane += kWidth) {
      const Ints codes = load(segments.eases[blocks[i]], lane);
      const Floats u = load(progress[i], lane);
      const Mask is_shaped = hn::And(is_from(codes, EaseKind::in_sine), u > all(0));
      store(hn::AllFalse(kFloats, is_shaped) ? u : eased_shares(codes, u), shares[i], lane);
    }
  }
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    for (std::size_t lane = 0; lane < kLanes; lane += kWidth) {
      const Mask moving = mask_of(segments.moving[blocks[i]], lane);
      const Mask is_on_key = load(progress[i], lane) == all(0);
      for (std::size_t axis = 0; axis < segments.axes; ++axis) {
        const std::size_t row = blocks[i] * segments.axes + axis;
        const Floats from = load(segments.from[row], lane);
        const Floats mixed = from + (load(segments.to[row], lane) - from) * load(shares[i], lane);
        const Floats value = hn::IfThenElse(is_on_key, from, mixed);
        store(hn::IfThenElse(moving, value, load(values[row], lane)), values[row], lane);
      }
    }
  }
}

void blend_segments_here(const SegmentRows& segments, std::uint32_t now, Row<float>* values) {
  std::array<std::uint32_t, kLanes> batch{};
  for (std::uint32_t block = 0; block < segments.moving.size();) {
    std::size_t count = 0;
    for (; block < segments.moving.size() && count < batch.size(); ++block) {
      if (segments.moving[block] != 0) batch[count++] = block;
    }
    blend_blocks(segments, {batch.data(), count}, now, values);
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

std::int64_t target_here() { return HWY_TARGET; }

}  // namespace
}  // namespace tutti::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tutti {

HWY_EXPORT(find_expired_here);
HWY_EXPORT(blend_segments_here);
HWY_EXPORT(solve_poses_here);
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
