#include "shared/sim/match.hpp"

#include "shared/sim/arithmetic.hpp"
#include "shared/sim/modes.hpp"
#include "shared/sim/motion.hpp"
#include "shared/sim/state_hash.hpp"
#include "shared/timeline/timeline.hpp"

namespace tutti {
namespace {

static_assert(kUnitsPerFrame == std::int64_t{kTicksPerSecond} * 100 * kRampTicks,
              "a tick advances the playhead by exactly fps * speed * pace units");

std::uint8_t next_pace(std::uint8_t pace, Rewind rewind) {
  const int change = rewind == Rewind::slowing ? -1 : 1;
  return static_cast<std::uint8_t>(std::clamp<int>(pace + change, 0, kRampTicks));
}

void apply_event(Match& match, const RosterEvent& event) {
  const std::size_t slot = event.slot.index;
  if (event.change == RosterChange::end) {
    match.finished = true;
  } else if (event.change == RosterChange::join) {
    if (is_team_mode(match.options.mode) && slot == match.avatars.size() && slot < kMaxPlayers) {
      match.avatars.push_back({.status = AvatarStatus::down, .ranked = false});
    }
  } else if (slot < match.avatars.size()) {
    Avatar& avatar = match.avatars[slot];
    avatar.connected = event.change == RosterChange::resume;
    if (event.change != RosterChange::leave) return;
    avatar.status = AvatarStatus::out;
    avatar.reviving = avatar.rescuing = 0;
  }
}

std::span<Avatar> stepped_avatars(Match& match, StepScope scope) {
  if (scope.kind != StepScope::Kind::lookahead) return match.avatars;
  if (!scope.focus || scope.focus->index >= match.avatars.size()) return {};
  return std::span{match.avatars}.subspan(scope.focus->index, 1);
}

void test_for_hit(const Match& match, Timeline& timeline, Avatar& avatar, float radius) {
  const std::optional<Hazard> hazard =
      timeline.first_hazard_touching(match.playhead, {avatar.position, radius});
  if (!hazard) return;
  avatar.last_hazard = hazard->instance;
  knock_back(avatar, hazard->box.origin);
  charge_hit(avatar, match.options);
}

}  // namespace

Match start_match(const MatchOptions& options, int players) {
  assert(check_options(options) && players >= 0 && players <= kMaxPlayers);
  use_standard_arithmetic();
  Match match{.options = options};
  match.avatars.resize(players);
  for (Avatar& avatar : match.avatars) appear(avatar, {}, options.lives);
  match.state_hash = first_state_hash(match);
  return match;
}

void move_to_practice_start(Match& match, Timeline& timeline) {
  if (!match.options.practice_from) return;
  const Level& level = timeline.baked().level();
  match.playhead = std::min(*match.options.practice_from, level.length);
  match.checkpoints_reached = static_cast<std::uint32_t>(
      std::ranges::upper_bound(level.checkpoints, match.playhead, {}, &Checkpoint::time) -
      level.checkpoints.begin());
  for (Avatar& avatar : match.avatars) {
    avatar.ranked = false;
    appear(avatar, return_point(match, timeline).position, match.options.lives);
  }
}

void step(Match& match, Timeline& timeline, std::span<const Input> inputs,
          std::span<const RosterEvent> events, StepScope scope) {
  assert(!match.finished);
  // On every tick, since a match may change threads and a driver may load at any time.
  use_standard_arithmetic();
  match.playhead = playhead_after(match, timeline.baked().level(), TickCount{1});
  match.pace = next_pace(match.pace, match.rewind);
  for (const RosterEvent& event : events) apply_event(match, event);

  const bool is_real = scope.kind == StepScope::Kind::everything;
  const Arena arena = arena_at(timeline, match.playhead);
  const std::span<Avatar> stepped = stepped_avatars(match, scope);
  for (Avatar& avatar : stepped) {
    const Slot slot{static_cast<std::uint16_t>(&avatar - match.avatars.data())};
    const Input input = slot.index < inputs.size() ? inputs[slot.index] : Input{};
    if (avatar.is_down() && match.options.mode == Mode::rescue) move_ghost(avatar, input, arena);
    if (!avatar.is_alive()) continue;
    avatar.furthest = std::max(avatar.furthest, match.playhead);
    const bool is_exposed = move_avatar(avatar, input, arena) && !match.is_rewinding();
    if (is_exposed && (is_real || scope.focus == slot)) {
      test_for_hit(match, timeline, avatar, arena.hitbox_radius);
    }
  }
  apply_mode_rules(match, timeline, arena, stepped);
  ++match.tick;

  if (!is_real) return;
  if (has_fresh_hashes(match)) match.scene_hash = timeline.scene_hash(match.playhead);
  match.state_hash = next_state_hash(match, inputs, events);
}

LevelTime playhead_after(const Match& match, const Level& level, TickCount ticks) {
  std::int64_t paces = 0;
  std::uint8_t pace = match.pace;
  std::int32_t left = ticks.value;
  for (; left > 0 && pace != next_pace(pace, match.rewind); --left) {
    pace = next_pace(pace, match.rewind);
    paces += pace;
  }
  paces += std::int64_t{pace} * left;
  return std::min(match.playhead + LevelTime{paces * level.fps * match.options.speed},
                  level.length);
}

bool has_fresh_hashes(const Match& match) {
  return match.tick.index > 0 &&
         (match.finished || match.tick.index % kSceneHashInterval.value == 0);
}

}  // namespace tutti
