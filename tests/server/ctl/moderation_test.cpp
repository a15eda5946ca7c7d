#include <nlohmann/json.hpp>

#include "tests/server/records/played_data.hpp"
#include "tests/support/process.hpp"

namespace tutti {
namespace {

using nlohmann::json;
using testing::ContainsRegex;
using testing::HasSubstr;

// The test's own connection stays open throughout, as a running server's would.
class Moderating : public testing::Test {
 protected:
  Finished ctl(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--data", data.dir()});
    return run_program("tuttictl", arguments);
  }
  json ask(std::vector<std::string> arguments) {
    arguments.emplace_back("--json");
    const Finished run = ctl(arguments);
    EXPECT_EQ(run.status, 0) << run.err;
    return json::parse(run.out);
  }

  PlayedData data;
};

TEST_F(Moderating, AFlaggedRunIsFoundStruckAndPutBack) {
  data.record_solo({.who = 'A', .fidget = 7});
  const Played copy = data.record_solo({.who = 'B', .fidget = 7});
  const json flagged = ask({"flagged"})["runs"];
  ASSERT_EQ(flagged.size(), 1U);
  EXPECT_EQ(flagged[0]["flags"][0]["kind"], "near-copy");
  EXPECT_EQ(flagged[0]["replay"], copy.file.string());

  const json strike =
      ask({"strike", flagged[0]["run"], "--reason", "a copy", "--by", "night shift"});
  EXPECT_EQ(data.board(), "A0");
  EXPECT_EQ(ctl({"flagged"}).out, "no runs\n");
  EXPECT_EQ(ask({"history", flagged[0]["fingerprint"]})["runs"][0]["status"], "struck");
  ask({"undo", strike["number"].dump(), "--reason", "twins"});
  ask({"clear", flagged[0]["run"], "--reason", "twins"});
  EXPECT_EQ(data.board(), "A0 B0");

  const json log = ask({"audit", "--about", copy.header.id.hex().substr(0, 12)})["decisions"];
  ASSERT_EQ(log.size(), 3U);
  EXPECT_EQ(log[2]["who"], "night shift");
  EXPECT_EQ(log[2]["undone"], true);
  EXPECT_THAT(ctl({"audit"}).out, ContainsRegex("night shift +strike \\(undone\\) .*\n +a copy"));
}

TEST_F(Moderating, BoardsShowFingerprintsAndNamesStayText) {
  const Played played = data.record({{{'A', 1}, {.who = 'B', .name = "A\x1b[2J\n"}}});
  const json boards = ask({"boards"})["boards"];
  ASSERT_EQ(boards.size(), 1U);
  EXPECT_EQ(boards[0]["size"], 2);
  const json page = ask({"board", boards[0]["id"], "--offset", "1"});
  EXPECT_EQ(page["board"], boards[0]);
  EXPECT_EQ(page["runs"][0]["rank"], 2);

  const std::string table = ctl({"board", boards[0]["id"]}).out;
  EXPECT_THAT(table, ContainsRegex("#2 +100.0% .* " + key_of('A').hex().substr(0, 16) + "  A\n"));
  EXPECT_EQ(table.find('\x1b'), std::string::npos);
  EXPECT_EQ(std::ranges::count(table, '\n'), 4);
  EXPECT_EQ(ask({"matches"})["matches"][0]["id"], played.header.id.hex());
  EXPECT_EQ(ask({"match", played.header.id.hex().substr(0, 8)})["runs"].size(), 2U);
}

TEST_F(Moderating, AReportedNameLeadsToItsKeysTheirRunsAndAReplay) {
  data.record_solo({.who = 'A', .fidget = 7, .name = "Ada"});
  const Played latest = data.record({{{.who = 'A', .name = "Ada"}, {.who = 'C', .name = "100%"}}});
  data.record_solo({.who = 'B', .fidget = 7, .name = "the ADA"});
  const json players = ask({"players", "--name", "ada"})["players"];
  ASSERT_EQ(players.size(), 2U);
  EXPECT_EQ(players[0]["key"], key_of('B').hex());
  EXPECT_EQ(players[0]["flagged_runs"], 1);
  EXPECT_EQ(players[1]["runs"], 2);
  EXPECT_EQ(ask({"players", "--name", "%"})["players"].size(), 1U);

  const std::string run = ask({"history", players[1]["fingerprint"]})["runs"][0]["run"];
  EXPECT_THAT(ctl({"match", run}).out, testing::EndsWith("replay: " + latest.file.string() + "\n"));
  EXPECT_THAT(ctl({"strike", run, "--reason", "x"}).out, ContainsRegex("struck .*  Ada\n$"));
}

TEST_F(Moderating, APrivateMatchIsShownAndMarked) {
  const Played hidden = data.record({.ranking = {.is_private = true}});
  EXPECT_EQ(ask({"matches"})["matches"][0]["private"], true);
  EXPECT_THAT(ctl({"matches"}).out, ContainsRegex("kept +private +Wall"));
  EXPECT_THAT(ctl({"match", hidden.header.id.hex()}).out, HasSubstr(hidden.file.string()));
  const json run = ask({"history", ask({"players"})["players"][0]["fingerprint"]})["runs"][0];
  EXPECT_EQ(run["status"], "private");
  EXPECT_EQ(run["replay"], hidden.file.string());
  EXPECT_EQ(ask({"strike", run["run"], "--reason", "evidence"})["subject"], run["run"]);
  EXPECT_THAT(ctl({"inspect", hidden.file}).out, HasSubstr("ranking  private"));
}

TEST_F(Moderating, ABoardAndAKeyArePurgedAuditedAndPutBack) {
  data.record({{{'A'}, {'B', 1}}});
  const std::string board = ask({"boards"})["boards"][0]["id"];
  const std::string fingerprint = key_of('A').hex().substr(0, 16);
  ask({"purge", "player", fingerprint, "--reason", "a flood"});
  EXPECT_EQ(data.board(), "B1");
  EXPECT_EQ(ask({"history", fingerprint})["runs"][0]["status"], "purged");
  const json purge = ask({"purge", "board", board, "--reason", "a fake", "--by", "Ada"});
  EXPECT_EQ(ctl({"boards"}).out, "no boards\n");
  EXPECT_THAT(ctl({"matches"}).out, ContainsRegex("kept +purged +Wall"));
  EXPECT_EQ(ask({"audit", "--about", board})["decisions"], json::array({purge}));
  EXPECT_THAT(std::string{text_of(must(read_file(data.dir() / "decisions.tsv", SIZE_MAX)))},
              HasSubstr("\tpurge\tpurge\t" + board + "\tAda\t"));
  ask({"undo", purge["number"].dump(), "--reason", "it was real"});
  EXPECT_EQ(data.board(), "B1");
}

TEST_F(Moderating, AListThatIsCutSaysHowToGoOn) {
  data.record({{{'A'}, {'B'}, {'C'}}});
  EXPECT_EQ(ctl({"players", "--limit", "2"}).err, "there may be more: use --offset 2\n");
  EXPECT_EQ(ctl({"players", "--limit", "2", "--offset", "2"}).err, "");
}

TEST_F(Moderating, BansTakeKeysRangesAndDurations) {
  data.record({{{'A'}, {'B', 1}}});
  const std::string fingerprint = key_of('A').hex().substr(0, 16);
  EXPECT_EQ(ask({"ban", fingerprint, "--reason", "macros"})["subject"], key_of('A').hex());
  EXPECT_EQ(data.board(), "B1");
  const json range = ask({"ban", "2001:db8::7/48", "--for", "2h", "--reason", "floods"});
  EXPECT_EQ(range["subject"], "2001:db8::/48");
  EXPECT_EQ(range["until"], range["at"].get<std::int64_t>() + 7200);

  ask({"unban", fingerprint, "--reason", "an appeal"});
  EXPECT_EQ(ask({"bans"})["decisions"], json::array({range}));
  EXPECT_EQ(data.board(), "A0 B1");
}

TEST_F(Moderating, TrustDecidesWhatARebuildCounts) {
  const std::string key = numbered_key(2).public_key().hex();
  data.save({.signer = 2});
  const Finished refused = ctl({"rebuild"});
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.out, HasSubstr(key + ", which is not trusted"));

