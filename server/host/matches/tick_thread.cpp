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

// A match starts as a heavy one if a single turn could take longer than this.
constexpr Duration kLongestLightTurn = std::chrono::milliseconds{4};
// A light match becomes heavy once its turns have overrun their share by this much.
constexpr Duration kLightShare = std::chrono::microseconds{500};
constexpr Duration kMostOverdraft = std::chrono::milliseconds{20};

// Sending is most of a full thread's work. Doing it 20 times a second instead of 30 shows each
// player the others 8 ms later, and keeps their ticks punctual.
constexpr std::size_t kCrowdedChannels = 1500;
constexpr TickCount kCrowdedSendInterval{3};

bool may_hold_others_up(const MatchPlan& plan) {
  constexpr double kMicrosecondsToSend = 10;
  const std::size_t players = plan.header.players.size();
  const std::chrono::duration<double, std::micro> worst{
      plan.level->cost.worst(players) + kMicrosecondsToSend * static_cast<double>(players)};
  return worst > kLongestLightTurn;
}

void add_lateness(DurationHistogram& lateness, Instant first_due, Instant next_due, Instant done) {
  const Instant end = next_due - time_of(Tick{1}) / 2;
  for (Instant due = first_due; due < end; due += time_of(Tick{1})) lateness.add(done - due);
}

template <typename... Arguments>
std::function<void(Arguments...)> relayed(LoopThread& relay,
                                          const std::function<void(Arguments...)>& call) {
  return [&relay, call](Arguments... arguments) {
    relay.post(
        [call, ... arguments = std::move(arguments)]() mutable { call(std::move(arguments)...); });
  };
}

}  // namespace

TickThread::TickThread(std::shared_ptr<const PausableClock> clock, Socket socket,
                       OnHeartbeat on_heartbeat)
    : on_heartbeat_(std::move(on_heartbeat)),
      thread_(clock),
      relay_(std::move(clock)),
      heartbeat_(thread_.loop()),
      next_appointment_(thread_.loop()),
      port_(thread_.loop(), std::move(socket),
            [this](ChannelId channel, ByteView packet) { receive(channel, packet); }) {
  thread_.post(wake_promptly);
  thread_.post([this] { beat(); });
  thread_.start();
  relay_.start();
}

TickThread::~TickThread() { thread_.finish(); }

TickCounters TickThread::finish() {
  thread_.finish();
  const TickCounters all = counters();
  matches_ = {};  // Their threads must not outlive those that they post to.
  relay_.finish();
  return all;
}

TickCounters TickThread::counters() {
  TickCounters all = counters_;
  all.datagrams = port_.counters();
  matches_.for_each([&](MatchNumber, const std::unique_ptr<Entry>& entry) {
    all.packets += entry->counters;
    if (!entry->heavy) return;
    ++all.heavy_matches;
    all.heavy_delay = std::max(all.heavy_delay, entry->heavy->delay(thread_.now()));
  });
  return all;
}

void TickThread::beat() {
  on_heartbeat_(thread_.now(), counters());
  heartbeat_.arm_after(ServerStatus::kInterval, [this] { beat(); });
}

void TickThread::answer_queries(QueryReplies replies) {
  thread_.post([this, replies = std::move(replies)] { port_.answer_queries(replies); });
}

void TickThread::start_match(MatchPlan plan, const MatchTerms& terms, MatchOutlets outlets) {
  thread_.post([this, plan = std::move(plan), terms, outlets = std::move(outlets)] {
    if (matches_.empty()) advanced_at_ = thread_.now();
    matches_.add(plan.number, std::make_unique<Entry>());
    Entry& entry = *find(plan.number);
    entry.number = plan.number;
    entry.is_over_budget = plan.level->cost.usual > kDefaultTickBudget;
    entry.light = std::make_unique<HostedMatch>(plan, terms, outlets, next_start(plan.number));
    schedule(entry.light->referee().next_deadline(), plan.number);
    if (may_hold_others_up(plan)) make_heavy(entry);
    keep_appointments();
  });
}

// Matches that begin together would also take their scene hashes together, once a second. So a
// crowd of them is spread over up to a second.
Instant TickThread::next_start(MatchNumber number) {
  constexpr Duration kSpacing = std::chrono::milliseconds{3};
  const Instant now = thread_.now();
  latest_start_ += kSpacing;
  if (latest_start_ < now || latest_start_ > now + std::chrono::seconds{1}) latest_start_ = now;
  return staggered(latest_start_, number);
}

void TickThread::command(MatchNumber match, RefereeCommand command, const LinkSecret& secret) {
  thread_.post([this, match, command = std::move(command), secret] {
    Entry* const found = find(match);
    if (found == nullptr) return;
    Entry& entry = *found;
    if (const auto* attach = std::get_if<Attach>(&command)) {
      // After 16 million others an id comes round again. If it is still in use, this client goes
      // without the match rather than disturb its holder.
      if (!by_channel_.add(attach->channel.value, &entry)) return;
      port_.open(attach->channel, secret);
    }
    if (entry.heavy) return entry.heavy->obey(command, thread_.now());
    entry.light->referee().obey(command, thread_.now());
  });
}

TickThread::Entry* TickThread::find(MatchNumber number) {
  const std::unique_ptr<Entry>* found = matches_.find(number);
  return found != nullptr ? found->get() : nullptr;
}

