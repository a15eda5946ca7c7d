#pragma once

#include <unordered_map>

#include "server/hosting/loop_thread.hpp"
#include "server/hosting/server_status.hpp"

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

  // `signer` must outlive it.
  TickThread(Socket socket, const RefereeRules& rules, const KeyPair& signer);
  ~TickThread();

  // These may be called from any thread.
  void start_match(MatchPlan plan, Outlets outlets);
  // `secret` is that of the connection that an Attach names.
  void command(MatchNumber match, RefereeCommand command, const LinkSecret& secret);

  // Stops the thread.
  [[nodiscard]] TickCounters finish();

 private:
  class HostedMatch;

  void receive(ChannelId channel, ByteView packet);
  void advance(MatchNumber number);
  void count_ticks(Instant first_due, Instant end);

  RefereeRules rules_;
  const KeyPair& signer_;
  LoopThread thread_;
  DatagramPort port_;
  std::map<MatchNumber, std::unique_ptr<HostedMatch>> matches_;
  std::unordered_map<std::uint32_t, HostedMatch*> by_channel_;
  TickCounters counters_;  // But for those that the port and the running matches keep.
};

}  // namespace tutti
