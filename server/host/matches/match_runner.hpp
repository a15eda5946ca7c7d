#pragma once

#include <filesystem>

#include "server/host/mailbox.hpp"
#include "server/host/matches/tick_thread.hpp"
#include "server/host/records/storage_fault.hpp"

namespace tutti {

struct EndedMatch {
  MatchNumber number;
  MatchId id;
  MatchOutcome outcome;
  Result<std::filesystem::path> replay;  // It will survive a power cut, and so will its level.
  bool was_heavy = false;
};

// Runs matches on tick threads, and writes their replays on another. It lives on the main loop.
class MatchRunner {
 public:
  // Called on the main loop.
  struct Callbacks {
    std::function<void(PeerId, ByteView)> send;
    std::function<void(const EndedMatch&)> on_ended;
  };

  // Each socket gets a tick thread.
  MatchRunner(EventLoop& loop, std::vector<Socket> sockets, std::filesystem::path data_dir,
              Callbacks callbacks);
  ~MatchRunner();

  void start(MatchPlan plan, const MatchTerms& terms);
  void command(MatchNumber match, RefereeCommand command, const LinkSecret& secret);
  void answer_queries(QueryReplies replies);

  // Fills in what it knows.
  void describe(ServerStatus& status) const;

 private:
  struct Record;
  struct Heartbeat {
    Instant at;
    TickCounters counters;
  };

  TickThread& thread_of(MatchNumber match);
  MatchOutlets outlets(const std::shared_ptr<Record>& record);
  void conclude(const EndedMatch& ended);

  Mailbox home_;
  std::filesystem::path data_dir_;
  Callbacks callbacks_;
  std::vector<Heartbeat> heartbeats_;
  MatchCounters counters_;
  StorageFault fault_{"save replays"};
  LoopThread disk_;
  std::vector<std::unique_ptr<TickThread>> threads_;
};

}  // namespace tutti
