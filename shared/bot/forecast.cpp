#include "shared/bot/forecast.hpp"

namespace tutti {
namespace {

constexpr float kComfort = 2.6F;  // A hazard within this many hitbox radii is close.
constexpr float kTilesPerHeight = 3;

Vec2 cell_of(Vec2 point, float cell_size) {
  return {std::floor(point.x / cell_size), std::floor(point.y / cell_size)};
}

bool misses_bounds(const Circle& circle, const Affine& box) {
  const Vec2 apart = circle.center - box.origin;
  return std::abs(apart.x) >
             (std::abs(box.x_axis.x) + std::abs(box.y_axis.x)) / 2 + circle.radius ||
         std::abs(apart.y) > (std::abs(box.x_axis.y) + std::abs(box.y_axis.y)) / 2 + circle.radius;
}

}  // namespace

Forecast::Forecast(const Match& match, Timeline& timeline, int ticks) : timeline_(timeline) {
  moments_.reserve(ticks);
  for (int ahead = 0; ahead < ticks; ++ahead) {
    const LevelTime time = playhead_after(match, timeline.baked().level(), TickCount{ahead + 1});
    moments_.push_back({time, arena_at(timeline, time)});
  }
}

Danger Forecast::danger(int ahead, Vec2 position) {
  if (!arena(ahead).collision) return Danger::none;
  const Circle hitbox{position, arena(ahead).hitbox_radius};
  const Circle comfort{position, hitbox.radius * kComfort};
  Danger worst = Danger::none;
  for (const Hazard& hazard : hazards_around(ahead, position)) {
    if (misses_bounds(comfort, hazard.box) || !touches(comfort, *hazard.collider, hazard.box))
      continue;
    if (touches(hitbox, *hazard.collider, hazard.box)) return Danger::hit;
    worst = Danger::close;
  }
  return worst;
}

const std::vector<Hazard>& Forecast::hazards_around(int ahead, Vec2 position) {
  const auto& [time, arena] = moments_[ahead];
  const float tile = max_of(arena.view.size.y / kTilesPerHeight, 1);
  const auto [entry, is_new] =
      tiles_.try_emplace(static_cast<std::uint64_t>(ahead) << 48 | cell_key(position, tile));
  if (is_new) {
    constexpr float kToCorner = 0.72F;  // Just over half a diagonal.
    const Vec2 center = (cell_of(position, tile) + Vec2{0.5F, 0.5F}) * tile;
    timeline_.hazards_touching(time, {center, tile * kToCorner + arena.hitbox_radius * kComfort},
                               entry->second);
  }
  return entry->second;
}

std::uint64_t cell_key(Vec2 point, float cell_size) {
  const auto bits = [](float index) {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(clamp_to(index, -1e15F, 1e15F))) &
           0xff'ffff;
  };
  const Vec2 cell = cell_of(point, cell_size);
  return bits(cell.x) << 24 | bits(cell.y);
}

}  // namespace tutti
