#include <csignal>

#include "tests/e2e/operator_rig.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Operator, SeesTalksToAndKicksPlayers) {
  const RunningServer server{{{"bar", bar_level_json(1)}}, {"--set", "rooms=Open"}};
  Guest ada{server, "Ada"};
  EXPECT_EQ(admin_json(server, {"status"})["players"], 1);
  EXPECT_EQ(admin_json(server, {"status"})["key"], server.key());
  EXPECT_THAT(server.admin({"rooms"}).out, testing::ContainsRegex("Open +overture.*\nmain +bar"));
  EXPECT_THAT(server.admin({"players"}).out,
              testing::ContainsRegex("127.0.0.1 +waiting.*main +Ada"));

  EXPECT_EQ(admin_json(server, {"say", "Back in five"})["told"], 1);
  ada.run_until([&] {
    return std::ranges::count(ada.session().chat(), "Back in five", &ChatLine::text) > 0;
  });
  EXPECT_THAT(server.admin({"say", "Hello", "--room", "none"}).err, HasSubstr("no room 'none'"));

  EXPECT_EQ(server.admin({"kick", "Bob"}).status, 1);
  EXPECT_EQ(server.admin({"kick", "Ada", "--reason", "bedtime"}).status, 0);
  EXPECT_THAT(ada.await_refusal(), HasSubstr("bedtime"));
}

TEST(Operator, BansOutliveTheServerUntilTheyAreLifted) {
  RunningServer server{{{"bar", bar_level_json(1)}}};
  const KeyPair key = KeyPair::generate();
  Guest ada{server, "Ada", key};
  EXPECT_EQ(admin_json(server, {"ban", "Ada", "--reason", "spam"})["target"],
            key.public_key().hex());
  EXPECT_THAT(ada.await_refusal(), HasSubstr("you are banned from this server: spam"));
  EXPECT_EQ(server.admin({"ban", "127.0.0.0/8", "--for", "3d"}).status, 0);

  server.start();  // The first is killed, and leaves its socket behind.
  EXPECT_THAT(Guest(server, "Bob").await_refusal(),
              HasSubstr("address is banned from this server for 3 days"));
  EXPECT_EQ(admin_json(server, {"bans"})["bans"].size(), 2U);
  EXPECT_EQ(server.admin({"unban", "127.0.0.0/8"}).status, 0);
  EXPECT_THAT(Guest(server, "Eve", key).await_refusal(), HasSubstr("spam"));

  // A moderator's ban goes to the database, not through the socket.
  const KeyPair other = KeyPair::generate();
  Guest bob{server, "Bob", other};
  ASSERT_FALSE(bob.session().failure());
  run_program("tuttictl",
              {"ban", other.public_key().hex(), "--reason", "aimbot", "--data", server.data()});
  EXPECT_THAT(bob.await_refusal(), HasSubstr("aimbot"));
}

TEST(Operator, TheSocketIsTheOwnersAloneHoweverLongItsPath) {
  namespace fs = std::filesystem;
  const ScratchFolder folder;
  const fs::path data = folder.path() / std::string(150, 'd');
  const std::vector<std::string> command{program_path("tutti-server"),
                                         "--bind",
                                         "127.0.0.1",
                                         "--port",
                                         "0",
                                         "--set",
                                         "http=false",
                                         "--data",
                                         data};
  const auto status = [&] { return run_program("tuttictl", {"admin", "status", "--data", data}); };
  Process server{command};
  server.await_line("listening");
  EXPECT_EQ(fs::status(data / "admin.sock").permissions(),
            fs::perms::owner_read | fs::perms::owner_write);

  const Finished second = Process{command}.await_exit();
  EXPECT_EQ(second.status, 1);
  EXPECT_THAT(second.err, HasSubstr("another server is using"));
  EXPECT_THAT(status().out, testing::ContainsRegex("state +serving"));

  server.signal(SIGTERM);
  EXPECT_EQ(server.await_exit().status, 0);
  EXPECT_FALSE(fs::exists(data / "admin.sock"));
  EXPECT_EQ(status().status, 2);
  EXPECT_THAT(status().err, HasSubstr("no server runs there"));
}

