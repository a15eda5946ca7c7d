#include "shared/sim/modes.hpp"

#include <cmath>

#include "shared/sim/motion.hpp"
#include "shared/timeline/timeline.hpp"

namespace tutti {
namespace {

constexpr auto kDelayTicks = static_cast<std::uint8_t>(kCrossPlayerDelay.value);
static_assert(kDelayTicks < 64, "Match::heals_due has a bit for each tick of the delay");

bool brings_back(const MatchOptions& options) {
  return is_team_mode(options.mode) || options.practice_from;
}

// Counts a running timer down, and gives whether that ended it.
bool runs_out(std::uint8_t& ticks) {
  if (ticks == 0) return false;
  --ticks;
  return ticks == 0;
}

void heal_if_due(Match& match, std::span<Avatar> stepped) {
  match.heals_due >>= 1;
  if ((match.heals_due & 1) == 0) return;
  for (Avatar& avatar : stepped) {
    if (avatar.is_alive()) avatar.lives = match.options.lives;
  }
}

void revive_if_due(const Match& match, Timeline& timeline, std::span<Avatar> stepped) {
  for (Avatar& avatar : stepped) {
    if (!runs_out(avatar.reviving)) continue;
    if (avatar.is_alive()) {
      avatar.lives = match.options.lives;  // A rescue came sooner, and must not cost these.
    } else {
      appear(avatar, timeline.checkpoint_position(avatar.revival_checkpoint), match.options.lives);
    }
  }
}

void rescue_if_due(const Match& match, std::span<Avatar> stepped) {
  for (Avatar& avatar : stepped) {
    if (!runs_out(avatar.rescuing)) continue;
    const Avatar ghost = avatar;
    appear(avatar, ghost.position, std::min(match.options.lives, 1));
    avatar.reviving = ghost.reviving;
    avatar.revival_checkpoint = ghost.revival_checkpoint;
  }
}

// Bodies are squares along the view's axes.
void touch_ghosts(const Match& match, const Arena& arena, std::span<Avatar> stepped) {
  const auto needs_rescue = [](const Avatar& avatar) {
    return avatar.is_down() && !avatar.is_returning();
  };
  if (std::ranges::none_of(stepped, needs_rescue)) return;
  // Sorting spares a large team most pairs. Only whether anyone touches counts, so ties do not.
  std::vector<Vec2> living;
  for (const Avatar& avatar : match.avatars) {
    if (avatar.is_alive()) living.push_back(arena.local(avatar.position));
  }
  std::ranges::sort(living, {}, &Vec2::x);
  for (Avatar& ghost : stepped) {
    if (!needs_rescue(ghost)) continue;
    const Vec2 at = arena.local(ghost.position);
    const auto first = std::ranges::lower_bound(living, at.x - arena.body_size, {}, &Vec2::x);
    const auto last = std::ranges::upper_bound(living, at.x + arena.body_size, {}, &Vec2::x);
    if (std::any_of(first, last,
                    [&](Vec2 body) { return std::abs(body.y - at.y) <= arena.body_size; }))
      ghost.rescuing = kDelayTicks;
  }
}

void return_to_checkpoint(Match& match, Timeline& timeline, std::span<Avatar> stepped) {
  const ReturnPoint point = return_point(match, timeline);
  match.playhead = point.time;
  for (Avatar& avatar : stepped) {
    if (avatar.is_down()) appear(avatar, point.position, match.options.lives);
  }
}

void continue_rewind(Match& match, Timeline& timeline, std::span<Avatar> stepped) {
  if (match.rewind == Rewind::slowing && match.pace == 0) {
    return_to_checkpoint(match, timeline, stepped);
    match.rewind = Rewind::speeding;
  } else if (match.rewind == Rewind::speeding && match.pace == kRampTicks) {
    match.rewind = Rewind::none;
  }
  if (runs_out(match.wipe_in)) match.rewind = Rewind::slowing;
}

// A rewind never goes back beyond a checkpoint that was reached, so each is reached once.
void reach_checkpoints(Match& match, const Level& level, std::span<Avatar> stepped) {
  const std::uint32_t before = match.checkpoints_reached;
  for (const Checkpoint& checkpoint : std::span{level.checkpoints}.subspan(before)) {
    if (checkpoint.time > match.playhead) break;
    if (checkpoint.heal) match.heals_due |= std::uint64_t{1} << kDelayTicks;
    ++match.checkpoints_reached;
  }
  if (match.checkpoints_reached == before) return;
  for (Avatar& avatar : stepped) {
    if (!avatar.is_down() || avatar.reviving > 0) continue;
    avatar.reviving = kDelayTicks;
    avatar.revival_checkpoint = match.checkpoints_reached - 1;
  }
}

bool is_wipe_pending(const Match& match) {
  return match.wipe_in > 0 || match.rewind == Rewind::slowing;
}

void handle_nobody_alive(Match& match) {
  if (std::ranges::none_of(match.avatars, &Avatar::is_down)) {
    match.finished = true;
  } else if (!is_wipe_pending(match) &&
             std::ranges::none_of(match.avatars, &Avatar::is_returning)) {
    match.wipe_in = kDelayTicks;
  }
}

}  // namespace

void charge_hit(Avatar& avatar, const MatchOptions& options) {
  ++avatar.hits;
  if (options.lives == 0 || --avatar.lives > 0) return;
  avatar.status = brings_back(options) ? AvatarStatus::down : AvatarStatus::out;
}

ReturnPoint return_point(const Match& match, Timeline& timeline) {
  const Level& level = timeline.baked().level();
  const std::optional<LevelTime>& from = match.options.practice_from;
  const LevelTime start = std::min(from.value_or(LevelTime{}), level.length);
  if (match.checkpoints_reached > 0) {
    const std::size_t last = match.checkpoints_reached - 1;
    const LevelTime time = std::max(level.checkpoints[last].time, LevelTime{});
    if (time >= start) return {time, timeline.checkpoint_position(last)};
  }
  return {start, start > LevelTime{} ? arena_at(timeline, start).view.center : Vec2{}};
}

void apply_mode_rules(Match& match, Timeline& timeline, const Arena& arena,
                      std::span<Avatar> stepped) {
  const Level& level = timeline.baked().level();
  heal_if_due(match, stepped);
  if (brings_back(match.options)) {
    revive_if_due(match, timeline, stepped);
    rescue_if_due(match, stepped);
    continue_rewind(match, timeline, stepped);
  }
  if (std::ranges::any_of(match.avatars, &Avatar::is_alive)) {
    reach_checkpoints(match, level, stepped);
    if (match.options.mode == Mode::rescue) touch_ghosts(match, arena, stepped);
  } else {
    handle_nobody_alive(match);
  }
  if (match.playhead >= level.length && !is_wipe_pending(match)) match.finished = true;
}

}  // namespace tutti
