#pragma once

#include <unordered_map>

#include "server/host/loop_thread.hpp"
#include "server/host/server_status.hpp"

namespace tutti {

// Runs some of the server's matches, and the datagrams that are theirs. It takes no lock and
// touches no disk: all else reaches it, and leaves it, as posted work.
class TickThread {
 public:
  // Called on this thread; they should only post.
  struct Outlets {
    std::function<void(PeerId, Bytes)> send_message;
    std::function<void(Bytes)> append_to_replay;
    std::function<void(MatchOutcome)> finish;
  };

  // A match keeps these to its end.
  struct Terms {
    RefereeRules rules;
    KeyPair signer;
  };

  // Called on this thread every ServerStatus::kInterval, with the time; it should only post.
  using OnHeartbeat = std::function<void(Instant, const TickCounters&)>;

  TickThread(std::shared_ptr<const PausableClock> clock, Socket socket, OnHeartbeat on_heartbeat);
  ~TickThread();

  // These may be called from any thread.
  void start_match(MatchPlan plan, const Terms& terms, Outlets outlets);
  // `secret` is that of the connection that an Attach names.
  void command(MatchNumber match, RefereeCommand command, const LinkSecret& secret);
  void answer_queries(QueryReplies replies);

  // Stops the thread.
  [[nodiscard]] TickCounters finish();

 private:
  class HostedMatch;

  void receive(ChannelId channel, ByteView packet);
  void advance(MatchNumber number);
  void report_stall(Instant now);
  void beat();
  [[nodiscard]] TickCounters counters() const;

  OnHeartbeat on_heartbeat_;
  LoopThread thread_;
  Timer heartbeat_;
  DatagramPort port_;
  std::map<MatchNumber, std::unique_ptr<HostedMatch>> matches_;
  std::unordered_map<std::uint32_t, HostedMatch*> by_channel_;
  Instant advanced_at_;  // When any match last had its turn.
  TokenBucket stall_reports_{{.per_second = 0.1, .burst = 5}};
  TickCounters counters_;  // But for those that the port and the running matches keep.
};

}  // namespace tutti
