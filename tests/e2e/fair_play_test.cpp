#include <csignal>
#include <thread>

#include "shared/level_io/load.hpp"
#include "tests/e2e/altered_client.hpp"
#include "tests/e2e/await_ticks.hpp"
#include "tests/e2e/bot_results.hpp"
#include "tests/protocol/link/rig.hpp"
#include "tests/server/http/raw_http.hpp"

// With a real server at its default settings: nobody spoils a result, reads a private match or
// floods the boards.
namespace tutti {
namespace {

using testing::HasSubstr;
using testing::Not;

class FairPlay : public testing::Test {
 protected:
  void open(int seconds, const std::vector<std::string>& flags = {}) {
    server.emplace(ServerUnderTest::LevelTexts{{"bar", bar_level_json(seconds)}}, flags);
    party.emplace(*server);
  }

  static JoinRoom coop(bool drop_in) {
    return {.settings = {.options = {Mode::coop, 0}, .drop_in = drop_in}};
  }

  RunRank rank_of(const AlteredClient& client) {
    party->run_until([&] {
      return client.end() != nullptr && client.session.rank_in(client.end()->match) != nullptr;
    });
    return *client.session.rank_in(client.end()->match);
  }

  // Gives the host of a match on an uploaded level, once it is over.
  AlteredClient& play_upload(const JoinRoom& room, const std::string& title) {
    Diagnostics found;
    const LoadedLevel level =
        *parse_level(json{{"tutti", 1}, {"name", title}, {"length", 30}}.dump(), found);
    AlteredClient& host = party->add("Secret player", room);
    party->gather();
    host.session.upload(level);
    party->run_until([&] { return host.session.room()->level.id == level.id; });
    party->play_out();
    return host;
  }

  [[nodiscard]] auto get(const std::string& route) const {
    return http_get(server->http_port(), "/api/v1/" + route);
  }

  // All that the server query tells of the server and of its players.
  [[nodiscard]] std::string queried() const {
    const Socket socket = raw_socket(SOCK_DGRAM, server->port());
    const auto ask = [&](const std::string& question) {
      Bytes reply;
      send_raw(socket, bytes_of("\xff\xff\xff\xff" + question));
      EXPECT_TRUE(comes_true([&] { return !(reply = receive_raw(socket)).empty(); }));
      return std::string{text_of(reply)};
    };
    const std::string challenge = ask("U\xff\xff\xff\xff").substr(5);
    return ask(std::string{"TSource Engine Query"} + '\0' + challenge) + ask("U" + challenge);
  }

