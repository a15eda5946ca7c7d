#pragma once

#include "shared/core/hash.hpp"
#include "shared/sim/avatar.hpp"
#include "shared/sim/options.hpp"

namespace tutti {

class Timeline;

// What crosses from one player to another takes effect this long after its cause, so that it is
// sealed before anyone has to predict it.
inline constexpr TickCount kCrossPlayerDelay{60};
inline constexpr TickCount kSceneHashInterval{60};

enum class RosterChange : std::uint8_t {
  join,        // coop: a newcomer takes the next slot, down and unranked.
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

// The whole state of a match: a plain value, cheap to copy for predicting.
struct Match {
  MatchOptions options;
  Tick tick;  // The next one to run, and so the number that have run.
  LevelTime playhead;
  std::vector<Avatar> avatars;  // By slot.
  bool finished = false;

  Hash64 state_hash;  // Chained over every tick.
  Hash64 scene_hash;  // The latest that was taken.
};

// `options` must be valid, with a seed.
[[nodiscard]] Match start_match(const MatchOptions& options, int players);

// How much of a tick to compute. Avatars never touch, so one's own can be predicted alone.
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

// Whether the latest step took a scene hash: each 60th does, and the last.
[[nodiscard]] bool has_fresh_hashes(const Match& match);

}  // namespace tutti
