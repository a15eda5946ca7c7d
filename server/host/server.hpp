#pragma once

#include <mutex>

#include "protocol/link/beacon.hpp"
#include "server/host/community_link.hpp"
#include "server/host/records/conduct_keeper.hpp"
#include "server/host/records/record_keeper.hpp"
#include "server/host/startup.hpp"

// Runs matches on real sockets and threads, for the daemon and for the game alike.
//
// Server puts the parts together: matches/ ticks the referees, and records/ keeps the boards and
// bans in step with server/records. LocalServer is one that a player hosts.
namespace tutti {

// A whole game server. Connections and lobbies run on the caller's loop, matches on tick threads,
// and whatever blocks on threads of its own.
class Server final : public ServerControl, HubOutput {
 public:
  // After the last match, a shutdown waits this long at most for results to be ranked, and for
  // players to be sent on to other servers.
  static constexpr Duration kRankingPatience = std::chrono::seconds{20};

  // `settings.hub.levels` must hold the levels to offer. It serves once `loop` runs, and calls
  // `on_ended` there when it has shut down: every replay is stored, and the players have been told.
  static Result<std::unique_ptr<Server>> start(EventLoop& loop, const HostSettings& settings,
                                               std::function<void()> on_ended);
  ~Server() override;

  // ---- From any thread
  [[nodiscard]] std::shared_ptr<const ServerStatus> status() const override;
  void drain() override;
  void shut_down() override;
  void advertise(const FleetPlace& place) override;
  [[nodiscard]] std::uint16_t port() const { return port_; }
  [[nodiscard]] const KeyPair& identity() const { return identity_; }

  // ---- On the loop's thread
  // It cannot serve again once it is stopping.
  Status enter(ServerPhase phase);
  // Shuts down without waiting for any match.
  void end_now();
  // Running matches keep their level, rules and key. The data folder must be the same.
  void reconfigure(const HostSettings& settings);
  void sign_with(const KeyPair& key);
  // It enters the log and the audit log. Gives what was done, in words.
  Result<std::string> obey(const Order& order);
  void set_reloading(bool is_reloading);
  // It may be null, and must be set to that before it is destroyed.
  void set_community(CommunityLink* community) { community_ = community; }

  [[nodiscard]] ServerPhase phase() const { return phase_; }
  [[nodiscard]] const HostSettings& settings() const { return settings_; }
  [[nodiscard]] const KeyPair& signer() const { return signer_; }
  [[nodiscard]] HostPort public_address() const;
  [[nodiscard]] const std::optional<FleetPlace>& advertised() const { return advertised_; }
  [[nodiscard]] Hub& hub() { return hub_; }
  [[nodiscard]] BanWatch& bans() { return bans_; }
  [[nodiscard]] std::uint64_t reports_kept() const {
    return conduct_ ? conduct_->reports_kept() : 0;
  }
  // Makes a new status, which `status` gives from then on.
  std::shared_ptr<const ServerStatus> take_status();

 private:
  Server(EventLoop& loop, HostSettings settings, ServerSockets sockets, OpenedDataFolder folder,
         std::function<void()> on_ended);

  StreamListener::Callbacks listener_callbacks();
  MatchRunner::Callbacks match_callbacks();
  [[nodiscard]] Origin origin_of(const IpAddress& address) const;
  [[nodiscard]] bool has_centre() const { return community_ != nullptr && community_->is_member(); }
  bool leave_ranking_to_centre(const EndedMatch& ended);

  void advance();
  void report();
  [[nodiscard]] bool is_ready_to_end(Instant now);
  void await_last_stream(Instant deadline);

  void send(PeerId peer, ByteView message) override;
  void hang_up(PeerId peer) override;
  void start_match(MatchPlan plan) override;
  void command(MatchNumber match, RefereeCommand command) override;
  void check_upload(PeerId from, Bytes packed) override;
  void look_up(PeerId asker, const PublicKey& key, RecordsQuery query) override;
  Status answer(PeerId asker, const PeerAddress& from, const CentreQuestion& question) override;
  void heard(SaidLine line) override { conduct_->keep(std::move(line)); }
  void reported(PlayerReport report) override { conduct_->keep(std::move(report)); }
  std::uint64_t random_bits() override;
  void note(std::string line) override;

  Mailbox home_;
  HostSettings settings_;
  const std::optional<FolderLock> lock_;
  const KeyPair identity_;
  KeyPair signer_;
  const std::uint16_t port_;
  const Instant started_at_ = home_.now();

  ServerPhase phase_ = ServerPhase::serving;
  bool is_reloading_ = false;
  Instant wind_down_at_ = Instant::max();
  Duration ranking_patience_ = kRankingPatience;
  Instant last_match_at_;  // When it ended.
  Instant stop_asked_at_;
  std::optional<FleetPlace> advertised_;
  CommunityLink* community_ = nullptr;
  std::function<void()> on_ended_;

  mutable std::mutex status_mutex_;
  std::shared_ptr<const ServerStatus> status_;

  Hub hub_;
  StreamListener listener_;
  std::map<PeerId, LinkSecret> secrets_;
  BanWatch bans_;
  RecordKeeper records_;
  std::optional<ConductKeeper> conduct_;  // The game's own server has no moderators.
  MatchRunner matches_;
  std::optional<Beacon> beacon_;
  Timer advance_timer_;
  Timer report_timer_;
  LoopThread upload_checker_;
};

}  // namespace tutti
