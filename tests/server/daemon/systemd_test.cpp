#include "server/daemon/supervisors/systemd.hpp"

#include <csignal>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "tests/server/daemon/systemd_agones_rig.hpp"
#include "tests/support/running_server.hpp"

namespace tutti {
namespace {

// Listens as systemd does, and names itself in NOTIFY_SOCKET.
class NotifySocket {
 public:
  explicit NotifySocket(const std::string& name) : variable_("NOTIFY_SOCKET", name) {
    sockaddr_un address{.sun_family = AF_UNIX};
    name.copy(address.sun_path, sizeof address.sun_path - 1);
    if (name.starts_with('@')) address.sun_path[0] = '\0';
    const auto size = static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + name.size());
    EXPECT_EQ(::bind(socket_, reinterpret_cast<const sockaddr*>(&address), size), 0);
  }
  ~NotifySocket() { close(socket_); }

  // The next message, or nothing.
  [[nodiscard]] std::string take() const {
    std::array<char, 4096> bytes{};
    const ssize_t size = recv(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT);
    return {bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
  }
  // Skips messages up to the first that holds `part`.
  [[nodiscard]] bool hears(std::string_view part) const {
    return comes_true([&] { return take().find(part) != std::string::npos; });
  }

 private:
  ScopedVariable variable_;
  int socket_ = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
};

std::string own_abstract_name() { return fmt::format("@tutti-test-{}", getpid()); }

TEST(Systemd, TheRealServerSaysReadyPlayersAndStoppingAndFeedsTheWatchdog) {
  const ScratchFolder folder;
  const NotifySocket systemd{folder.path() / "notify"};
  const ScopedVariable watchdog{"WATCHDOG_USEC", "1000000"};
  RunningServer server{{{"bar", bar_level_json(100)}}, {"--set", "drain_limit_s=300"}};
  ASSERT_TRUE(systemd.hears(fmt::format("READY=1\nSTATUS=Serving on port {};", server.port())));

  const Process bots{server.bots({"--count", "2", "--level", "bar", "--lives", "0"})};
  ASSERT_TRUE(systemd.hears("players: 2, rooms: 1, matches: 1\n"));
  ASSERT_TRUE(systemd.hears("WATCHDOG=1\n"));

  server.process().signal(SIGTERM);
  ASSERT_TRUE(systemd.hears("STOPPING=1\nSTATUS=Stopping"));
  ASSERT_TRUE(systemd.hears("EXTEND_TIMEOUT_USEC=60000000\n"));
  server.process().signal(SIGINT);
  EXPECT_EQ(server.process().await_exit().status, 0);
}

TEST(Systemd, TheWatchdogIsFedOnlyWhileEveryTickLoopBeats) {
  const NotifySocket systemd{own_abstract_name()};
  const ScopedVariable watchdog{"WATCHDOG_USEC", "20000"};
  PretendServer server;
  const auto notifier = SystemdNotifier::start(server);
  ASSERT_TRUE(systemd.hears("WATCHDOG=1\n"));

  server.is_stuck = true;
  ASSERT_TRUE(systemd.hears("STATUS=Stuck"));
  const int looks = server.looks;
  ASSERT_TRUE(comes_true([&] { return server.looks > looks + 5; }));
  EXPECT_EQ(systemd.take(), "");

  server.is_stuck = false;
  EXPECT_TRUE(systemd.hears("WATCHDOG=1\n"));
}

TEST(Systemd, AReloadEndsInReadyAndAnotherProcessesWatchdogIsLeftAlone) {
  const NotifySocket systemd{own_abstract_name()};
  const ScopedVariable watchdog{"WATCHDOG_USEC", "20000"};
  const ScopedVariable watched{"WATCHDOG_PID", std::to_string(getpid() + 1)};
  PretendServer server;
  auto notifier = SystemdNotifier::start(server);
  EXPECT_EQ(systemd.take(),
            "READY=1\nSTATUS=Serving on port 4000; players: 0, rooms: 0, matches: 0\n");
  server.is_reloading = true;
  ASSERT_TRUE(systemd.hears("RELOADING=1\n"));
  server.is_reloading = false;
  ASSERT_TRUE(systemd.hears("READY=1\n"));
  notifier->reset();
  EXPECT_EQ(systemd.take(), "STOPPING=1\n");
}

TEST(Systemd, ReadyIsSaidAgainUntilItIsTaken) {
  const ScopedVariable absent{"NOTIFY_SOCKET", own_abstract_name()};
  PretendServer server;
  const auto notifier = SystemdNotifier::start(server);
  const NotifySocket systemd{own_abstract_name()};
  EXPECT_TRUE(systemd.hears("READY=1\n"));
}

TEST(Systemd, WithoutTheVariableThereIsNoNotifierAndABadOneIsNamed) {
  PretendServer server;
  for (const std::string& name : {std::string{"relative"}, "@" + std::string(200, 'x')}) {
    const ScopedVariable bad{"NOTIFY_SOCKET", name};
    EXPECT_THAT(SystemdNotifier::start(server).error().message,
                testing::HasSubstr("NOTIFY_SOCKET takes"));
  }
  EXPECT_EQ(*SystemdNotifier::start(server), nullptr);
}

}  // namespace
}  // namespace tutti