TEST(Operator, AMatchOutlastsReloadsAndSigterm) {
  const ScratchFolder folder;
  RunningServer server{
      {{"bar", bar_level_json(3)}},
      {"--config", folder.write("tutti.toml", "name = 'Old'"), "--set", "drain_limit_s=100"}};
  Process bots{server.bots({"--count", "2", "--level", "bar", "--lives", "0"})};
  server.process().await_line("match 1 starts");

  folder.write("tutti.toml", "name = 'New'\nmax_rooms = 0");
  const Finished refused = server.admin({"reload"});
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, HasSubstr("tutti.toml:2: max_rooms takes"));
  EXPECT_EQ(admin_json(server, {"status"})["name"], "Old");

  folder.write("tutti.toml", "name = 'New'\ntick_threads = 7");
  server.folder().write("levels/bar.json", bar_level_json(1));
  server.folder().write("levels/broken.json", "{");
  server.folder().write("levels/more.json", bar_level_json(2));
  server.process().signal(SIGHUP);
  server.process().await_line("reloaded, with 5 levels");
  EXPECT_EQ(admin_json(server, {"status"})["name"], "New");
  EXPECT_THAT(server.process().err(), HasSubstr("only a restart changes tick_threads\n"));
  EXPECT_THAT(server.process().err(), testing::ContainsRegex("skipping .*broken.json"));

  server.process().signal(SIGTERM);
  const Finished ended = server.process().await_exit();
  EXPECT_EQ(ended.status, 0);
  EXPECT_THAT(ended.err, HasSubstr("match 1 is recorded"));
  EXPECT_EQ(players_of(bots)[0]["ticks"], 180);
  EXPECT_EQ(verdicts_of(server).at(0)["verdict"], "witnessed");
}

TEST(Operator, ADrainingServerRefusesNewcomersAndASecondSignalEndsIt) {
  RunningServer server{{{"bar", bar_level_json(100)}}, {"--set", "drain_limit_s=1000"}};
  EXPECT_EQ(server.admin({"drain"}).status, 0);
  EXPECT_THAT(Guest(server, "Ada").await_refusal(), HasSubstr("clos"));
  EXPECT_EQ(server.admin({"resume"}).status, 0);
  Process bots{server.bots({"--level", "bar", "--lives", "0"})};
  server.process().await_line("match 1 starts");

  server.process().signal(SIGTERM);
  server.process().await_line("shutting down");
  EXPECT_THAT(Guest(server, "Ada").await_refusal(), HasSubstr("clos"));
  EXPECT_THAT(server.admin({"resume"}).err, HasSubstr("shutting down"));
  EXPECT_EQ(admin_json(server, {"status"})["matches_running"], 1);

  server.process().signal(SIGTERM);
  EXPECT_EQ(server.process().await_exit().status, 0);
  const json verdict = verdicts_of(server).at(0);
  EXPECT_EQ(verdict["verdict"], "witnessed");
  EXPECT_LT(verdict["ticks"], 6000);
}

TEST(Operator, NoTextForgesALineOfTheLog) {
  const std::string forgery = "x\"}\n{\"level\":\"forged\"}\r\x1b[2J\\";
  for (const std::string format : {"text", "json"}) {
    RunningServer server{{{"bar", bar_level_json(1)}}, {"--set", "log_format=" + format}};
    const Guest guest{server, forgery};
    EXPECT_EQ(server.admin({"say", forgery}).status, 0);
    server.process().signal(SIGINT);
    const std::string log = server.process().await_exit().err;
    EXPECT_THAT(log, HasSubstr("forged"));
    EXPECT_THAT(log, Not(testing::ContainsRegex("[\r\x1b]")));
    std::istringstream lines{log};
    for (std::string line; std::getline(lines, line);) {
      const std::string time =
          format == "json" ? json::parse(line).at("time").get<std::string>() : line;
      EXPECT_THAT(time, testing::ContainsRegex(R"(^[-0-9]{10}T[:0-9]{8}\.[0-9]{3}Z)"));
    }
  }
}

}  // namespace
}  // namespace tutti
