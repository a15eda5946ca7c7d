#pragma once

#include <functional>

#include "protocol/session/client/match_channel.hpp"
#include "protocol/session/ready_level.hpp"
#include "shared/timeline/timeline.hpp"

namespace tutti {

// Asked once for each tick, with the predicted match just before that tick.
using InputSource = std::function<Input(const Match& match, Timeline& timeline, Slot self)>;

// A client's place in a match: its channel, its inputs and the server's result. LiveMatch adds the
// simulation, and LoadMatch does without.
class JoinedMatch {
 public:
  JoinedMatch(const MatchStart& start, ReadyLevel level, Instant now);
  JoinedMatch(const JoinedMatch&) = delete;
  JoinedMatch& operator=(const JoinedMatch&) = delete;
  virtual ~JoinedMatch() = default;

  // Fails if the server's log is damaged.
  virtual Status advance_to(Instant now, const InputSource& source, Outbox& out) = 0;
  void set_end(const MatchEnd& end, Instant now);
  // The room no longer plays this match. If no result follows, it counts as lost.
  void server_has_moved_on(Instant now);

  [[nodiscard]] MatchChannel& channel() { return channel_; }
  [[nodiscard]] const MatchChannel& channel() const { return channel_; }
  [[nodiscard]] const MatchHeader& header() const { return header_; }
  [[nodiscard]] const ReadyLevel& level() const { return level_; }
  // None for one who watches. A newcomer has theirs a second before its avatar exists.
  [[nodiscard]] std::optional<Slot> slot() const { return slot_; }
  // Negative during the countdown. Nothing until the clock is set.
  [[nodiscard]] std::optional<Duration> match_time() const { return channel_.match_time(); }
  // The log as far as it has arrived, in the form of log_codec.hpp.
  [[nodiscard]] ByteView log() const { return channel_.log(); }
  [[nodiscard]] bool is_over() const { return is_over_; }
  // The server's result, once the match is over here too. A restarted server has none to give.
  [[nodiscard]] const MatchEnd* end() const { return is_over_ && end_ ? &*end_ : nullptr; }

  [[nodiscard]] std::optional<MatchResult> result() const {
    return end() != nullptr ? std::optional{end_->result} : std::nullopt;
  }

 protected:
  // The first tick that has not begun yet.
  [[nodiscard]] Tick present() const;
  // Calls `input_at` for each tick before `end` that has no input yet.
  void make_inputs_until(Tick end, const std::function<Input(Tick)>& input_at);

  MatchHeader header_;
  ReadyLevel level_;
  std::optional<Slot> slot_;
  MatchChannel channel_;
  OwnInputs own_;
  std::optional<MatchEnd> end_;
  std::optional<Instant> moved_on_at_;
  bool is_over_ = false;

 private:
  bool was_held_ = false;
};

}  // namespace tutti
