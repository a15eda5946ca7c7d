#pragma once

#include <queue>

#include "server/host/loop_thread.hpp"
#include "server/host/matches/heavy_match.hpp"
#include "server/host/server_status.hpp"
#include "shared/core/flat_map.hpp"

namespace tutti {

// Runs some of the server's matches, and the datagrams that are theirs. It touches no disk: all
// else reaches it, and leaves it, as posted work. It runs only light matches itself, and gives each
// of the others a thread as a HeavyMatch.
class TickThread {
 public:
  // Called on this thread every ServerStatus::kInterval, with the time; it should only post.
  using OnHeartbeat = std::function<void(Instant, const TickCounters&)>;

  TickThread(std::shared_ptr<const PausableClock> clock, Socket socket, OnHeartbeat on_heartbeat);
  ~TickThread();

  // These may be called from any thread.
  void start_match(MatchPlan plan, const MatchTerms& terms, MatchOutlets outlets);
  // `secret` is that of the connection that an Attach names.
  void command(MatchNumber match, RefereeCommand command, const LinkSecret& secret);
  void answer_queries(QueryReplies replies);
  // Stops the thread.
  [[nodiscard]] TickCounters finish();

 private:
  // It has either `light` or `heavy`.
  struct Entry {
    MatchNumber number;
    std::unique_ptr<HostedMatch> light;
    std::unique_ptr<HeavyMatch> heavy;
    Duration overdraft{};  // By how much its latest turns have overrun a light match's share.
    bool is_over_budget = false;  // Its level costs more than an upload may by default.
    RefereeCounters counters;
    MatchTurn unsent;  // A heavy match's latest datagrams.
    std::size_t next_unsent = 0;
    // It moves on when some were dropped, so that all share the loss.
    std::size_t first_to_send = 0;
  };
  using Appointment = std::pair<Instant, MatchNumber>;

  [[nodiscard]] Instant next_start(MatchNumber number);
  [[nodiscard]] Entry* find(MatchNumber number);
  void receive(ChannelId channel, ByteView packet);
  void schedule(Instant when, MatchNumber number);
  void keep_appointments();
  void advance_light(Entry& entry, Instant now);
  void make_heavy(Entry& entry);
  void take_heavy_turn(MatchNumber number, MatchTurn turn);
  void send_unsent(MatchNumber number);
  void send(const MatchTurn& turn, std::size_t first, std::size_t end);
  void close_channels(const MatchTurn& turn);
  void forget(const Entry& entry);
  void report_stall(Instant now);
  void beat();
  [[nodiscard]] TickCounters counters();

  OnHeartbeat on_heartbeat_;
  LoopThread thread_;
  // All that heavy matches post goes through here. Posting wakes a loop while it holds that loop's
  // lock, so a thread of low priority could lose its core with it, and hold this one up.
  LoopThread relay_;
  Timer heartbeat_;
  Timer next_appointment_;
  DatagramPort port_;
  FlatMap<MatchNumber, std::unique_ptr<Entry>> matches_;
  FlatMap<std::uint32_t, Entry*> by_channel_;
  std::priority_queue<Appointment, std::vector<Appointment>, std::greater<>> appointments_;
  // Each turn's first and next due.
  std::vector<std::pair<Instant, Instant>> turns_awaiting_flush_;
  Instant latest_start_;
  Instant advanced_at_;  // When any match last had its turn.
  TokenBucket stall_reports_{{.per_second = 0.1, .burst = 5}};
  TickCounters counters_;  // But for those that the port and the running matches keep.
};

}  // namespace tutti
