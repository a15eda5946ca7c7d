#include "shared/sim/modes.hpp"

#include "shared/sim/motion.hpp"
#include "shared/timeline/timeline.hpp"

namespace tutti {
namespace {

constexpr auto kDelayTicks = static_cast<std::uint8_t>(kCrossPlayerDelay.value);
static_assert(kDelayTicks < 64, "Match::heals_due has a bit for each tick of the delay");

bool is_down(const Avatar& avatar) { return avatar.status == AvatarStatus::down; }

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
    if (runs_out(avatar.reviving)) {
      appear(avatar, timeline.checkpoint_position(avatar.revival_checkpoint), match.options.lives);
    }
  }
}

void return_to_checkpoint(Match& match, Timeline& timeline, std::span<Avatar> stepped) {
  Vec2 position;
  match.playhead = {};
  if (match.checkpoints_reached > 0) {
    const std::size_t last = match.checkpoints_reached - 1;
    position = timeline.checkpoint_position(last);
    match.playhead = std::max(timeline.baked().level().checkpoints[last].time, LevelTime{});
  }
  for (Avatar& avatar : stepped) {
    if (is_down(avatar)) appear(avatar, position, match.options.lives);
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
    if (!is_down(avatar) || avatar.reviving > 0) continue;
    avatar.reviving = kDelayTicks;
    avatar.revival_checkpoint = match.checkpoints_reached - 1;
  }
}

bool is_wipe_pending(const Match& match) {
  return match.wipe_in > 0 || match.rewind == Rewind::slowing;
}

void handle_nobody_alive(Match& match) {
  const auto is_reviving = [](const Avatar& avatar) { return avatar.reviving > 0; };
  if (std::ranges::none_of(match.avatars, is_down)) {
    match.finished = true;
  } else if (!is_wipe_pending(match) && std::ranges::none_of(match.avatars, is_reviving)) {
    match.wipe_in = kDelayTicks;
  }
}

}  // namespace

void charge_hit(Avatar& avatar, const MatchOptions& options) {
  ++avatar.hits;
  if (options.lives == 0 || --avatar.lives > 0) return;
  avatar.status = options.mode == Mode::coop ? AvatarStatus::down : AvatarStatus::out;
}

void apply_mode_rules(Match& match, Timeline& timeline, std::span<Avatar> stepped) {
  const Level& level = timeline.baked().level();
  heal_if_due(match, stepped);
  if (match.options.mode == Mode::coop) {
    revive_if_due(match, timeline, stepped);
    continue_rewind(match, timeline, stepped);
  }
  if (std::ranges::any_of(match.avatars, &Avatar::is_alive)) {
    reach_checkpoints(match, level, stepped);
  } else {
    handle_nobody_alive(match);
  }
  if (match.playhead >= level.length && !is_wipe_pending(match)) match.finished = true;
}

}  // namespace tutti
