#pragma once

#include <functional>

#include "protocol/messages/messages.hpp"
#include "protocol/session/limits.hpp"
#include "protocol/session/match/log_feed.hpp"
#include "protocol/session/match/match_log.hpp"
#include "protocol/session/match/referee_clock.hpp"
#include "protocol/session/token_bucket.hpp"
#include "shared/core/flat_map.hpp"

namespace tutti {

struct RefereeRules {
  Duration countdown = std::chrono::seconds{3};
  Duration grace = std::chrono::milliseconds{250};  // How long a tick waits for a late input.
  Duration overtime = std::chrono::minutes{30};     // How far rewinds may stretch a match.
  std::size_t max_packet_bytes = 1176;              // What a sealed datagram of 1,200 holds.
};

// Sends a client the match, and takes its inputs if it has a seat or can be given one.
struct Attach {
  ChannelId channel;
  PeerId peer;
  PlayerInfo player;
  bool wants_seat = false;
};
// Someone has left the room.
struct Dismiss {
  PublicKey key;
};
struct EndMatch {
  bool at_once = false;  // For a shutdown; otherwise it is announced a second ahead.
};
struct LimitMatch {
  Tick end;  // Its end is announced at this tick at the latest.
};
using RefereeCommand = std::variant<Attach, Dismiss, EndMatch, LimitMatch, Tunnelled>;

struct MatchOutcome {
  MatchResult result;
  std::vector<PlayerInfo> players;  // These two by slot.
  std::vector<int> filled_ticks;
  bool was_too_heavy = false;  // It was ended because the server could not keep its time.
  bool was_abandoned = false;  // Even its last tick could not be run, so it has no result.
};

struct RefereeCounters {
  std::uint64_t malformed_packets = 0;
  std::uint64_t packets_over_rate = 0;
  std::uint64_t inputs_too_early = 0;  // Packets that held some.
  std::uint64_t inputs_without_seat = 0;

  void operator+=(const RefereeCounters& more) {
    malformed_packets += more.malformed_packets;
    packets_over_rate += more.packets_over_rate;
    inputs_too_early += more.inputs_too_early;
    inputs_without_seat += more.inputs_without_seat;
  }
};

// None of these may call the referee back.
class RefereeOutput {
 public:
  virtual ~RefereeOutput() = default;

  virtual void send_datagram(ChannelId channel, ByteView packet) = 0;
  virtual void send_message(PeerId peer, Bytes message) = 0;
  virtual void close_channel(ChannelId channel) = 0;
  virtual void append_to_replay(Bytes bytes) = 0;
  // Once, after the replay's last bytes.
  virtual void finish(MatchOutcome outcome) = 0;
};

// The server's end of one match, and all of the tick path. It shares nothing with its room but
// commands and outputs, so it can run on any thread.
class Referee {
 public:
  static constexpr Duration kDisconnectAfter = std::chrono::seconds{3};
  static constexpr Duration kAbandonAfter = std::chrono::seconds{60};
  static constexpr Rate kPacketRate{240, 240};

  // `signer` and `output` must outlive it.
  Referee(const MatchHeader& header, std::shared_ptr<const BakedLevel> baked,
          const RefereeRules& rules, const KeyPair& signer, RefereeOutput& output, Instant now);

  void obey(const RefereeCommand& command, Instant now);
  void receive_datagram(ChannelId channel, ByteView packet, Instant now);
  // Gives false if it left ticks for later, because `has_time` said no between two of them.
  bool advance_to(Instant now, const std::function<bool()>& has_time = {});

  // A server that is short of time may send less often than every kSendInterval.
  void send_every(TickCount interval) { send_interval_ = interval; }

  // ---- For a match that cannot keep time

  // Ends it where it stands, with a whole replay.
  void end_as_too_heavy();
  // Once another thread sets `flag`, a long tick throws Interrupted. Then only `abandon` is left.
  void interrupt_when(const std::atomic<bool>& flag) { log_.timeline().interrupt_when(flag); }
  // Ends it without running another tick, so its replay stays cut short.
  void abandon();

  [[nodiscard]] Instant next_deadline() const { return clock_.instant_of(handled_ + TickCount{1}); }
  // The match is over, and every client has the whole log or has been waited for long enough.
  [[nodiscard]] bool is_done() const { return finished_at_ && viewers_.empty(); }
  [[nodiscard]] const MatchLog& log() const { return log_; }
  [[nodiscard]] const RefereeCounters& counters() const { return counters_; }

 private:
  struct Viewer {
    PeerId peer;
    PublicKey key;
    std::optional<Slot> slot;
    LogFeed feed;
    TokenBucket packets{kPacketRate};
    std::uint16_t datagrams_sent = 0;
  };

  void wake(Instant now);
  void attach(const Attach& attach);
  void dismiss(const PublicKey& key);
  void receive(ChannelId channel, ByteView bytes, bool by_datagram, Instant now);
  void drop_viewers_if(const std::function<bool(ChannelId, const Viewer&)>& should_go);
  // These take the clock's listening time.
  void watch_presence(Instant now);
  void send_to_all(Instant now);
  void send_to(ChannelId channel, Viewer& viewer, Instant now);
  void report_progress(Instant now);
  [[nodiscard]] MatchOutcome outcome() const;

  Bytes encoded_header_;
  std::shared_ptr<const BakedLevel> baked_;
  RefereeRules rules_;
  const KeyPair& signer_;
  RefereeOutput& output_;
  RefereeClock clock_;
  Tick time_limit_;
  MatchLog log_;

  FlatMap<ChannelId, Viewer> viewers_;
  LogMarks marks_;
  PacketCodec codec_;
  RefereeCounters counters_;
  Tick handled_;
  Tick sent_;
  TickCount send_interval_ = kSendInterval;
  Instant attended_at_;  // When a player was last connected.
  std::optional<Instant> finished_at_;
  bool is_too_heavy_ = false;
};

}  // namespace tutti