  ask({"trust", "add", key, "--reason", "the fleet"});
  EXPECT_EQ(ask({"rebuild"})["recorded"], 1);
  EXPECT_EQ(data.board(), "A0");
  ask({"trust", "withdraw", key, "--reason", "it leaked"});
  EXPECT_EQ(data.board(), "");
  EXPECT_THAT(ctl({"trust", "list"}).out, ContainsRegex(key + " +withdrawn +1 +it leaked"));
}

TEST_F(Moderating, ARebuildNeedsOnlyTheKeyTheReplaysAndTheLevels) {
  data.record({});
  data.lose_database();
  std::filesystem::remove(data.dir() / "decisions.tsv");
  must(write_file(data.dir() / "server.key", bytes_of(numbered_key(1).secret().hex())));
  EXPECT_EQ(ask({"rebuild"})["recorded"], 1);
  EXPECT_EQ(ask({"boards"})["boards"][0]["size"], 1);
}

TEST_F(Moderating, ABackupIsRestoredIntoTheFolderThatTheEnvironmentNames) {
  const ScratchFolder away;
  data.record({});
  ask({"backup", away.path() / "copy"});
  const auto elsewhere = [&](std::vector<std::string> command) {
    command.insert(command.begin(), program_path("tuttictl"));
    return Process{command, {"TUTTI_DATA=" + (away.path() / "data").string()}}.await_exit();
  };
  EXPECT_EQ(elsewhere({"restore", away.path() / "copy"}).status, 0);
  EXPECT_EQ(elsewhere({"boards"}).out, ctl({"boards"}).out);
}

TEST_F(Moderating, MistakesAreNamedAndChangeNothing) {
  const std::string run = data.record({}).run().text();
  const std::vector<std::tuple<std::vector<std::string>, int, std::string>> mistakes{
      {{"strike", run}, 2, "--reason"},
      {{"strike", "abc", "--reason", "x"}, 2, "MATCH:SLOT"},
      {{"strike", "00000000:0", "--reason", "x"}, 1, "no match 00000000"},
      {{"undo", "first", "--reason", "x"}, 2, "not a decision's number"},
      {{"ban", "192.0.2.0/40", "--reason", "x"}, 2, "not an address"},
      {{"ban", "192.0.2.1", "--for", "7", "--reason", "x"}, 2, "not a duration"},
      {{"trust", "add", "abc", "--reason", "x"}, 2, "64 hex digits"},
      {{"purge", "board", BoardId{}.hex()}, 2, "--reason"},
      {{"purge", "board", "abc", "--reason", "x"}, 2, "16 hex digits"},
      {{"purge", "board", BoardId{}.hex(), "--reason", "x"}, 1, "no run of board"},
      {{"purge", "player", key_of('Z').hex(), "--reason", "x"}, 1, "no run of player"},
      {{"board", "abc"}, 1, "no board 'abc'"}};
  for (const auto& [arguments, status, words] : mistakes) {
    const Finished finished = ctl(arguments);
    EXPECT_EQ(finished.status, status) << words;
    EXPECT_THAT(finished.err, HasSubstr(words));
  }
  EXPECT_EQ(must(audit_log(data.store())).size(), 1U);

  const std::filesystem::path typo = data.dir() / "typo";
  EXPECT_THAT(run_program("tuttictl", {"rebuild", "--data", typo}).err,
              HasSubstr("is not a server's data folder"));
  EXPECT_FALSE(exists(typo));
}

}  // namespace
}  // namespace tutti
