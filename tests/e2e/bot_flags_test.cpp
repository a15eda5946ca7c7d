#include <gmock/gmock.h>

#include "protocol/link/online_client.hpp"
#include "shared/level_io/level_source.hpp"
#include "tests/support/running_server.hpp"

namespace tutti {
namespace {

TEST(BotFlags, APasswordFromAPipeLocksARoomThatHasTheChosenSettings) {
  const RunningServer server;
  std::vector<std::string> command =
      server.bots({"--password-file", "/dev/stdin", "--drop-in", "--publish", "--spectate"});
  command.insert(command.begin(), {"bash", "-c", R"(exec "$@" < <(echo 'open sesame'))", "bash"});
  Process bots{command};
  bots.await_line("have joined");
  EXPECT_THAT(Process{server.bots({})}.await_exit().err, testing::HasSubstr("needs a password"));

  EventLoop loop;
  LevelCache levels{std::make_shared<LevelFolders>(server.folder().path() / "cache")};
  OnlineClient guest{loop,
                     {.server = {"127.0.0.1", server.port()},
                      .identity = KeyPair::generate(),
                      .client = {Hello{.name = "guest"}}},
                     levels};
  guest.session().join({.room = "main", .password = "open sesame", .spectate = true});
  const Instant limit = steady_now() + std::chrono::seconds{60};
  while (!guest.session().room() && steady_now() < limit) {
    loop.run_for(std::chrono::milliseconds{5});
    guest.update();
  }
  ASSERT_TRUE(guest.session().room());
  EXPECT_TRUE(guest.session().room()->settings.drop_in);
  EXPECT_TRUE(guest.session().room()->settings.publish);
}

}  // namespace
}  // namespace tutti
