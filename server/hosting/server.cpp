#include "server/hosting/server.hpp"

#include <fmt/core.h>

#include "protocol/session/server/hub.hpp"
#include "server/hosting/log.hpp"
#include "server/hosting/tick_thread.hpp"
#include "server/store/level_archive.hpp"
#include "server/store/replay_store.hpp"
#include "shared/core/byte_io.hpp"

namespace tutti {
namespace {

using namespace std::chrono_literals;

ListenerLimits listener_limits(const ServerSettings& settings) {
  // Room for those who are about to be told, in words, that the server is full.
  constexpr std::size_t kTurnedAway = 64;
  ListenerLimits limits = settings.listener;
  limits.max_connections = settings.hub.max_connections + kTurnedAway;
  return limits;
}

// A replay, and the level that it needs. It belongs to the disk thread.
struct MatchRecord {
  StoredReplay replay;
  Status level_archived = Ok{};

  Status finish() {
    Status stored = replay.finish();
    return stored ? level_archived : stored;
  }
};

class ThreadedServer final : public Server, HubOutput {
 public:
  ThreadedServer(EventLoop& loop, ServerSettings settings, const KeyPair& identity,
                 ServerSockets sockets)
      : loop_(loop),
        settings_(std::move(settings)),
        identity_(identity),
        port_(sockets.port),
        hub_(settings_.hub, *this),
        listener_(loop, std::move(sockets.stream), identity_, listener_limits(settings_),
                  callbacks()),
        timer_(loop) {
    disk_.start();
    checker_.start();
    for (Socket& socket : sockets.datagrams) {
      tick_threads_.push_back(
          std::make_unique<TickThread>(std::move(socket), settings_.referee, identity_));
    }
    advance();
  }

  ~ThreadedServer() override {
    for (const auto& thread : tick_threads_) log_counters(thread->finish());
    disk_.finish();
    checker_.finish();
  }

  [[nodiscard]] std::uint16_t port() const override { return port_; }
  [[nodiscard]] const PublicKey& key() const override { return identity_.public_key(); }

  void shut_down(std::function<void()> done) override {
    if (on_shut_down_) return;
    on_shut_down_ = std::move(done);
    had_matches_ = hub_.running_matches() > 0;
    hub_.wind_down();
  }

 private:
  StreamListener::Callbacks callbacks() {
    return {.on_open =
                [this](StreamId id, const StreamPeer& peer) {
                  secrets_[{id.value}] = peer.secret;
                  hub_.open({id.value}, peer.key, origin_of(peer.address), peer.address.bytes,
                            steady_now());
                },
            .on_message = [this](StreamId id,
                                 ByteView bytes) { hub_.receive({id.value}, bytes, steady_now()); },
            .on_close =
                [this](StreamId id, CloseReason why) {
                  log_info(fmt::format("peer {} is gone: {}", id.value, name_of(why)));
                  hub_.close({id.value}, steady_now());
                  secrets_.erase({id.value});
                }};
  }

  [[nodiscard]] Origin origin_of(const IpAddress& address) const {
    if (address.is_loopback() && settings_.listener.exempt_loopback) return {};
    return address.subscriber().text();
  }

  void advance() {
    hub_.advance_to(steady_now());
    if (!on_shut_down_ || hub_.running_matches() > 0) {
      return timer_.arm_after(Hub::kAdvanceInterval, [this] { advance(); });
    }
    // Players get a moment to fetch the end of their match, and then one to read why they go.
    timer_.arm_after(had_matches_ ? 500ms : 0ms, [this] {
      hub_.dismiss_all("the server is shutting down", steady_now());
      await_last_stream(steady_now() + 1s);
    });
  }

  void await_last_stream(Instant deadline) {
    if (listener_.open_streams() == 0 || steady_now() > deadline) return on_shut_down_();
    timer_.arm_after(10ms, [this, deadline] { await_last_stream(deadline); });
  }

  // Runs `work` on the server's own loop, unless the server is gone by then.
  void post_home(std::function<void()> work) {
    loop_.post([alive = std::weak_ptr{alive_}, work = std::move(work)] {
      if (!alive.expired()) work();
    });
  }

  TickThread& thread_of(MatchNumber match) {
    return *tick_threads_[datagram_port_of({lane_of(match)}, tick_threads_.size())];
  }

  void send(PeerId peer, ByteView message) override { listener_.send({peer.value}, message); }
  void hang_up(PeerId peer) override { listener_.close({peer.value}); }
  void note(std::string line) override { log_info(line); }

  std::uint64_t random_bits() override {
    std::array<std::uint8_t, sizeof(std::uint64_t)> bytes{};
    fill_with_entropy(bytes);
    return ByteReader{bytes}.fixed<std::uint64_t>();
  }

