#include "server/hosting/systemd.hpp"

#include <cstring>

#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "server/hosting/log.hpp"
#include "server/hosting/loop_thread.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

using Microseconds = std::chrono::microseconds;

// How much longer systemd is asked to wait, each time that a stopping server proves alive.
constexpr Microseconds kStopExtension = std::chrono::seconds{60};

std::optional<std::int64_t> whole_variable(const char* name) {
  const char* text = std::getenv(name);
  return text != nullptr ? parse_whole(text) : std::nullopt;
}

// Unset if there is no watchdog, or if it watches another process.
std::optional<Microseconds> watchdog_timeout() {
  const std::int64_t timeout = whole_variable("WATCHDOG_USEC").value_or(0);
  const bool is_ours = whole_variable("WATCHDOG_PID").value_or(getpid()) == getpid();
  return timeout > 0 && is_ours ? std::optional{Microseconds{timeout}} : std::nullopt;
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
  // `address` is a path, or an abstract name after an @, and fits a socket's address.
  RunningSystemdNotifier(const ServerControl& server, int socket, std::string_view address)
      : server_(server),
        socket_(socket),
        address_size_(static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + address.size())) {
    address.copy(address_.sun_path, address.size());
    if (address.starts_with('@')) address_.sun_path[0] = '\0';
    take_turn();
    thread_.start();
  }

  ~RunningSystemdNotifier() override {
    thread_.finish();
    if (told_.phase != kStopping) send(kStopping);
    close(socket_);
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

  bool send(std::string_view message) {
    const bool sent = sendto(socket_, message.data(), message.size(), MSG_DONTWAIT | MSG_NOSIGNAL,
                             reinterpret_cast<const sockaddr*>(&address_), address_size_) >= 0;
    if (!sent && !is_failing_) {
      log_warning(fmt::format("NOTIFY_SOCKET takes no message: {}", std::strerror(errno)));
    }
    is_failing_ = !sent;
    return sent;
  }

  const ServerControl& server_;
  int socket_;
  sockaddr_un address_{.sun_family = AF_UNIX};
  socklen_t address_size_;
  std::optional<Microseconds> watchdog_ = watchdog_timeout();
  // A quarter, so that with the wait for our next turn it is still within the advised half.
  Duration beat_interval_ = std::min(watchdog_.value_or(kStopExtension), kStopExtension) / 4;
  Told told_;
  bool is_failing_ = false;
  LoopThread thread_;
  Timer timer_{thread_.loop()};
};

}  // namespace

Result<std::unique_ptr<SystemdNotifier>> SystemdNotifier::start(const ServerControl& server) {
  const char* variable = std::getenv("NOTIFY_SOCKET");
  const std::string_view address = variable != nullptr ? variable : "";
  if (address.empty()) return std::unique_ptr<SystemdNotifier>{};
  if ((address[0] != '/' && address[0] != '@') || address.size() >= sizeof(sockaddr_un::sun_path)) {
    return Error{fmt::format("NOTIFY_SOCKET takes a socket's /path or @name of under {} bytes, "
                             "not '{}'",
                             sizeof(sockaddr_un::sun_path), printable(address)),
                 ErrorKind::usage};
  }
  const int socket = ::socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  if (socket < 0) return Error{fmt::format("no socket for systemd: {}", std::strerror(errno))};
  return std::unique_ptr<SystemdNotifier>{
      std::make_unique<RunningSystemdNotifier>(server, socket, address)};
}

}  // namespace tutti
