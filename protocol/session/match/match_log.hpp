#pragma once

#include <functional>

#include "protocol/session/match/seat.hpp"
#include "shared/replay/log_codec.hpp"
#include "shared/replay/playback.hpp"
#include "shared/replay/replay_writer.hpp"

namespace tutti {

// The author of a match's log. It accepts inputs, fills those that are missing, seals ticks, and
// runs them through the same Playback as every reader.
class MatchLog {
 public:
  MatchLog(const MatchHeader& header, std::shared_ptr<const BakedLevel> baked, Instant now);

  // In all of these, `due` is the latest tick whose time has come.

  // Gives false if some of the inputs lie too far ahead, and were dropped.
  bool accept(Slot slot, const InputPacket& packet, Tick due, Instant now);
  // Seals each tick up to `due` that has all its inputs, and each up to `overdue` regardless. It
  // stops early, and gives false, if `has_time` is set and says no between two ticks.
  bool seal(Tick due, Tick overdue, const std::function<bool()>& has_time = {});
  // Brings `bytes` up to date, and tells readers how far the ticks are sealed.
  void publish_seal();

  [[nodiscard]] std::optional<Slot> seat_of(const PublicKey& key) const;
  // Nothing if the match takes no newcomer.
  std::optional<Slot> add_newcomer(const PlayerInfo& player, Tick due, Instant now);
  void remove(Slot slot, Tick due);
  void disconnect_those_silent_since(Instant limit, Tick due);
  void end_soon(Tick due);
  void end_now();

  [[nodiscard]] ByteView bytes() const { return bytes_; }
  [[nodiscard]] Tick next_input(Slot slot) const { return seats_[slot.index].next(); }
  [[nodiscard]] bool is_anyone_connected() const;
  [[nodiscard]] const Playback& playback() const { return playback_; }
  [[nodiscard]] Timeline& timeline() { return playback_.timeline(); }
  [[nodiscard]] ReplayWriter& replay() { return replay_; }

 private:
  void record(const LogRecord& record);
  void record_if(const std::optional<InputChange>& change);
  Tick stamp(RosterEvent event, Tick due, PlayerInfo newcomer = {});
  [[nodiscard]] bool is_awaited(const Seat& seat) const;
  [[nodiscard]] bool has_all_inputs() const;
  void seal_one();
  [[nodiscard]] Tick furthest_record() const;

  Playback playback_;
  ReplayWriter replay_;
  LogEncoder encoder_;
  Bytes bytes_;
  std::vector<Seat> seats_;  // By slot.
  Tick latest_event_;
  bool is_ending_ = false;
};

}  // namespace tutti
