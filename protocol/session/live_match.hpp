#pragma once

#include "protocol/session/joined_match.hpp"
#include "protocol/session/predictor.hpp"
#include "shared/replay/hit_history.hpp"
#include "shared/replay/log_codec.hpp"

namespace tutti {

enum class Simulation : std::uint8_t {
  for_drawing,  // Checks hashes, and predicts every avatar.
  for_a_bot,    // Checks hashes, and predicts its own avatar alone.
};

struct Desync {
  Mismatch mismatch;
  Bytes report;  // A file for `tuttictl desync`.
  // Running the log again from its start gave other hashes than the server's once more, so this
  // build or its copy of the level is at fault, and not a passing accident.
  bool persistent = false;
};

// A match as one client lives it.
class LiveMatch final : public JoinedMatch {
 public:
  LiveMatch(const MatchStart& start, ReadyLevel level, Simulation simulation, Instant now);

  Status advance_to(Instant now, const InputSource& source, Outbox& out) override;

  // What the server has sealed: players' names, filled ticks and hashes are here.
  [[nodiscard]] const Playback& confirmed() const { return playback_; }
  [[nodiscard]] const HitHistory& hits() const { return hits_; }
  // The present: lives, dashes and status to show.
  [[nodiscard]] const Match& predicted() const { return predictor_.match(); }
  // As of the latest `advance_to`.
  [[nodiscard]] MatchFrame frame() const;
  // Still running through the log so far, after joining late.
  [[nodiscard]] bool is_catching_up() const { return catching_up_; }

  [[nodiscard]] int hashes_checked() const { return playback_.hashes_checked(); }
  [[nodiscard]] int desyncs() const;
  [[nodiscard]] int corrections() const { return predictor_.corrections(); }
  [[nodiscard]] const std::optional<Desync>& desync() const { return desync_; }

 private:
  Status confirm_until(Tick end);
  void notice_desync(Outbox& out);
  Input input_at(Tick tick, const InputSource& source);
  [[nodiscard]] bool has_played_out(Instant now) const;

  LogDecoder decoder_;
  std::size_t decoded_ = 0;
  Playback playback_;
  Predictor predictor_;
  HitHistory hits_;
  bool needs_rebase_ = false;
  bool catching_up_ = true;
  Instant advanced_at_;
  Instant progressed_at_;

  std::optional<Desync> desync_;
};

}  // namespace tutti
