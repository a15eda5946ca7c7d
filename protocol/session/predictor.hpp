#pragma once

#include "protocol/session/client/own_inputs.hpp"
#include "protocol/session/instant.hpp"
#include "shared/replay/playback.hpp"

namespace tutti {

// What to draw, between two ticks.
struct MatchFrame {
  LevelTime playhead;
  std::vector<Vec2> positions;  // By slot.
};

// Runs a copy of the confirmed match on to the present. One's own avatar comes out exact, unless
// the server had to fill in an input that came late. The others are guessed to keep their latest
// input.
class Predictor {
 public:
  // The prediction stops this far beyond what is confirmed. That leaves room for a server that has
  // stalled, and then waits for a player who does not come back.
  static constexpr TickCount kMaxLead{420};

  Predictor(const Playback& confirmed, StepScope scope);

  // Starts again from what is confirmed, and runs on to the tick where it was.
  void rebase(Playback& confirmed, const OwnInputs& own);
  // Runs as many of the ticks before `end` as it may.
  void run_to(Tick end, Playback& confirmed, const OwnInputs& own);
  // Lets the jumps that rebasing caused fade out.
  void settle(Duration elapsed);

  [[nodiscard]] const Match& match() const { return match_; }
  // `share` is how far from the tick before the latest towards the latest, from 0 to 1.
  [[nodiscard]] MatchFrame frame(float share) const;
  // How often one's own avatar turned out wrong.
  [[nodiscard]] int corrections() const { return corrections_; }

 private:
  void step_once(Playback& confirmed, const OwnInputs& own);
  void remember_as_previous();
  [[nodiscard]] bool shows_others() const { return scope_.kind != StepScope::Kind::lookahead; }

  StepScope scope_;
  Match match_;
  Match replaced_;  // Kept only for its storage.
  std::vector<Input> inputs_;
  std::vector<RosterEvent> events_;
  MatchFrame previous_;
  std::vector<Vec2> smoothing_;  // Added to each position, so that a wrong guess shows no jump.
  int corrections_ = 0;
};

}  // namespace tutti
