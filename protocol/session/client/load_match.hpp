#pragma once

#include "protocol/session/joined_match.hpp"
#include "shared/replay/playback.hpp"

namespace tutti {

// A match as a load test plays it. It sends inputs and takes the log, but never steps, so one core
// can be thousands of players. Its input source sees the avatars where they started.
class LoadMatch final : public JoinedMatch {
 public:
  using JoinedMatch::JoinedMatch;

  Status advance_to(Instant now, const InputSource& source, Outbox& out) override {
    if (is_over_) return Ok{};
    channel_.advance_clock(now);
    make_inputs_until(present(), [&](Tick tick) {
      unmoved_.tick = tick;
      const bool can_ask = source && slot_->index < unmoved_.avatars.size();
      return can_ask ? source(unmoved_, start_.timeline(), *slot_) : Input{};
    });
    channel_.send(own_, now, out);
    is_over_ = moved_on_at_.has_value();
    return Ok{};
  }

 private:
  Playback start_{header_, level_.baked};
  Match unmoved_ = start_.match();
};

}  // namespace tutti
