#pragma once

#include <deque>

#include "shared/replay/detail/log_order.hpp"
#include "shared/timeline/timeline.hpp"

// A match as its log of inputs. Playback steps a match from such a log, whether that comes from a
// server or from a file. ReplayWriter and read_replay turn it into a file and back, and verify.hpp
// plays a file again to say what it proves.
namespace tutti {

struct Mismatch {
  Tick tick;  // The tick of the first stored hash that fails.
  Hashes stored;
  Hashes computed;

  // The scene hash enters the state hash, so the state alone differs only if an avatar does.
  [[nodiscard]] bool scene_differs() const { return stored.scene != computed.scene; }
};

// Turns a log into a match. Server, client, viewer and verifier all play through this.
class Playback {
 public:
  // `header` must hold valid options with a seed, and from 1 to kMaxPlayers players.
  Playback(const MatchHeader& header, std::shared_ptr<const BakedLevel> baked);

  // Refuses a record that no honest log holds, such as a second input for one slot and tick.
  // Step between records: what is sealed but has not run yet takes memory.
  Status add(const LogRecord& record);

  [[nodiscard]] bool can_step() const { return !match_.finished && match_.tick < sealed(); }
  // Runs the next tick, and gives what the log said of it, with the hashes computed here. Only the
  // author of a log may step beyond the seal.
  const TickEntries& step();

  [[nodiscard]] const Match& match() const { return match_; }
  [[nodiscard]] Timeline& timeline() { return timeline_; }
  [[nodiscard]] Tick sealed() const { return order_.sealed(); }
  // All by slot, and as of the latest tick that ran.
  [[nodiscard]] std::span<const Input> inputs() const { return inputs_; }
  [[nodiscard]] std::span<const int> filled_ticks() const { return filled_ticks_; }
  // This also lists newcomers whose join has not run yet.
  [[nodiscard]] std::span<const PlayerInfo> players() const { return players_; }

  // What is known so far of a tick that has not run; null if nothing is.
  [[nodiscard]] const TickEntries* upcoming(Tick tick) const;

  [[nodiscard]] int hashes_checked() const { return hashes_checked_; }
  [[nodiscard]] int hashes_failed() const { return hashes_failed_; }
  [[nodiscard]] const std::optional<Mismatch>& first_mismatch() const { return first_mismatch_; }

 private:
  void add_slot(const PlayerInfo& player);
  TickEntries& entries_at(Tick tick);
  void check_hashes();

  Match match_;  // First, since starting it sets the CPU's arithmetic right.
  Timeline timeline_;
  LogOrder order_;
  std::deque<TickEntries> upcoming_;  // In rising order of tick, those with entries only.
  TickEntries latest_;
  std::vector<RosterEvent> events_;

  std::vector<PlayerInfo> players_;
  std::vector<Input> inputs_;
  std::vector<bool> filled_;
  std::vector<int> filled_ticks_;

  int hashes_checked_ = 0;
  int hashes_failed_ = 0;
  std::optional<Mismatch> first_mismatch_;
};

}  // namespace tutti
