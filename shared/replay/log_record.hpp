#pragma once

#include <variant>

#include "shared/replay/header.hpp"
#include "shared/sim/match.hpp"

// The input log is all that is ever said of a running match: the wire carries it, and a replay
// stores it. It holds no position, hit or snapshot.
namespace tutti {

// From `tick` on, until that slot's next change.
struct InputChange {
  Tick tick;
  Slot slot;
  Input input;
  bool filled = false;  // The server made it up, because the player's own was late.

  friend bool operator==(const InputChange&, const InputChange&) = default;
};

struct RosterRecord {
  Tick tick;
  RosterEvent event;
  PlayerInfo newcomer;  // Only a join has one.

  friend bool operator==(const RosterRecord&, const RosterRecord&) = default;
};

// No record for a tick before `end` will follow.
struct Seal {
  Tick end;

  friend bool operator==(const Seal&, const Seal&) = default;
};

struct Hashes {
  Hash64 state;
  Hash64 scene;

  friend bool operator==(const Hashes&, const Hashes&) = default;
};

// As they stand after `tick`. It comes before the seal of that tick, like any other record.
struct HashRecord {
  Tick tick;
  Hashes hashes;

  friend bool operator==(const HashRecord&, const HashRecord&) = default;
};

using LogRecord = std::variant<InputChange, RosterRecord, Seal, HashRecord>;

// All that the log says about one tick.
struct TickEntries {
  Tick tick;
  std::vector<InputChange> changes;
  std::vector<RosterRecord> roster;
  std::optional<Hashes> hashes;
};

// How far beyond the latest seal a record may lie.
inline constexpr TickCount kMaxRecordLead{600};

}  // namespace tutti
