#include "client/render/avatar_renderer.hpp"

#include "client/render/primitives.hpp"
#include "shared/math/trig.hpp"
#include "shared/sim/match.hpp"

namespace tutti {
namespace {

constexpr float kTrailSeconds = 0.22F;
constexpr float kBurstSeconds = 0.55F;
constexpr int kBurstShards = 14;
constexpr std::size_t kMaxNamedAvatars = 16;  // More names than this would hide the level.
constexpr std::size_t kLeastCrowd = 5;
constexpr std::size_t kMaxFullSized = 64;
constexpr Color kAvatarEdge{0.02F, 0.02F, 0.05F, 0.85F};

Vec2 pixel_of(const AvatarFrame& frame, Vec2 world) {
  return frame.viewport.world_to_pixels().point(world);
}

float body_pixels(const AvatarFrame& frame) {
  return kBodySize * std::abs(frame.rules.size) * frame.viewport.pixels_per_unit();
}

// Markers keep their size on the screen however far the camera pulls back.
float marker_unit(const AvatarFrame& frame) { return frame.viewport.frame().size.y / 720; }

bool is_steered_here(const AvatarFrame& frame, Slot slot) {
  return frame.own == slot || frame.avatars[slot.index].is_on_couch;
}

float opacity_of(const AvatarFrame& frame, Slot slot) {
  if (!frame.avatars[slot.index].state.connected) return 0.3F;
  if (!frame.own || is_steered_here(frame, slot)) return 1;
  return frame.avatars.size() > kMaxNamedAvatars ? 0.45F : 0.75F;
}

// In a throng the others would hide the level, so they are specks with no trail or burst.
bool is_a_speck(const AvatarFrame& frame, Slot slot) {
  return frame.avatars.size() > kMaxFullSized && !is_steered_here(frame, slot) &&
         !frame.options.show_hitboxes;
}

// However many there are, they cover about as much together.
void draw_speck(Canvas& canvas, const AvatarFrame& frame, Slot slot) {
  const Avatar& avatar = frame.avatars[slot.index].state;
  if (!avatar.is_alive()) return;
  const float share = std::sqrt(kMaxFullSized / static_cast<float>(frame.avatars.size()));
  const float side = max_of(body_pixels(frame) * share * 0.7F, 2);
  fill_rect(canvas, Rect::around(pixel_of(frame, avatar.position), {side, side}),
            faded(color_of(slot), opacity_of(frame, slot)));
}

void draw_body(Canvas& canvas, const AvatarFrame& frame, Slot slot) {
  const Avatar& avatar = frame.avatars[slot.index].state;
  if (avatar.status != AvatarStatus::alive) return;
  const bool blinks =
      frame.options.calm ? avatar.hit_protection > 0 : avatar.hit_protection / 6 % 2 == 1;
  const float opacity = opacity_of(frame, slot) * (blinks ? 0.45F : 1);
  const bool flashes = avatar.pushed > 0 || avatar.dash_protection > 0;
  const Color color = flashes ? mix(color_of(slot), kWhite, 0.7F) : color_of(slot);

  const float side = body_pixels(frame);
  const Rect body = Rect::around(pixel_of(frame, avatar.position), {side, side});
  const float edge = max_of(1, side * 0.06F);
  fill_rect(canvas, body.inset({-edge, -edge}), faded(kAvatarEdge, opacity), side * 0.2F + edge);
  fill_rect(canvas, body, faded(color, opacity), side * 0.2F);
  if (!is_steered_here(frame, slot) && !frame.options.show_hitboxes) return;
  const Circle hitbox{body.center(), side * kHitboxRadius / kBodySize};
  fill_disc(canvas, hitbox, faded(kWhite, opacity));
  fill_ring(canvas, hitbox, edge, faded(kAvatarEdge, opacity * 0.6F));
}

// One arc for each life; a whole ring where hits cost nothing.
void draw_lives_ring(Canvas& canvas, const AvatarFrame& frame, const Circle& ring, int lives) {
  const float thickness = 3.5F * marker_unit(frame);
  fill_ring(canvas, {ring.center, ring.radius + thickness / 2}, thickness * 2,
            faded(kAvatarEdge, 0.4F));
  if (frame.full_lives <= 1) return fill_ring(canvas, ring, thickness, kWhite);
  const float share = 1 / static_cast<float>(frame.full_lives);
  for (int life = 0; life < frame.full_lives; ++life) {
    const float from = static_cast<float>(life) * share;
    fill_ring(canvas, ring, thickness, faded(kWhite, life < lives ? 0.95F : 0.18F),
              {from + 0.015F, from + share - 0.015F});
  }
}

// Points down at one's own avatar.
void draw_pointer(Canvas& canvas, Vec2 tip, float unit) {
  const auto triangle = [&](float drop, float size, Color color) {
    const Vec2 point = tip + Vec2{0, drop * unit};
    fill_polygon(
        canvas,
        {point, point + Vec2{-0.75F, -1} * size * unit, point + Vec2{0.75F, -1} * size * unit},
        color);
  };
  triangle(4, 23, kAvatarEdge);
  triangle(0, 16, kWhite);
}

// Where a player fell who may yet return.
void draw_fallen(Canvas& canvas, Vec2 center, float unit, Color color) {
  fill_ring(canvas, {center, 11 * unit}, 2 * unit, color);
  for (const Vec2 arm : {Vec2{4, 4} * unit, Vec2{4, -4} * unit}) {
    const Vec2 across = Vec2{-arm.y, arm.x} / 6;
    fill_polygon(canvas,
                 {center - arm - across, center - arm + across, center + arm + across,
                  center + arm - across},
                 color);
  }
}

// A hollow body in a broken ring. Once it is touched, a green ring closes until its return.
void draw_ghost(Canvas& canvas, const AvatarFrame& frame, const Circle& ring, Slot slot) {
  constexpr Color kReturnGreen = rgb(0x5cf277);
  constexpr int kDashesOfRing = 8;
  const Avatar& ghost = frame.avatars[slot.index].state;
  const float unit = marker_unit(frame);
  const float side = max_of(body_pixels(frame), 10 * unit);
  fill_disc(canvas, ring, faded(kAvatarEdge, 0.6F));
  const Rect body = Rect::around(ring.center, {side, side});
  fill_rect(canvas, body, color_of(slot), side * 0.3F);
  fill_rect(canvas, body.inset(Vec2{side, side} * 0.14F), kAvatarEdge, side * 0.18F);
  for (int dash = 0; dash < kDashesOfRing; ++dash) {
    const float from = static_cast<float>(dash) / kDashesOfRing;
    fill_ring(canvas, ring, 2.5F * unit, color_of(slot), {from, from + 0.6F / kDashesOfRing});
  }
  if (!ghost.is_returning()) return;
  const float left = static_cast<float>(ghost.rescuing > 0 ? ghost.rescuing : ghost.reviving) /
                     kCrossPlayerDelay.value;
  fill_ring(canvas, {ring.center, ring.radius * (1 + 1.5F * left)}, 2 * unit,
            faded(kReturnGreen, 0.7F));
  fill_ring(canvas, {ring.center, ring.radius + 2 * unit}, 6 * unit, kReturnGreen, {0, 1 - left});
}

void draw_name(Canvas& canvas, const AvatarFrame& frame, std::string_view name, Vec2 center,
               Color color) {
  const float unit = marker_unit(frame);
  canvas.write(name, Rect::around(center, Vec2{160, 18} * unit),
               {.size = 14 * unit,
                .min_size = 9 * unit,
                .font = {.bold = true},
                .color = color,
                .halo = kAvatarEdge});
}

// All start in one place, so the names of a couch are stacked while their avatars are close.
float names_in_the_way(const AvatarFrame& frame, Slot slot) {
  const ShownAvatar& shown = frame.avatars[slot.index];
  if (!shown.is_on_couch) return 0;
  const auto is_in_the_way = [&](const ShownAvatar& other) {
    const Vec2 apart =
        (pixel_of(frame, other.state.position) - pixel_of(frame, shown.state.position)) /
        marker_unit(frame);
    return other.is_on_couch && std::abs(apart.x) < 50 && std::abs(apart.y) < 12;
  };
  return static_cast<float>(std::ranges::count_if(frame.avatars.first(slot.index), is_in_the_way));
}

void draw_marker(Canvas& canvas, const AvatarFrame& frame, const Lens& lens, Slot slot) {
  const auto& [avatar, name, is_on_couch] = frame.avatars[slot.index];
  const bool is_own = is_steered_here(frame, slot);
  const float unit = marker_unit(frame);
  const Vec2 center = lens.shown_at(pixel_of(frame, avatar.position));
  const float reach = max_of(body_pixels(frame) * 0.75F + 6 * unit, 16 * unit);
  const bool is_ghost = avatar.is_down() && frame.has_ghosts && !is_a_speck(frame, slot);
  if (is_ghost) {
    draw_ghost(canvas, frame, {center, reach}, slot);
  } else if (avatar.is_down() && !is_a_speck(frame, slot)) {
    draw_fallen(canvas, center, unit,
                is_own && !is_on_couch ? kWhite : faded(color_of(slot), is_own ? 1 : 0.6F));
  }
  if (!(avatar.is_alive() || is_ghost) || (!is_own && frame.avatars.size() > kMaxNamedAvatars))
    return;
  if (is_own && !is_ghost) draw_lives_ring(canvas, frame, {center, reach}, avatar.lives);
  if (is_own && frame.avatars.size() == 1) return;
  // On a couch, white and a pointer would not tell whose it is.
  const bool is_the_one = is_own && !is_on_couch;
  if (is_the_one && frame.avatars.size() >= kLeastCrowd)
    draw_pointer(canvas, center - Vec2{0, reach + 7 * unit}, unit);
  // One's own name goes below, so that the two stay apart when avatars meet.
  const float below = reach + (10 + 15 * names_in_the_way(frame, slot)) * unit;
  const float offset = is_own ? below : -below;
  draw_name(canvas, frame, name, center + Vec2{0, offset},
            is_the_one ? kWhite : faded(color_of(slot), min_of(opacity_of(frame, slot) + 0.2F, 1)));
}

// One's own comes last, and so lies on top.
void for_each_slot(const AvatarFrame& frame, const auto& visit) {
  if (!frame.rules.visible) return;
  for (std::size_t index = 0; index < frame.avatars.size(); ++index) {
    const Slot slot{static_cast<std::uint16_t>(index)};
    if (frame.own != slot) visit(slot);
  }
  if (frame.own && frame.own->index < frame.avatars.size()) visit(*frame.own);
}

}  // namespace

Color color_of(Slot slot) {
  // No reds or pinks, which levels use for what hurts.
  constexpr std::array kColors{rgb(0x2ee6ff), rgb(0xffd633), rgb(0x5cf277), rgb(0xff9f40),
                               rgb(0xb18cff), rgb(0x5c9dff), rgb(0xc8f55a), rgb(0x3de0c0)};
  return kColors.at(slot.index % kColors.size());
}

void draw_rival(Canvas& canvas, const AvatarFrame& frame, const Lens& lens, Vec2 position,
                std::string_view name) {
  if (!frame.rules.visible) return;
  const Vec2 center = lens.shown_at(pixel_of(frame, position));
  const float side = body_pixels(frame);
  canvas.clip(frame.viewport.frame());
  fill_rect(canvas, Rect::around(center, {side, side}), faded(kWhite, 0.45F), side * 0.2F);
  draw_name(canvas, frame, name, center - Vec2{0, side * 0.75F + 14 * marker_unit(frame)},
            faded(kWhite, 0.7F));
  canvas.clip(std::nullopt);
}

void AvatarRenderer::advance(std::span<const ShownAvatar> avatars, float elapsed_seconds) {
  for (std::size_t index = 0; index < avatars.size(); ++index) {
    if (index == memories_.size()) memories_.push_back({.previous = avatars[index].state});
    remember(memories_[index], avatars[index].state, elapsed_seconds);
  }
}

void AvatarRenderer::remember(Memory& memory, const Avatar& now, float elapsed_seconds) {
  for (Trace& trace : memory.trail) trace.age += elapsed_seconds;
  std::erase_if(memory.trail, [](const Trace& trace) { return trace.age >= kTrailSeconds; });
  if (now.dashes > memory.previous.dashes) memory.trail = {{memory.previous.position}};
  if (now.dashing > 0 || memory.previous.dashing > 0) memory.trail.push_back({now.position});

  if (memory.burst) memory.burst->age += elapsed_seconds;
  if (memory.burst && memory.burst->age >= kBurstSeconds) memory.burst.reset();
  if (now.hits > memory.previous.hits) memory.burst = Trace{now.position};
  memory.previous = now;
}

void AvatarRenderer::draw_bodies(Canvas& canvas, const AvatarFrame& frame) const {
  for_each_slot(frame, [&](Slot slot) {
    if (is_a_speck(frame, slot)) return draw_speck(canvas, frame, slot);
    draw_trail(canvas, frame, slot);
    draw_body(canvas, frame, slot);
  });
}

void AvatarRenderer::draw_markers(Canvas& canvas, const AvatarFrame& frame,
                                  const Lens& lens) const {
  canvas.clip(frame.viewport.frame());
  for_each_slot(frame, [&](Slot slot) { draw_burst(canvas, frame, lens, slot); });
  for_each_slot(frame, [&](Slot slot) { draw_marker(canvas, frame, lens, slot); });
  canvas.clip(std::nullopt);
}

void AvatarRenderer::draw_trail(Canvas& canvas, const AvatarFrame& frame, Slot slot) const {
  const std::deque<Trace>& trail = memories_.at(slot.index).trail;
  const auto half_width = [&](const Trace& trace) {
    return body_pixels(frame) * 0.45F * (1 - trace.age / kTrailSeconds);
  };
  for (std::size_t i = 1; i < trail.size(); ++i) {
    const Vec2 from = pixel_of(frame, trail[i - 1].position);
    const Vec2 to = pixel_of(frame, trail[i].position);
    if (from == to) continue;
    const Vec2 across = rotate({0, 1}, to - from) / length(to - from);
    const Vec2 behind = across * half_width(trail[i - 1]);
    const Vec2 ahead = across * half_width(trail[i]);
    fill_polygon(canvas, {from - behind, from + behind, to + ahead, to - ahead},
                 faded(color_of(slot), 0.55F * opacity_of(frame, slot)));
  }
}

void AvatarRenderer::draw_burst(Canvas& canvas, const AvatarFrame& frame, const Lens& lens,
                                Slot slot) const {
  const Memory& memory = memories_.at(slot.index);
  if (!memory.burst || is_a_speck(frame, slot)) return;
  const float left = 1 - memory.burst->age / kBurstSeconds;
  const float unit =
      marker_unit(frame) * (memory.previous.status == AvatarStatus::alive ? 1 : 2.0F);
  const Circle wave{lens.shown_at(pixel_of(frame, memory.burst->position)),
                    (14 + 60 * (1 - left * left)) * unit};
  const float opacity = left * opacity_of(frame, slot);
  fill_ring(canvas, wave, 4 * unit * left, faded(kWhite, opacity));
  for (int shard = 0; shard < kBurstShards; ++shard) {
    // The golden angle spreads them evenly, yet with no pattern to see.
    const Vec2 way = heading(2.39996F * static_cast<float>(shard + slot.index));
    const Vec2 tip =
        wave.center + way * wave.radius * (0.7F + 0.8F * static_cast<float>(shard) / kBurstShards);
    const Vec2 base = tip - way * 14 * unit * left;
    const Vec2 across = Vec2{-way.y, way.x} * 3 * unit * left;
    fill_polygon(canvas, {tip, base + across, base - across},
                 faded(color_of(slot), min_of(2 * opacity, 1)));
  }
}

}  // namespace tutti
