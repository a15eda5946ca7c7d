#include "server/host/matches/heavy_match.hpp"

#include <utility>

#include "shared/system/thread_priority.hpp"

namespace tutti {

HeavyMatch::HeavyMatch(std::unique_ptr<HostedMatch> match, bool is_over_budget,
                       const EventLoop& loop, std::function<void(MatchTurn)> on_turn)
    : loop_(loop),
      on_turn_(std::move(on_turn)),
      caught_up_at_(loop.now()),
      thread_(&HeavyMatch::run, this, std::move(match), is_over_budget) {}

HeavyMatch::~HeavyMatch() {
  must_abandon_ = true;
  thread_.join();
}

void HeavyMatch::obey(RefereeCommand command, Instant now) { enqueue({now, std::move(command)}); }

void HeavyMatch::receive_datagram(ChannelId channel, ByteView packet, Instant now) {
  enqueue({now, Tunnelled{channel, {packet.begin(), packet.end()}}, true});
}

void HeavyMatch::enqueue(Arrival arrival) {
  const std::scoped_lock lock{mutex_};
  const bool is_packet = std::holds_alternative<Tunnelled>(arrival.content);
  if (!is_packet || arrivals_.size() < kMaxWaitingPackets) arrivals_.push_back(std::move(arrival));
}

void HeavyMatch::watch(Instant now) {
  behind_for_ = delay(now) > kWatchInterval ? behind_for_ + kWatchInterval : Duration{};
  if (behind_for_ >= kPatience) must_end_ = true;
  if (behind_for_ >= 2 * kPatience) must_abandon_ = true;
}

void HeavyMatch::run(std::unique_ptr<HostedMatch> match, bool is_over_budget) {
  give_way_to_ticks();
  if (is_over_budget) give_way_to_ticks();
  match->mark_heavy();
  Referee& referee = match->referee();
  referee.interrupt_when(must_abandon_);
  while (match) {
    // The clock may be paused, so the wait is cut short to look for the end.
    std::this_thread::sleep_for(std::min(referee.next_deadline() - loop_.now(), time_of(Tick{1})));
    const bool must_wait =
        loop_.now() < referee.next_deadline() || untaken_turns_ >= kMaxUntakenTurns;
    if (must_wait && !must_abandon_) {
      std::this_thread::sleep_for(std::chrono::milliseconds{1});
      continue;
    }
    MatchTurn turn = std::exchange(match->take_turn([&] { advance(referee); }), {});
    if (turn.is_last) match.reset();  // Freeing a large scene takes a while too.
    ++untaken_turns_;
    on_turn_(std::move(turn));
  }
}

void HeavyMatch::advance(Referee& referee) try {
  // A turn that catches up pauses now and then, so that packets go on flowing.
  constexpr Duration kLongestTurn = std::chrono::milliseconds{25};
  if (must_abandon_) return referee.abandon();
  deliver_arrivals(referee);
  if (must_end_) referee.end_as_too_heavy();
  const Instant begun = loop_.now();
  if (referee.advance_to(begun, [&] { return loop_.now() - begun < kLongestTurn; })) {
    caught_up_at_ = begun;
  }
} catch (const Interrupted&) {
  referee.abandon();
}

void HeavyMatch::deliver_arrivals(Referee& referee) {
  std::vector<Arrival> arrivals;
  {
    const std::scoped_lock lock{mutex_};
    arrivals.swap(arrivals_);
  }
  // Clients set their clocks by the times of arrival. After a long turn those would hide from the
  // referee that it has stalled, and owes its players the time to send what it has not
  // acknowledged.
  const Instant now = loop_.now();
  const bool has_stalled = now - referee.next_deadline() > time_of(Tick{5});
  for (const Arrival& arrival : arrivals) {
    const Instant at = has_stalled ? now : arrival.at;
    if (arrival.is_datagram) {
      const auto& datagram = std::get<Tunnelled>(arrival.content);
      referee.receive_datagram(datagram.channel, datagram.packet, at);
    } else {
      referee.obey(arrival.content, at);
    }
  }
}

}  // namespace tutti