  void start_match(MatchPlan plan) override {
    plan.header.started_at = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
    log_info(fmt::format("match {} starts in room '{}': level '{}', {}, {} players, seed {}",
                         plan.number.value, plan.room, plan.level->summary.name,
                         mode_name(plan.header.options.mode), plan.header.players.size(),
                         plan.header.options.seed.value));
    const auto record =
        std::make_shared<MatchRecord>(StoredReplay{settings_.data_dir, plan.header});
    disk_.post([this, record, level = plan.level] {
      record->level_archived =
          archive_level(settings_.data_dir, level->summary.id, level->without_media);
    });
    const MatchNumber number = plan.number;
    thread_of(number).start_match(std::move(plan), outlets(number, record));
  }

  TickThread::Outlets outlets(MatchNumber number, const std::shared_ptr<MatchRecord>& record) {
    return {[this](PeerId peer, Bytes message) {
              post_home([this, peer, message = std::move(message)] { send(peer, message); });
            },
            [this, record](Bytes bytes) {
              disk_.post([record, bytes = std::move(bytes)] { record->replay.append(bytes); });
            },
            [this, record, number](MatchOutcome outcome) {
              disk_.post([this, record, number, outcome = std::move(outcome)] {
                conclude(number, *record, outcome);
              });
            }};
  }

  // On the disk thread: players hear of a result only once it is stored, or known not to be.
  void conclude(MatchNumber number, MatchRecord& record, const MatchOutcome& outcome) {
    const Status saved = record.finish();
    log_info(fmt::format("match {} ends: ticks={} final_hash={} replay={}", number.value,
                         outcome.result.ticks.index, outcome.result.final_hash.hex(),
                         record.replay.path().string()));
    if (!saved)
      log_warning(fmt::format("match {} is not saved: {}", number.value, saved.error().message));
    post_home([this, number, outcome, is_saved = bool{saved}] {
      hub_.match_ended(number, outcome, is_saved);
    });
  }

  void command(MatchNumber match, RefereeCommand command) override {
    const auto* attach = std::get_if<Attach>(&command);
    const LinkSecret secret = attach != nullptr ? secrets_.at(attach->peer) : LinkSecret{};
    thread_of(match).command(match, std::move(command), secret);
  }

  void check_upload(PeerId from, Bytes packed) override {
    checker_.post([this, from, packed = std::move(packed)] {
      post_home([this, from, level = tutti::check_upload(packed, settings_.hub.uploads)] {
        hub_.upload_checked(from, level);
      });
    });
  }

  void look_up(PeerId asker, const PublicKey& /*key*/, RecordsQuery /*query*/) override {
    post_home([this, asker] { hub_.looked_up(asker, Error{"this server keeps no leaderboards"}); });
  }

  static void log_counters(const TickCounters& counters) {
    const DatagramCounters& datagrams = counters.datagrams;
    const RefereeCounters& packets = counters.packets;
    log_info(fmt::format(
        "datagrams: received={} sent={} bad_size={} unknown_channel={} forged={} replayed={} "
        "malformed={} over_rate={} too_early={} without_seat={} address_changes={}",
        datagrams.received, datagrams.sent, datagrams.dropped_bad_size,
        datagrams.dropped_unknown_channel, datagrams.dropped_forged, datagrams.dropped_replayed,
        packets.malformed_packets, packets.packets_over_rate, packets.inputs_too_early,
        packets.inputs_without_seat, datagrams.address_changes));
    log_info(fmt::format("tick thread: ticks={} over_4ms_late={}",
                         counters.tick_lateness.count_over(),
                         counters.tick_lateness.count_over(4ms)));
  }

  EventLoop& loop_;
  const ServerSettings settings_;
  const KeyPair identity_;
  std::uint16_t port_;
  const std::shared_ptr<bool> alive_ = std::make_shared<bool>();

  Hub hub_;
  StreamListener listener_;
  std::map<PeerId, LinkSecret> secrets_;
  Timer timer_;
  std::function<void()> on_shut_down_;
  bool had_matches_ = false;

  LoopThread disk_;
  LoopThread checker_;
  std::vector<std::unique_ptr<TickThread>> tick_threads_;
};

}  // namespace

Result<std::unique_ptr<Server>> Server::start(EventLoop& loop, ServerSettings settings) {
  const Result<KeyPair> identity = KeyPair::load_or_create(settings.data_dir / "server.key");
  if (!identity) return identity.error();
  if (settings.tick_threads == 0) {
    settings.tick_threads = std::clamp(std::thread::hardware_concurrency(), 2U, 17U) - 1;
  }
  Result<ServerSockets> sockets =
      bind_server_sockets(settings.bind, settings.port, settings.tick_threads);
  if (!sockets) return sockets.error();
  return std::unique_ptr<Server>{
      std::make_unique<ThreadedServer>(loop, std::move(settings), *identity, *std::move(sockets))};
}

}  // namespace tutti
