#pragma once

#include "protocol/session/hub.hpp"
#include "tests/support/netsim/network.hpp"

namespace tutti {

// How the server reaches one connection's client.
struct SimLine {
  std::function<void(Bytes)> send;
  std::function<void(ChannelId, Bytes)> send_datagram;
  std::function<void()> hang_up;
};

struct SimMatch {
  MatchPlan plan;
  std::unique_ptr<Referee> referee;
  Instant start;  // When tick 0 is due.
  Bytes replay;
  std::optional<MatchOutcome> outcome;
};

// The real hub and referees, with a fake clock for their threads and memory for their disk.
class SimServer final : HubOutput {
 public:
  SimServer(FakeClock& clock, Random& random, HubConfig config, const RefereeRules& rules);
  ~SimServer() override;

  PeerId accept(const PublicKey& key, SimLine line, const Origin& origin = {},
                const IpAddress& address = {});
  // Dropped unless `peer` was given that channel, as it could not have sealed it otherwise.
  void receive_datagram(PeerId peer, ChannelId channel, ByteView packet);
  // Every thread stands still for a while. Streams wait for it, and datagrams are lost but for the
  // few that a socket holds.
  void stall(Duration duration);
  void when_awake(std::function<void()> work);

  [[nodiscard]] Hub& hub() { return hub_; }
  [[nodiscard]] const std::deque<SimMatch>& matches() const { return matches_; }
  [[nodiscard]] const PublicKey& key() const { return identity_.public_key(); }
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }
  [[nodiscard]] std::size_t largest_message() const { return largest_message_; }
  [[nodiscard]] std::size_t open_channels() const { return channels_.size(); }

  // Stands in for the server's records, which take `records_delay` to answer.
  std::function<Result<RecordsAnswer>(const PublicKey&, const RecordsQuery&)> records;
  Duration records_delay = std::chrono::milliseconds{15};

  std::vector<SaidLine> lines_heard;
  std::vector<PlayerReport> reports;

 private:
  class MatchOutput;
  struct Channel {
    PeerId peer;
    Referee* referee = nullptr;
  };

  void send(PeerId peer, ByteView message) override;
  void hang_up(PeerId peer) override;
  void start_match(MatchPlan plan) override;
  void command(MatchNumber match, RefereeCommand command) override;
  void check_upload(PeerId from, Bytes packed) override;
  void look_up(PeerId asker, const PublicKey& key, RecordsQuery query) override;
  Status answer(PeerId /*asker*/, const PeerAddress& /*from*/,
                const CentreQuestion& /*question*/) override {
    return Error{"this server is in no community"};
  }
  void heard(SaidLine line) override { lines_heard.push_back(std::move(line)); }
  void reported(PlayerReport report) override { reports.push_back(std::move(report)); }
  std::uint64_t random_bits() override { return random_.bits(); }
  void note(std::string line) override { notes_.push_back(std::move(line)); }

  void wake_up();
  void advance_hub();
  void advance_match(Referee& referee);

  FakeClock& clock_;
  Random& random_;
  RefereeRules rules_;
  UploadLimits upload_limits_;
  KeyPair identity_{SecretKey{{7}}};
  Hub hub_;
  std::vector<SimLine> lines_;  // By peer, from 1.
  std::vector<std::unique_ptr<MatchOutput>> outputs_;
  std::deque<SimMatch> matches_;  // By number, from 1.
  std::map<ChannelId, Channel> channels_;
  std::vector<std::string> notes_;
  Instant stalled_until_;
  std::vector<std::function<void()>> held_work_;
  int held_datagrams_ = 0;
  std::size_t largest_message_ = 0;
};

}  // namespace tutti
