#pragma once

#include <functional>
#include <vector>

#include "protocol/link/clock.hpp"
#include "protocol/session/hub_output.hpp"
#include "protocol/session/referee.hpp"

namespace tutti {

// They are called on the thread that runs the match, and should only post.
struct MatchOutlets {
  std::function<void(PeerId, Bytes)> send_message;
  std::function<void(Bytes)> append_to_replay;
  std::function<void(MatchOutcome, bool was_heavy)> finish;
};

// A match keeps these to its end.
struct MatchTerms {
  RefereeRules rules;
  KeyPair signer;
};

// What a match has for its tick thread, which owns the socket and the counters.
struct MatchTurn {
  struct Datagram {
    ChannelId channel;
    std::size_t begin = 0;  // It lies here in `payloads`.
    std::size_t size = 0;
  };

  Bytes payloads;
  std::vector<Datagram> datagrams;
  std::vector<ChannelId> closed;
  Instant first_due;  // The turn took care of the ticks that were due from then until `next_due`.
  Instant next_due;
  Duration work{};
  RefereeCounters counters;
  bool is_last = false;
};

// A referee and what it needs. It touches no socket, so it can move to another thread between
// turns.
class HostedMatch final : RefereeOutput {
 public:
  HostedMatch(const MatchPlan& plan, const MatchTerms& terms, MatchOutlets outlets, Instant start)
      : signer_(terms.signer),
        outlets_(std::move(outlets)),
        referee_(plan.header, plan.level->baked, plan.rules_from(terms.rules), signer_, *this,
                 start) {}

  [[nodiscard]] Referee& referee() { return referee_; }
  [[nodiscard]] MatchOutlets& outlets() { return outlets_; }
  void mark_heavy() { is_heavy_ = true; }

  // Calls `work`, which drives the referee. The caller takes the turn's datagrams and channels.
  MatchTurn& take_turn(const auto& work) {
    const Instant begun = steady_now();
    turn_.first_due = referee_.next_deadline();
    work();
    turn_.next_due = referee_.next_deadline();
    turn_.work = steady_now() - begun;
    turn_.counters = referee_.counters();
    turn_.is_last = referee_.is_done();
    return turn_;
  }

 private:
  void send_datagram(ChannelId channel, ByteView packet) override {
    turn_.datagrams.push_back({channel, turn_.payloads.size(), packet.size()});
    append(turn_.payloads, packet);
  }
  void send_message(PeerId peer, Bytes message) override {
    outlets_.send_message(peer, std::move(message));
  }
  void close_channel(ChannelId channel) override { turn_.closed.push_back(channel); }
  void append_to_replay(Bytes bytes) override { outlets_.append_to_replay(std::move(bytes)); }
  void finish(MatchOutcome outcome) override { outlets_.finish(std::move(outcome), is_heavy_); }

  const KeyPair signer_;
  MatchOutlets outlets_;
  MatchTurn turn_;
  bool is_heavy_ = false;
  Referee referee_;
};

}  // namespace tutti
