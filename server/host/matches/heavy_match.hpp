#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "protocol/link/event_loop.hpp"
#include "server/host/matches/hosted_match.hpp"

namespace tutti {

// Runs a match that could hold others up, on a thread of its own and at a lower priority. If the
// match cannot keep time even there, it is ended. Its methods belong to the match's tick thread.
class HeavyMatch {
 public:
  static constexpr Duration kWatchInterval = std::chrono::milliseconds{250};
  // A match is ended once it has been behind for this long, and abandoned after twice as long.
  static constexpr Duration kPatience = std::chrono::seconds{5};
  // Further packets are dropped while this many wait for a turn. Clients repeat what they said.
  static constexpr std::size_t kMaxWaitingPackets = 16'384;

  // It waits while its tick thread has not taken this many turns, since no input can reach it then.
  static constexpr int kMaxUntakenTurns = 6;

  // `on_turn` is called on the match's own thread, and should only post. A match that
  // `is_over_budget` also gives way to the other heavy ones.
  HeavyMatch(std::unique_ptr<HostedMatch> match, bool is_over_budget, const EventLoop& loop,
             std::function<void(MatchTurn)> on_turn);
  ~HeavyMatch();

  void obey(RefereeCommand command, Instant now);
  void receive_datagram(ChannelId channel, ByteView packet, Instant now);
  void note_turn_taken() { --untaken_turns_; }
  // Call it every kWatchInterval. Counting calls, and not time, spares a match when the whole
  // server has stood still.
  void watch(Instant now);
  // How long ago it last had run every tick that it could.
  [[nodiscard]] Duration delay(Instant now) const { return now - caught_up_at_.load(); }

 private:
  struct Arrival {
    Instant at;
    RefereeCommand content;
    bool is_datagram = false;  // Then `content` is a Tunnelled that only carries it.
  };

  void enqueue(Arrival arrival);
  void run(std::unique_ptr<HostedMatch> match, bool is_over_budget);
  void advance(Referee& referee);
  void deliver_arrivals(Referee& referee);

  const EventLoop& loop_;  // Only its clock is used.
  std::function<void(MatchTurn)> on_turn_;
  std::mutex mutex_;
  std::vector<Arrival> arrivals_;
  std::atomic<Instant> caught_up_at_;
  std::atomic<int> untaken_turns_ = 0;
  Duration behind_for_{};
  std::atomic<bool> must_end_ = false;
  std::atomic<bool> must_abandon_ = false;
  std::thread thread_;
};

}  // namespace tutti
