#include "server/daemon/supervisors/agones.hpp"

#include <fmt/format.h>

#include "server/daemon/supervisors/agones_sidecar.hpp"
#include "server/host/log.hpp"
#include "server/host/loop_thread.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr const char* kSidecarPortVariable = "AGONES_SDK_HTTP_PORT";
constexpr Duration kAgonesInterval = std::chrono::milliseconds{250};

constexpr Duration kShortestWritePause = std::chrono::seconds{1};
constexpr Duration kLongestWritePause = std::chrono::seconds{30};

struct WritePause {
  Duration length{};
  Instant until;
};

bool counts_against_limit(const RoomSnapshot& room) { return !room.summary.standing; }

class RunningAgonesAgent final : public AgonesAgent {
 public:
  RunningAgonesAgent(ServerControl& server, AgonesOptions options, std::uint16_t port)
      : server_(server),
        options_(std::move(options)),
        sidecar_(port),
        lifecycle_(options_.idle_grace) {
    thread_.post([this] { take_turn(); });
    thread_.start();
  }

  ~RunningAgonesAgent() override {
    thread_.finish();
    if (has_ended_) return;
    // Untold, the sidecar would hold the pod for all of its grace period.
    note(sidecar_.request(AgonesRequest::shutdown));
  }

 private:
  void take_turn() {
    note(reconcile());
    if (has_ended_) {
      log_info("agones: this server is shut down");
      server_.shut_down();
    } else {
      timer_.arm_after(kAgonesInterval, [this] { take_turn(); });
    }
  }

  Status reconcile() {
    const bool is_healthy = server_.status()->is_healthy(steady_now());
    if (is_healthy) {
      if (Status sent = sidecar_.report_health(); !sent) return sent;
    }
    const Result<AgonesRecord> record = sidecar_.read();
    if (!record) return record.error();
    announce(record->state);
    // Players must not be sent to a pod that Agones does not yet count as running.
    const bool is_running =
        record->state == AgonesState::ready || record->state == AgonesState::allocated;
    if (is_running && std::exchange(place_, record->place) != record->place)
      server_.advertise(record->place);
    has_ended_ = record->state == AgonesState::shut_down;
    if (has_ended_) return Ok{};
    return carry_out(lifecycle_.decide(load(is_healthy), *record, steady_now()));
  }

  Status carry_out(const AgonesOrders& orders) {
    if (orders.request) {
      if (Status sent = sidecar_.request(*orders.request); !sent) return sent;
      has_ended_ = orders.request == AgonesRequest::shutdown;
      if (has_ended_) return Ok{};
    }
    if (orders.rooms) {
      write(rooms_pause_, "the counter rooms", [&] {
        Status sent = sidecar_.set_rooms(*orders.rooms);
        if (sent) lifecycle_.rooms_were_set(*orders.rooms);
        return sent;
      });
    }
    if (!orders.gone_players.empty() || !orders.new_players.empty()) {
      write(players_pause_, "the list players",
            [&] { return sidecar_.change_players(orders.gone_players, orders.new_players); });
    }
    return Ok{};
  }

  // A write that the cluster refuses would be refused again at once, so each failure doubles a
  // pause.
  static void write(WritePause& pause, std::string_view what, const std::function<Status()>& send) {
    if (steady_now() < pause.until) return;
    const Status sent = send();
    if (!sent && pause.length == Duration{})
      log_warning(fmt::format("agones: cannot write {}: {}", what, sent.error().message));
    pause.length =
        sent ? Duration{} : std::clamp(2 * pause.length, kShortestWritePause, kLongestWritePause);
    pause.until = steady_now() + pause.length;
  }

  [[nodiscard]] AgonesLoad load(bool is_healthy) const {
    const std::shared_ptr<const ServerStatus> status = server_.status();
    AgonesLoad load{.is_healthy = is_healthy,
                    .is_draining = status->is_draining(),
                    .running_matches = status->running_matches,
                    .rooms = std::ranges::count_if(status->hub.rooms, counts_against_limit),
                    .max_players = static_cast<std::int64_t>(status->max_players)};
    for (const PlayerSnapshot& someone : status->hub.players) {
      if (someone.connected) load.players.insert(someone.player.key.hex());
    }
    // Asking reads the disk, and the answer matters only to an empty server.
    const bool asks = load.players.empty() && options_.has_unpublished;
    load.has_unpublished = status->ranking.waiting > 0 || (asks && options_.has_unpublished());
    return load;
  }

  void announce(AgonesState state) {
    if (std::exchange(state_, state) == state) return;
    if (state == AgonesState::ready) log_info("agones: this server is ready");
    if (state == AgonesState::allocated) log_info("agones: this server is allocated");
  }

  // One line when trouble starts and one when it ends, however long it lasts.
  void note(const Status& outcome) {
    const bool failed = !outcome;
    if (std::exchange(is_failing_, failed) == failed) return;
    if (failed) {
      log_warning("agones: the sidecar fails: " + outcome.error().message);
    } else {
      log_info("agones: the sidecar answers again");
    }
  }

  ServerControl& server_;
  AgonesOptions options_;
  AgonesSidecar sidecar_;
  AgonesLifecycle lifecycle_;
  AgonesState state_ = AgonesState::starting;
  std::optional<FleetPlace> place_;
  WritePause rooms_pause_;
  WritePause players_pause_;
  bool is_failing_ = false;
  bool has_ended_ = false;
  LoopThread thread_;
  Timer timer_{thread_.loop()};
};

}  // namespace

bool AgonesAgent::is_wanted() { return std::getenv(kSidecarPortVariable) != nullptr; }

Result<std::unique_ptr<AgonesAgent>> AgonesAgent::start(ServerControl& server,
                                                        AgonesOptions options) {
  const char* text = std::getenv(kSidecarPortVariable);
  if (text == nullptr) return std::unique_ptr<AgonesAgent>{};
  const std::optional<std::int64_t> port = parse_whole(text);
  if (!port || *port < 1 || *port > 65535) {
    return Error{
        fmt::format("AGONES_SDK_HTTP_PORT takes a port from 1 to 65535, not '{}'", printable(text)),
        ErrorKind::usage};
  }
  return std::unique_ptr<AgonesAgent>{std::make_unique<RunningAgonesAgent>(
      server, std::move(options), static_cast<std::uint16_t>(*port))};
}

}  // namespace tutti
