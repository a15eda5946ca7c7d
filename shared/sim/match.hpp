#pragma once

#include "shared/core/hash.hpp"
#include "shared/sim/avatar.hpp"
#include "shared/sim/options.hpp"

// The rules of play. A Match is a playhead and a few numbers for each avatar, and `step` moves it
// on by one tick of inputs. The server, the clients, the bots and the verifier all call that
// function.
namespace tutti {

class Timeline;

// What crosses from one player to another takes effect this long after its cause, so that it is
// sealed before anyone has to predict it.
inline constexpr TickCount kCrossPlayerDelay{60};
inline constexpr TickCount kSceneHashInterval{60};

enum class RosterChange : std::uint8_t {
  join,        // In a team, a newcomer takes the next slot, down and unranked.
  disconnect,  // The avatar stays, and can be hit.
  resume,
  leave,  // For good: the avatar is out.
  end,    // By vote, time limit or shutdown. It concerns no slot.
};

struct RosterEvent {
  RosterChange change = RosterChange::end;
  Slot slot;

  friend bool operator==(const RosterEvent&, const RosterEvent&) = default;
};

// A rewind slows the playhead to a stop over this many ticks, and speeds it up over as many.
inline constexpr std::uint8_t kRampTicks = 30;

enum class Rewind : std::uint8_t {
  none,
  slowing,   // Everyone is down.
  speeding,  // Everyone is back at the checkpoint, and cannot be hit yet.
};

// The whole state of a match: a plain value, cheap to copy for predicting.
struct Match {
  MatchOptions options;
  Tick tick;  // The next one to run, and so the number that have run.
  LevelTime playhead;
  std::vector<Avatar> avatars;  // By slot.
  bool finished = false;

  Rewind rewind = Rewind::none;
  // The playhead's pace in the latest tick. kRampTicks is full speed.
  std::uint8_t pace = kRampTicks;
  std::uint8_t wipe_in = 0;     // Ticks until a rewind begins; 0 if none is due.
  std::uint64_t heals_due = 0;  // Bit n: lives are refilled in n ticks.
  std::uint32_t checkpoints_reached = 0;

  Hash64 state_hash;  // Chained over every tick.
  Hash64 scene_hash;  // The latest that was taken.

  friend bool operator==(const Match&, const Match&) = default;
  [[nodiscard]] bool is_rewinding() const { return rewind != Rewind::none; }
  // Seconds of the level that pass in one of the match, for the music to follow.
  [[nodiscard]] float playhead_rate() const {
    return static_cast<float>(options.speed * pace) / (100 * kRampTicks);
  }
};

// `options` must be valid, with a seed.
[[nodiscard]] Match start_match(const MatchOptions& options, int players);
// Takes a match that has just been started to where its practice begins. Any other stays as it is.
void move_to_practice_start(Match& match, Timeline& timeline);

// How much of a tick to compute. No avatar affects another within kCrossPlayerDelay, so one's own
// can be predicted alone.
struct StepScope {
  enum class Kind : std::uint8_t {
    everything,  // The real thing, and the only one that hashes.
    prediction,  // All avatars move, but only `focus` can be hit.
    lookahead,   // `focus` moves and can be hit; the others stay as they are.
  };
  Kind kind = Kind::everything;
  std::optional<Slot> focus;
};

// Runs tick `match.tick`. `inputs` is by slot; one that it lacks stands still. Events that make no
// sense, such as one for an unknown slot, do nothing. The match must not be finished.
void step(Match& match, Timeline& timeline, std::span<const Input> inputs,
          std::span<const RosterEvent> events = {}, StepScope scope = {});

// Where the playhead will stand `ticks` from now, unless a rewind begins or jumps before then.
[[nodiscard]] LevelTime playhead_after(const Match& match, const Level& level, TickCount ticks);

// Whether the latest step took a scene hash: each 60th does, and the last.
[[nodiscard]] bool has_fresh_hashes(const Match& match);

}  // namespace tutti
