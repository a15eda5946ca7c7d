#include "server/host/matches/tick_thread.hpp"

#include <fmt/format.h>

#include "server/host/log.hpp"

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
  HostedMatch(TickThread& thread, const MatchPlan& plan, const Terms& terms, Outlets outlets)
      : signer(terms.signer),
        referee(plan.header, plan.level->baked, terms.rules, signer, *this,
                staggered(thread.thread_.now(), plan.number)),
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

  const KeyPair signer;
  Referee referee;
  Timer timer;

 private:
  TickThread& thread_;
  Outlets outlets_;
};

TickThread::TickThread(std::shared_ptr<const PausableClock> clock, Socket socket,
                       OnHeartbeat on_heartbeat)
    : on_heartbeat_(std::move(on_heartbeat)),
      thread_(std::move(clock)),
      heartbeat_(thread_.loop()),
      port_(thread_.loop(), std::move(socket),
            [this](ChannelId channel, ByteView packet) { receive(channel, packet); }) {
  thread_.post(wake_promptly);
  thread_.post([this] { beat(); });
  thread_.start();
}

TickThread::~TickThread() { thread_.finish(); }

TickCounters TickThread::finish() {
  thread_.finish();
  return counters();
}

TickCounters TickThread::counters() const {
  TickCounters all = counters_;
  all.datagrams = port_.counters();
  for (const auto& [number, match] : matches_) all.packets += match->referee.counters();
  return all;
}

void TickThread::beat() {
  on_heartbeat_(thread_.now(), counters());
  heartbeat_.arm_after(ServerStatus::kInterval, [this] { beat(); });
}

void TickThread::answer_queries(QueryReplies replies) {
  thread_.post([this, replies = std::move(replies)] { port_.answer_queries(replies); });
}

void TickThread::start_match(MatchPlan plan, const Terms& terms, Outlets outlets) {
  thread_.post([this, plan = std::move(plan), terms, outlets = std::move(outlets)] {
    if (matches_.empty()) advanced_at_ = thread_.now();
    matches_[plan.number] = std::make_unique<HostedMatch>(*this, plan, terms, outlets);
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
    found->second->referee.obey(command, thread_.now());
  });
}

void TickThread::receive(ChannelId channel, ByteView packet) {
  by_channel_.at(channel.value)->referee.receive_datagram(channel, packet, thread_.now());
}

// Each referee makes up for a stall by itself. This tells the operator, once for all of them.
void TickThread::report_stall(Instant now) {
  constexpr Duration kWorthTelling = std::chrono::milliseconds{500};
  const Duration gap = now - std::exchange(advanced_at_, now);
  if (gap < kWorthTelling || !stall_reports_.take(now)) return;
  log_warning(
      fmt::format("the server stalled for {:.1f} s; its {} running matches wait for the inputs",
                  in_seconds(gap), matches_.size()));
}

void TickThread::advance(MatchNumber number) {
  HostedMatch& match = *matches_.at(number);
  const Instant first_due = match.referee.next_deadline();
  const Instant begun = thread_.now();
  report_stall(begun);
  match.referee.advance_to(begun);
  port_.flush();
  const Instant done = thread_.now();
  counters_.tick_time.add(done - begun);
  const Instant end = match.referee.next_deadline() - time_of(Tick{1}) / 2;
  for (Instant due = first_due; due < end; due += time_of(Tick{1})) {
    counters_.tick_lateness.add(done - due);
  }
  if (!match.referee.is_done()) {
    return match.timer.arm(match.referee.next_deadline(), [this, number] { advance(number); });
  }
  counters_.packets += match.referee.counters();
  matches_.erase(number);
}

}  // namespace tutti
