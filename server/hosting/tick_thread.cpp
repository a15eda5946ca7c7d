#include "server/hosting/tick_thread.hpp"

namespace tutti {

namespace {

// Matches that begin together would send together, and all but the first would be late. So each is
// put off to its own part of the period between two sends.
Instant staggered(Instant now, MatchNumber number) {
  constexpr std::int64_t kPhases = 32;
  constexpr std::uint64_t kStride = 13;  // Any run of numbers is spread about evenly.
  const Duration period = time_of(Tick{2});
  const Duration phase =
      period * static_cast<std::int64_t>(number.value * kStride % kPhases) / kPhases;
  return now + period - (now.time_since_epoch() - phase) % period;
}

}  // namespace

class TickThread::HostedMatch final : public RefereeOutput {
 public:
  HostedMatch(TickThread& thread, const MatchPlan& plan, Outlets outlets)
      : referee(plan.header, plan.level->baked, thread.rules_, thread.signer_, *this,
                staggered(steady_now(), plan.number)),
        timer(thread.thread_.loop()),
        thread_(thread),
        outlets_(std::move(outlets)) {}

  void send_datagram(ChannelId channel, ByteView packet) override {
    thread_.port_.send(channel, packet);
  }
  void send_message(PeerId peer, Bytes message) override {
    outlets_.send_message(peer, std::move(message));
  }
  void close_channel(ChannelId channel) override {
    thread_.port_.close(channel);
    thread_.by_channel_.erase(channel.value);
  }
  void append_to_replay(Bytes bytes) override { outlets_.append_to_replay(std::move(bytes)); }
  void finish(MatchOutcome outcome) override { outlets_.finish(std::move(outcome)); }

  Referee referee;
  Timer timer;

 private:
  TickThread& thread_;
  Outlets outlets_;
};

TickThread::TickThread(Socket socket, const RefereeRules& rules, const KeyPair& signer)
    : rules_(rules),
      signer_(signer),
      port_(thread_.loop(), std::move(socket),
            [this](ChannelId channel, ByteView packet) { receive(channel, packet); }) {
  thread_.start();
}

TickThread::~TickThread() { thread_.finish(); }

TickCounters TickThread::finish() {
  thread_.finish();
  TickCounters counters = counters_;
  counters.datagrams = port_.counters();
  for (const auto& [number, match] : matches_) counters.packets += match->referee.counters();
  return counters;
}

void TickThread::start_match(MatchPlan plan, Outlets outlets) {
  thread_.post([this, plan = std::move(plan), outlets = std::move(outlets)] {
    matches_[plan.number] = std::make_unique<HostedMatch>(*this, plan, outlets);
    advance(plan.number);
  });
}

void TickThread::command(MatchNumber match, RefereeCommand command, const LinkSecret& secret) {
  thread_.post([this, match, command = std::move(command), secret] {
    const auto found = matches_.find(match);
    if (found == matches_.end()) return;
    if (const auto* attach = std::get_if<Attach>(&command)) {
      // After 16 million others an id comes round again. If it is still in use, this client goes
      // without the match rather than disturb its holder.
      if (!by_channel_.emplace(attach->channel.value, found->second.get()).second) return;
      port_.open(attach->channel, secret);
    }
    found->second->referee.obey(command, steady_now());
  });
}

void TickThread::receive(ChannelId channel, ByteView packet) {
  by_channel_.at(channel.value)->referee.receive_datagram(channel, packet, steady_now());
}

void TickThread::count_ticks(Instant first_due, Instant end) {
  const Instant now = steady_now();
  for (Instant due = first_due; due + time_of(Tick{1}) / 2 < end; due += time_of(Tick{1})) {
    counters_.tick_lateness.add(now - due);
  }
}

void TickThread::advance(MatchNumber number) {
  HostedMatch& match = *matches_.at(number);
  const Instant due = match.referee.next_deadline();
  match.referee.advance_to(steady_now());
  port_.flush();
  count_ticks(due, match.referee.next_deadline());
  if (!match.referee.is_done()) {
    return match.timer.arm(match.referee.next_deadline(), [this, number] { advance(number); });
  }
  counters_.packets += match.referee.counters();
  matches_.erase(number);
}

}  // namespace tutti