void TickThread::receive(ChannelId channel, ByteView packet) {
  Entry& entry = **by_channel_.find(channel.value);
  if (entry.heavy) return entry.heavy->receive_datagram(channel, packet, thread_.now());
  entry.light->referee().receive_datagram(channel, packet, thread_.now());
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

void TickThread::schedule(Instant when, MatchNumber number) { appointments_.emplace(when, number); }

// The matches that are due together share one wake, and their datagrams one system call.
void TickThread::keep_appointments() {
  const Instant begun = thread_.now();
  report_stall(begun);
  while (!appointments_.empty() && appointments_.top().first <= begun) {
    Entry* const found = find(appointments_.top().second);
    appointments_.pop();
    if (found == nullptr) continue;
    Entry& entry = *found;
    if (entry.light) {
      advance_light(entry, thread_.now());
    } else {
      entry.heavy->watch(begun);
      schedule(begun + HeavyMatch::kWatchInterval, entry.number);
    }
  }
  port_.flush();
  const Instant done = thread_.now();
  for (const auto& [first_due, next_due] : turns_awaiting_flush_) {
    add_lateness(counters_.tick_lateness, first_due, next_due, done);
  }
  turns_awaiting_flush_.clear();
  if (appointments_.empty()) return;
  next_appointment_.arm(appointments_.top().first, [this] { keep_appointments(); });
}

void TickThread::advance_light(Entry& entry, Instant now) {
  Referee& referee = entry.light->referee();
  referee.send_every(by_channel_.size() > kCrowdedChannels ? kCrowdedSendInterval : kSendInterval);
  // Late inputs can leave many ticks to be run at once, and those must not hold the others up.
  const auto has_time = [&] { return thread_.now() - now < kLongestLightTurn / 2; };
  MatchTurn& turn = entry.light->take_turn([&] { referee.advance_to(now, std::ref(has_time)); });
  send(turn, 0, turn.datagrams.size());
  close_channels(turn);
  turn.payloads.clear();
  turn.datagrams.clear();
  turn.closed.clear();
  counters_.tick_time.add(turn.work);
  turns_awaiting_flush_.emplace_back(turn.first_due, turn.next_due);
  entry.counters = turn.counters;
  if (turn.is_last) return forget(entry);

  schedule(turn.next_due, entry.number);
  // One long turn is more likely the fault of the machine than of the match.
  const Duration overrun = std::min(turn.work, kLongestLightTurn) - kLightShare;
  entry.overdraft = std::max(entry.overdraft + overrun, Duration{});
  if (entry.overdraft > kMostOverdraft) make_heavy(entry);
}

void TickThread::make_heavy(Entry& entry) {
  log_info(fmt::format("match {} is heavy, and runs on a thread of its own", entry.number.value));
  MatchOutlets& outlets = entry.light->outlets();
  outlets = {relayed(relay_, outlets.send_message), relayed(relay_, outlets.append_to_replay),
             relayed(relay_, outlets.finish)};
  const std::function<void(MatchTurn)> on_turn = [this, number = entry.number](MatchTurn turn) {
    thread_.post([this, number, turn = std::move(turn)]() mutable {
      take_heavy_turn(number, std::move(turn));
    });
  };
  entry.heavy = std::make_unique<HeavyMatch>(std::move(entry.light), entry.is_over_budget,
                                             thread_.loop(), relayed(relay_, on_turn));
}

void TickThread::take_heavy_turn(MatchNumber number, MatchTurn turn) {
  Entry& entry = *find(number);
  entry.heavy->note_turn_taken();
  close_channels(turn);
  counters_.tick_time.add(turn.work);
  for (DurationHistogram* lateness : {&counters_.tick_lateness, &counters_.heavy_tick_lateness}) {
    add_lateness(*lateness, turn.first_due, turn.next_due, thread_.now());
  }
  entry.counters = turn.counters;
  if (turn.is_last) {
    // It may have ended before it heard of the latest to be attached.
    by_channel_.erase_if([&](std::uint32_t channel, const Entry* owner) {
      if (owner == &entry) port_.close({channel});
      return owner == &entry;
    });
    return forget(entry);
  }
  if (turn.datagrams.empty()) return;

  // Datagrams that are still unsent are dropped, as a full network would drop them.
  const bool is_sending = entry.next_unsent < entry.unsent.datagrams.size();
  if (is_sending) entry.first_to_send += entry.next_unsent;
  entry.first_to_send %= turn.datagrams.size();
  std::ranges::rotate(turn.datagrams, std::next(turn.datagrams.begin(),
                                                static_cast<std::ptrdiff_t>(entry.first_to_send)));
  entry.unsent = std::move(turn);
  entry.next_unsent = 0;
  if (!is_sending) send_unsent(number);
}

// Sends a few at a time, so that the other matches get their turns in between.
void TickThread::send_unsent(MatchNumber number) {
  constexpr std::size_t kAtOnce = 64;
  Entry* const found = find(number);
  if (found == nullptr) return;
  Entry& entry = *found;
  const std::size_t end = std::min(entry.next_unsent + kAtOnce, entry.unsent.datagrams.size());
  send(entry.unsent, std::exchange(entry.next_unsent, end), end);
  port_.flush();
  if (end < entry.unsent.datagrams.size()) thread_.post([this, number] { send_unsent(number); });
}

void TickThread::send(const MatchTurn& turn, std::size_t first, std::size_t end) {
  for (const MatchTurn::Datagram& datagram :
       std::span{turn.datagrams}.subspan(first, end - first)) {
    port_.send(datagram.channel, ByteView{turn.payloads}.subspan(datagram.begin, datagram.size));
  }
}

void TickThread::close_channels(const MatchTurn& turn) {
  for (const ChannelId channel : turn.closed) {
    port_.close(channel);
    by_channel_.erase(channel.value);
  }
}

void TickThread::forget(const Entry& entry) {
  counters_.packets += entry.counters;
  matches_.erase(entry.number);
}

}  // namespace tutti
