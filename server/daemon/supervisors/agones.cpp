#include "server/daemon/supervisors/agones.hpp"

#include <fmt/format.h>

#include "server/daemon/supervisors/agones_sidecar.hpp"
#include "server/host/log.hpp"
#include "server/host/loop_thread.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr Duration kAgonesInterval = std::chrono::milliseconds{250};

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
      if (Status sent = sidecar_.set_rooms(*orders.rooms); !sent) return sent;
      lifecycle_.rooms_were_set(*orders.rooms);
    }
    return orders.players ? sidecar_.set_players(*orders.players) : Ok{};
  }

  [[nodiscard]] AgonesLoad load(bool is_healthy) const {
    const std::shared_ptr<const ServerStatus> status = server_.status();
    AgonesLoad load{.is_healthy = is_healthy,
                    .is_draining = status->is_draining(),
                    .running_matches = status->running_matches,
                    .rooms = std::ranges::count_if(status->hub.rooms, counts_against_limit)};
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
  bool is_failing_ = false;
  bool has_ended_ = false;
  LoopThread thread_;
  Timer timer_{thread_.loop()};
};

}  // namespace

Result<std::unique_ptr<AgonesAgent>> AgonesAgent::start(ServerControl& server,
                                                        AgonesOptions options) {
  const char* text = std::getenv("AGONES_SDK_HTTP_PORT");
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
