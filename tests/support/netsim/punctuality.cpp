#include "tests/support/netsim/punctuality.hpp"

namespace tutti {

void Punctuality::await_match() {
  if (world_.server.matches().empty()) {
    return world_.clock.after(std::chrono::milliseconds{10}, [this] { await_match(); });
  }
  world_.clock.at(world_.first_match().start + time_of(tick_), [this] { look(); });
}

void Punctuality::look() {
  const MatchLog& log = world_.first_match().referee->log();
  if (log.playback().match().finished) return;
  const LiveMatch& match = *player_.match();
  if (log.next_input(*match.slot()) > tick_) ++on_time_;
  // The client's clock was last read on its latest frame.
  const Duration since_frame = world_.clock.now() - player_.latest_frame();
  longest_lead_ = std::max(longest_lead_, *match.match_time() + since_frame - time_of(tick_));
  ++tick_;
  await_match();
}

}  // namespace tutti
