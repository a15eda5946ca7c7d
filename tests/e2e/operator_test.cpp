#include <csignal>

#include "shared/builtin/builtin.hpp"
#include "tests/server/daemon/operator_rig.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Operator, TheSocketIsTheOwnersAloneHoweverLongItsPath) {
  namespace fs = std::filesystem;
  const ScratchFolder folder;
  const fs::path data = folder.path() / std::string(150, 'd');
  const std::vector<std::string> command{program_path("tutti-server"),
                                         "--bind=127.0.0.1",
                                         "--port=0",
                                         "--http-port=0",
                                         "--data",
                                         data};
  const auto status = [&] { return run_program("tuttictl", {"admin", "status", "--data", data}); };
  Process{command}.await_line("listening");  // It is killed, and leaves its socket behind.
  EXPECT_THAT(status().err, HasSubstr("no server runs there"));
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
  RunningServer server{{{"bar", bar_level_json(3)}},
                       {"--config", folder.write("tutti.toml", "name = 'Old'"), "--set",
                        "drain_limit_s=100", "--set", "builtin_levels=true"}};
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
  const std::size_t offered = builtin_level_names().size() + 2;  // The broken one is not.
  server.process().await_line("reloaded, with " + std::to_string(offered) + " levels");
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

TEST(Operator, AStoppingServerRefusesNewcomersAndASecondSignalEndsIt) {
  RunningServer server{{{"bar", bar_level_json(100)}}, {"--set", "drain_limit_s=1000"}};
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

TEST(Operator, SigtermWaitsForAMatchOnlyUpToItsLimit) {
  RunningServer server{{{"bar", bar_level_json(200)}}, {"--set", "drain_limit_s=1"}};
  Guest ada{server, "Ada"};
  ada.start_match();
  server.process().signal(SIGTERM);
  EXPECT_THAT(ada.await_refusal(), HasSubstr("shutting down"));
  EXPECT_THAT(server.process().await_exit().err, HasSubstr("cutting 1 matches short"));
  EXPECT_EQ(verdicts_of(server).at(0)["verdict"], "witnessed");
}

TEST(Operator, SigkillLeavesAReplayThatHoldsAsFarAsItGoes) {
  RunningServer server{{{"bar", bar_level_json(200)}}};
  Guest ada{server, "Ada"};
  ada.start_match();
  ada.run_until([&] { return ada.session().match()->hashes_checked() > 0; });
  await_that([&] { return verdicts_of(server).at(0).value("ticks", 0) > 0; });
  server.start();
  const json verdict = verdicts_of(server).at(0);
  EXPECT_EQ(verdict["verdict"], "incomplete");
  EXPECT_GT(verdict["ticks"], 0);
}

TEST(Operator, TheLogSaysWhereEachKeyCameFromAndCutsNamesBetweenCharacters) {
  RunningServer server{{{"bar", bar_level_json(1)}}, {"--set", "log_format=json"}};
  const std::string start(kMaxNameBytes - 5, 'a');
  const std::vector<std::pair<std::string, std::string>> endings{
      {"漢字", "漢"}, {"שלום", "של"}, {"🙂🙂", "🙂"}, {"\xff\xfe", "\uFFFD"}};
  for (const auto& [sent, kept] : endings) {
    const KeyPair key = KeyPair::generate();
    const Guest guest{server, start + sent, {key}};
    server.process().await_line("connects from 127.0.0.1 with key " + key.public_key().hex());
    EXPECT_TRUE(json::accept(server.process().await_line(start + kept + "' (")));
    EXPECT_EQ(admin_json(server, {"kick", start + kept})["key"], key.public_key().hex());
  }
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
