#pragma once

#include "protocol/session/hub_config.hpp"
#include "protocol/session/ready_level.hpp"
#include "protocol/session/referee.hpp"

namespace tutti {

// Counts the matches of one server's run.
struct MatchNumber {
  std::uint64_t value = 0;

  friend constexpr auto operator<=>(MatchNumber, MatchNumber) = default;
};

// The first byte of all of a match's channel ids, by which its datagrams find its thread. It is
// below 128, so that no id is kNoChannel.
constexpr std::uint32_t lane_of(MatchNumber match) { return match.value % 128; }

struct MatchPlan {
  MatchNumber number;
  std::string room;
  MatchHeader header;
  std::shared_ptr<const OfferedLevel> level;
  std::optional<Duration> countdown;  // In place of the server's usual one.

  [[nodiscard]] RefereeRules rules_from(RefereeRules usual) const {
    usual.countdown = countdown.value_or(usual.countdown);
    return usual;
  }
};

// Where a connection comes from.
struct PeerAddress {
  IpAddress ip;
  Origin origin;
};

using RecordsQuery = std::variant<ListBoards, WantBoardPage, WantRunChunk>;
using RecordsAnswer = std::variant<ListedBoards, ListedPage, RunChunk>;

// What the rooms need from whoever hosts them. None of these may call the hub back.
class HubOutput {
 public:
  virtual ~HubOutput() = default;

  virtual void send(PeerId peer, ByteView message) = 0;
  // After what was sent. The hub has forgotten the peer already.
  virtual void hang_up(PeerId peer) = 0;

  // Make a Referee, and tell Hub::match_ended of its outcome once the replay is stored.
  virtual void start_match(MatchPlan plan) = 0;
  virtual void command(MatchNumber match, RefereeCommand command) = 0;
  // Run `check_upload` where it can take its time, and tell Hub::upload_checked.
  virtual void check_upload(PeerId from, Bytes packed) = 0;
  // Answer it where it can take its time, and tell Hub::looked_up: once for each, and in order.
  // Only a ranked match's replay and level may be given out.
  virtual void look_up(PeerId asker, const PublicKey& key, RecordsQuery query) = 0;

  // Sends the answer at once, or gives what the asker is to be told instead.
  virtual Status answer(PeerId asker, const PeerAddress& from, const CentreQuestion& question) = 0;

  // These two leave the time to the host. It tells the reporter whether the report was kept.
  virtual void heard(SaidLine line) = 0;
  virtual void reported(PlayerReport report) = 0;

  // Players must not be able to foresee these: seeds come from them.
  virtual std::uint64_t random_bits() = 0;
  // For the operator. Players' text in it is printable.
  virtual void note(std::string line) = 0;
};

}  // namespace tutti
