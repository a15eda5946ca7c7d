#include "server/daemon/supervisors/systemd.hpp"

#include <cstring>

#include <fmt/format.h>
#include <systemd/sd-daemon.h>

#include "server/host/log.hpp"
#include "server/host/loop_thread.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

using Microseconds = std::chrono::microseconds;

// How much longer systemd is asked to wait, each time that a stopping server proves alive.
constexpr Microseconds kStopExtension = std::chrono::seconds{60};

// Unset if there is no watchdog, or if it watches another process.
std::optional<Microseconds> watchdog_timeout() {
  std::uint64_t timeout = 0;
  if (sd_watchdog_enabled(0, &timeout) <= 0) return std::nullopt;
  return Microseconds{timeout};
}

std::string systemd_status_line(const ServerStatus& status, bool is_healthy) {
  const char* doing = !is_healthy                             ? "Stuck"
                      : status.phase == ServerPhase::stopping ? "Stopping"
                      : status.phase == ServerPhase::draining ? "Draining"
                                                              : "Serving";
  return fmt::format("STATUS={} on port {}; players: {}, rooms: {}, matches: {}{}\n", doing,
                     status.port, status.connections, status.hub.rooms.size(),
                     status.running_matches,
                     status.storage_fault.empty() ? "" : "; " + printable(status.storage_fault));
}

class RunningSystemdNotifier final : public SystemdNotifier {
 public:
  explicit RunningSystemdNotifier(const ServerControl& server) : server_(server) {
    take_turn();
    thread_.start();
  }

  ~RunningSystemdNotifier() override {
    thread_.finish();
    if (told_.phase != kStopping) send(std::string{kStopping});
  }

  [[nodiscard]] bool has_bad_address() const {
    const int fault = fault_;
    return fault == EINVAL || fault == EPROTO || fault == ENAMETOOLONG || fault == EAFNOSUPPORT;
  }

 private:
  static constexpr std::string_view kStopping = "STOPPING=1\n";

  // What systemd knows.
  struct Told {
    std::string_view phase;
    std::string status;
    Instant next_beat;
  };

  void take_turn() {
    const std::shared_ptr<const ServerStatus> status = server_.status();
    const Instant now = steady_now();
    const bool is_healthy = status->is_healthy(now);
    Told next{phase_of(*status), systemd_status_line(*status, is_healthy), told_.next_beat};

    std::string message;
    if (next.phase != told_.phase) message += next.phase;
    if (next.status != told_.status) message += next.status;
    if (is_healthy && now >= told_.next_beat) {
      if (watchdog_) message += "WATCHDOG=1\n";
      if (next.phase == kStopping) {
        message += fmt::format("EXTEND_TIMEOUT_USEC={}\n", kStopExtension.count());
      }
      next.next_beat = now + beat_interval_;
    }
    if (message.empty() || send(message)) told_ = std::move(next);
    timer_.arm_after(std::min(beat_interval_, ServerStatus::kInterval), [this] { take_turn(); });
  }

  [[nodiscard]] std::string_view phase_of(const ServerStatus& status) const {
    if (told_.phase.empty()) return "READY=1\n";
    if (status.phase == ServerPhase::stopping) return kStopping;
    return status.is_reloading ? "RELOADING=1\n" : "READY=1\n";
  }

  // The library waits while systemd's queue is full. That delays our exit, but never a match.
  bool send(const std::string& message) {
    const int fault = std::max(-sd_notify(0, message.c_str()), 0);
    if (fault_.exchange(fault) == 0 && fault != 0) {
      log_warning(fmt::format("NOTIFY_SOCKET takes no message: {}", std::strerror(fault)));
    }
    return fault == 0;
  }

  const ServerControl& server_;
  std::optional<Microseconds> watchdog_ = watchdog_timeout();
  // A quarter, so that with the wait for our next turn it is still within the advised half.
  Duration beat_interval_ = std::min(watchdog_.value_or(kStopExtension), kStopExtension) / 4;
  Told told_;
  std::atomic<int> fault_ = 0;  // The errno of the latest message.
  LoopThread thread_;
  Timer timer_{thread_.loop()};
};

}  // namespace

Result<std::unique_ptr<SystemdNotifier>> SystemdNotifier::start(const ServerControl& server) {
  const char* variable = std::getenv("NOTIFY_SOCKET");
  if (variable == nullptr || *variable == '\0') return std::unique_ptr<SystemdNotifier>{};
  auto notifier = std::make_unique<RunningSystemdNotifier>(server);
  // A socket that is not there yet may come, but an address that is malformed stays so.
  if (notifier->has_bad_address()) {
    return Error{
        fmt::format("NOTIFY_SOCKET takes a socket's /path or @name, not '{}'", printable(variable)),
        ErrorKind::usage};
  }
  return std::unique_ptr<SystemdNotifier>{std::move(notifier)};
}

}  // namespace tutti
