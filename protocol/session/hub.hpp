#pragma once

#include "protocol/session/hub_operator.hpp"
#include "protocol/session/hub_output.hpp"

// Both ends of a connection, as state machines. Time and bytes are passed in, so nothing here holds
// a socket, a thread, a clock or a file.
//
// A server has one Hub, for its lobbies, and a Referee (referee.hpp) for each running match. A
// client has a ClientSession (client_session.hpp). The subfolders are private: lobby/ is behind the
// Hub, match/ behind the Referee, and client/ behind the ClientSession.
namespace tutti {

// The server's end of every connection: who they are, which room they are in, and how much they
// may ask. It holds no socket or clock, and no tick depends on it.
class Hub {
 public:
  static constexpr Duration kAdvanceInterval = std::chrono::milliseconds{20};
  static constexpr Rate kRequestRate{20, 60};  // Past it, the connection is closed.
  static constexpr Rate kJoinRate{1, 8};
  // An address may give this many wrong passwords at once, and then one in each interval.
  static constexpr int kWrongPasswordBurst = 5;
  static constexpr Duration kWrongPasswordInterval = std::chrono::seconds{10};
  // Anyone can be refused as often as they like, so only this many refusals reach the log.
  static constexpr Rate kLoggedRefusalRate{0.1, 10};
  // Past these, a question about the records is refused.
  static constexpr std::size_t kMaxLookUps = 512;  // Unanswered at once.
  static constexpr std::size_t kMaxLookUpsOfOnePeer = 24;
  static constexpr Rate kRunChunkRateOfAll{256, 256};  // 16 MiB a second.

  // `output` must outlive it.
  Hub(HubConfig config, HubOutput& output);
  ~Hub();

  void open(PeerId id, const PublicKey& key, PeerAddress address, Instant now);
  void receive(PeerId id, ByteView message, Instant now);
  void close(PeerId id, Instant now);
  // Call it about every kAdvanceInterval.
  void advance_to(Instant now);

  void match_ended(MatchNumber match, const MatchOutcome& outcome, bool saved);
  void upload_checked(PeerId from, Result<std::shared_ptr<const OfferedLevel>> level);
  void looked_up(PeerId asker, Result<RecordsAnswer> answer);
  // Before or after `match_ended`. A player who is away is told on coming back.
  void run_ranked(const PublicKey& player, const RunRank& rank);

  [[nodiscard]] HubOperator& operate();

  [[nodiscard]] bool is_welcome(PeerId id) const;
  [[nodiscard]] std::size_t connections() const;
  [[nodiscard]] std::size_t rooms() const;
  [[nodiscard]] std::size_t running_matches() const;
  [[nodiscard]] const HubCounters& counters() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tutti