  std::optional<RunningServer> server;
  std::optional<AlteredParty> party;
};

TEST_F(FairPlay, ABotThatJoinsARunningCoopMatchUnranksNobody) {
  open(5);
  const AlteredClient& player = party->add("Ada", coop(true));
  party->start();
  Process bot{server->bots({"--style", "idle"})};
  const RunRank rank = rank_of(player);
  EXPECT_EQ(rank.rank, 1) << rank.why_unranked;
  EXPECT_EQ(rank.board.team_size, 1);
  EXPECT_EQ(players_of(bot)[0]["final_hash"], player.end()->result.final_hash.hex());
}

TEST_F(FairPlay, SomeoneWhoDropsInAgainAndAgainCountsOnce) {
  open(4);
  const AlteredClient& player = party->add("Ada", coop(true));
  party->start();
  AlteredClient& fidget = party->add("Fidget", {});
  for (std::size_t slot = 1; slot <= 3; ++slot) {
    party->run_until([&] { return fidget.session.match() != nullptr; });
    ASSERT_EQ(fidget.slot(), slot);
    fidget.session.request(Request::leave_room);
    fidget.session.join({});
  }
  EXPECT_EQ(rank_of(player).board.team_size, 2);
}

TEST_F(FairPlay, AKickedLeaderKeepsTheirRunAndItsRank) {
  open(3);
  const JoinRoom room{.settings = {.options = {.lives = 0}}};
  AlteredClient& host = party->add("Host", room);
  party->gather();
  const AlteredClient& leader = party->add("Leader", room);
  party->start();
  host.session.kick(leader.session.self()->id);
  EXPECT_GT(rank_of(leader).rank, 0);
  EXPECT_EQ(leader.end()->result.standings.at(leader.slot()).progress, 1);
  EXPECT_THAT(server->process().err(), testing::ContainsRegex("'Host' .* kicks 'Leader'"));
}

TEST_F(FairPlay, AServerThatStandsStillForFiveSecondsChargesNobodyAndSaysSo) {
  open(7);
  Process bots{server->bots({"--count", "4", "--rooms", "2", "--lives", "0", "--style", "wander"})};
  server->process().await_line("match 2 starts");
  await_ticks(*server, 120);
  server->process().signal(SIGSTOP);
  std::this_thread::sleep_for(std::chrono::seconds{5});
  server->process().signal(SIGCONT);
  for (const json& player : players_of(bots)) {
    EXPECT_EQ(player["ticks"], 420);
    EXPECT_EQ(player["filled_ticks"], 0);
    EXPECT_GT(player["rank"], 0) << player;
  }
  EXPECT_THAT(server->process().err(), HasSubstr("the server stalled for 5."));
}

TEST_F(FairPlay, WrongPasswordsFromLoopbackAreThrottledAndLeaveFewLines) {
  open(1, {"--set", "password=sesame"});
  EventLoop loop;
  std::vector<std::string> answers;
  for (int guess = 0; guess < 40; ++guess) {
    AlteredClient guesser{loop, server->port(), {.password = std::to_string(guess)}, {}};
    while (!guesser.session.failure()) {
      guesser.update();
      loop.run_for(std::chrono::milliseconds{2});
    }
    answers.push_back(guesser.session.failure()->message);
  }
  // A slow machine earns a guess or two back meanwhile.
  EXPECT_LE(std::ranges::count(answers, "wrong server password"), 8);
  EXPECT_THAT(answers, testing::Contains(HasSubstr("too many wrong passwords")));
  const std::string log = server->process().err();
  EXPECT_THAT(log, HasSubstr("from 127.0.0.1"));
  EXPECT_LT(std::ranges::count(log, '\n'), 25) << log;
}

TEST_F(FairPlay, OnlyItsPlayersAndModeratorsSeeALockedRoomsMatch) {
  open(1, {"--set", "max_upload_mib=1"});
  const AlteredClient& host = play_upload({.password = "pw"}, "Secret level");
  const RunRank rank = rank_of(host);
  EXPECT_EQ(rank.rank, 0);
  EXPECT_THAT(rank.why_unranked, HasSubstr("private"));
  EXPECT_TRUE(host.end()->saved);

  const std::string match = "matches/" + rank.match.hex();
  for (const std::string& route :
       {match, match + "/replay", match + "/bundle", "levels/" + rank.board.level.hex()}) {
    EXPECT_EQ(get(route).status, 404) << route;
  }
  party->run_until([&] { return get("rooms").json()["rooms"].size() == 1; });
  const std::string runs = "players/" + host.identity.public_key().hex() + "/runs";
  for (const std::string route : {"status", "rooms", "matches", "boards", runs.c_str()}) {
    EXPECT_THAT(get(route).body, Not(HasSubstr("Secret"))) << route;
  }
  EXPECT_THAT(queried(), Not(HasSubstr("Secret")));
  EXPECT_THAT(run_program("tuttictl", {"match", rank.match.hex(), "--data", server->data()}).out,
              HasSubstr("Secret player"));
}

TEST_F(FairPlay, ALockedRoomWhoseHostPublishesIsRanked) {
  open(1);
  const AlteredClient& host = party->add("Ada", {.password = "pw", .settings = {.publish = true}});
  party->start();
  const RunRank rank = rank_of(host);
  EXPECT_EQ(rank.rank, 1);
  EXPECT_EQ(get("matches/" + rank.match.hex() + "/replay").status, 200);
}

TEST_F(FairPlay, AChosenSeedAndAnEarlyVoteOpenNoBoard) {
  open(60);
  AlteredClient& voter = party->add("Voter", {.room = "a", .settings = {.options = {.lives = 7}}});
  party->start();
  voter.session.request(Request::vote_to_end);
  EXPECT_EQ(rank_of(voter).rank, 0);
  EXPECT_THAT(get("boards").json()["boards"], testing::IsEmpty());

  party.reset();
  open(1);
  const AlteredClient& chooser = party->add("Chooser", {.settings = {.options = {.seed = {7}}}});
  party->start();
  EXPECT_EQ(rank_of(chooser).rank, 0);
  EXPECT_THAT(get("boards").json()["boards"], testing::IsEmpty());
}

TEST_F(FairPlay, AnUploadOpensNoBoard) {
  open(1, {"--set", "max_upload_mib=1"});
  EXPECT_EQ(rank_of(play_upload({}, "Overture")).rank, 0);
  EXPECT_THAT(get("boards").json()["boards"], testing::IsEmpty());
}

TEST_F(FairPlay, WhereTheOperatorAllowsItAnUploadsBoardSaysWhatItIs) {
  open(1, {"--set", "max_upload_mib=1", "--set", "new_boards=uploads"});
  EXPECT_EQ(rank_of(play_upload({}, "Overture")).rank, 1);
  EXPECT_THAT(get("boards").body, HasSubstr("\"Uploaded: Overture\""));
}

}  // namespace
}  // namespace tutti
