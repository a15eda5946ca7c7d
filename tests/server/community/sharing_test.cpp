#include <csignal>

#include "shared/level_io/load.hpp"
#include "tests/server/community/community_rig.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

class Sharing : public CommunityRig {
 protected:
  // The page as the player's server gives it, or else why it does not.
  static Result<ListedPage> page_of(Guest& guest, const BoardName& board) {
    BoardBrowser& boards = guest.session().boards();
    boards.open_page({board});
    guest.run_until([&] { return boards.page() || boards.failure(); });
    return boards.page() ? Result{*boards.page()} : *boards.failure();
  }

  // A seed that is fixed makes all who stand still tie.
  Sharing() { levels = {{"bar", R"({"tutti": 1, "length": 60, "seed": 5})"}}; }
};

TEST_F(Sharing, AMemberGivesTheCentresRankBoardAndReplays) {
  Guest first{add_member("North"), "First"};
  const RunRank earlier = first.play();
  Guest second{add_member("South"), "Second"};
  const RunRank later = second.play();
  EXPECT_EQ(std::pair(earlier.rank, earlier.board_size), std::pair(1, 1));
  EXPECT_EQ(std::pair(later.rank, later.board_size), std::pair(2, 2));
  EXPECT_EQ(http_get(centre->http_port(), "/api/v1/matches/" + later.match.hex()).status, 200)
      << "it was handed on first";

  const ListedPage page = *page_of(second, later.board);
  ASSERT_EQ(page.runs.size(), 2U);
  EXPECT_EQ(page.runs[0].name, "First");
  EXPECT_EQ(page.own->rank, 2);
  second.session().boards().fetch_run(earlier.match, second.session().server()->levels.front());
  std::optional<FetchedRun> run;
  second.run_until([&] { return (run = second.session().boards().take_run()).has_value(); });
  EXPECT_EQ(
      text_of(run->replay),
      http_get(centre->http_port(), "/api/v1/matches/" + earlier.match.hex() + "/replay").body);
}

TEST_F(Sharing, WhileTheCentreIsAwayAMemberSaysSoAndHostsOnAndTheRankFollows) {
  Guest guest{add_member("North"), "Ada"};
  centre->process().signal(SIGKILL);
  const RunRank put_off = guest.play();
  EXPECT_EQ(put_off.rank, 0);
  EXPECT_THAT(put_off.why_unranked, HasSubstr("centre is away"));
  EXPECT_THAT(
      page_of(guest, {guest.session().match()->header().level, {.lives = 0}}).error().message,
      HasSubstr("cannot be reached"));

  centre->start();
  guest.run_until([&] { return guest.session().rank_in(put_off.match)->rank == 1; });
}

TEST_F(Sharing, TheCentresBanHoldsOnEveryMemberEvenOneThatRestartsWhileItIsAway) {
  RunningServer& north = add_member("North");
  const RunningServer& south = add_member("South");
  const GuestOptions cheat;
  const GuestOptions pest;
  Guest at_north{north, "Cheat", cheat};
  Guest at_south{south, "Cheat", cheat};
  tuttictl_at(north, {"admin", "ban", pest.key.public_key().hex(), "--reason", "only here"});
  tuttictl_at(*centre,
              {"ban", cheat.key.public_key().hex(), "--for", "3h", "--reason", "macro runs"});
  for (Guest* guest : {&at_north, &at_south})
    EXPECT_EQ(guest->await_refusal(), "you are banned from this community for 3 hours: macro runs");
  EXPECT_TRUE(Guest(south, "Pest", pest).is_in_room());
  EXPECT_TRUE(Guest(*centre, "Pest", pest).is_in_room());

  ASSERT_TRUE(
      comes_true([&] { return std::filesystem::exists(north.data() / "community-bans.tsv"); }));
  centre->process().signal(SIGKILL);
  north.start();
  EXPECT_THAT(Guest(north, "Cheat", cheat).await_refusal(), HasSubstr("macro runs"));
  EXPECT_THAT(north.admin({"bans"}).out, HasSubstr("the community"));
  EXPECT_TRUE(Guest(north, "Ada").is_in_room());

  tuttictl_at(*centre, {"unban", cheat.key.public_key().hex(), "--reason", "forgiven"});
  centre->start();
  EXPECT_TRUE(comes_true([&] { return Guest(north, "Cheat", cheat).is_in_room(); }));
  EXPECT_FALSE(Guest(north, "Pest", pest).is_in_room());
}

TEST_F(Sharing, AMemberDoesNotStartWithADamagedCopyOfTheBans) {
  RunningServer& north = add_member("North");
  north.folder().write("data/community-bans.tsv", "nonsense\n");
  EXPECT_THAT([&] { north.start(); }, testing::ThrowsMessage<std::runtime_error>(
                                          HasSubstr("community-bans.tsv:1 is no ban")));
}

TEST_F(Sharing, AStrikeOnAMemberReachesTheCentreAndSoDoesItsUndoing) {
  const RunningServer& north = add_member("North");
  const MatchId match = Guest{north, "Ada"}.play().match;
  const auto becomes = [&](const std::string& status) {
    return comes_true([&] {
      return http_get(centre->http_port(), "/api/v1/matches/" + match.hex())
                 .json()["runs"][0]["status"] == status;
    });
  };
  tuttictl_at(north, {"strike", match.hex() + ":0", "--reason", "a copy", "--by", "mod"});
  EXPECT_TRUE(becomes("struck"));
  EXPECT_THAT(tuttictl_at(*centre, {"audit"}).out,
              testing::ContainsRegex("mod on [0-9a-f]{16} #2.*a copy"));
  tuttictl_at(north, {"undo", "2", "--reason", "the wrong run"});
  EXPECT_TRUE(becomes("ranked"));
}

class Draining : public CommunityRig {
 protected:
  static void run_all(const std::vector<Guest*>& guests,
                      const std::function<bool(ClientSession&)>& holds) {
    await_that([&] {
      for (Guest* guest : guests) guest->run_until([] { return true; });
      return std::ranges::all_of(guests, [&](Guest* guest) { return holds(guest->session()); });
    });
  }

  static bool is_at(ClientSession& session, const std::string& server) {
    return session.is_connected() && session.server()->server_name == server;
  }
};

TEST_F(Draining, ARoomMovesAfterItsMatchWithItsPasswordRulesLevelHostScoresKicksAndCode) {
  RunningServer& north =
      add_member("North", {"listed=true", "max_upload_mib=1", "drain_limit_s=60"});
  const RunningServer& south = add_member("South", {"listed=true", "max_upload_mib=1"});
  const GuestOptions outcast_options;
  Guest host{north, "Host"};
  Guest other{north, "Other"};
  Guest outcast{north, "Outcast", outcast_options};
  const std::vector<Guest*> party{&host, &other};
  const JoinRoom join{.room = "locked", .password = "sesame", .settings = {{"bar"}, {.lives = 5}}};
  for (Guest* guest : {&host, &other, &outcast}) {
    guest->session().join(join);
    guest->run_until([&] { return guest->session().room().has_value(); });
  }
  host.session().kick(outcast.session().server()->you);
  Diagnostics ignored;
  const LoadedLevel own = *parse_level(bar_level_json(2), ignored);
  host.session().upload(own);
  run_all(party, [&](ClientSession& session) {
    return session.level() && session.level()->loaded.id == own.id && session.room()->code;
  });
  const RoomCode code = await_code(host);
  const std::vector<std::string> playlist{"bar", std::string{kUploadedLevel}};
  host.session().configure({{playlist[1], playlist[0]}, {.lives = 5}});
  run_all(party,
          [](ClientSession& session) { return session.room()->settings.playlist.size() == 2; });
  for (Guest* guest : party) guest->session().request(Request::ready);
  run_all(party, [](ClientSession& session) { return session.match() != nullptr; });

  north.process().signal(SIGTERM);
  run_all(party, [](ClientSession& session) {
    return session.match()->end() != nullptr &&
           session.rank_in(session.match()->header().id) != nullptr;
  });
  run_all(party, [&](ClientSession& session) {
    return is_at(session, "South") && session.room()->members.size() == 2 &&
           session.room()->settings.playlist == playlist && session.room()->code == code &&
           session.self()->has_level;
  });
  EXPECT_EQ(north.process().await_exit().status, 0);

  const RoomState& room = *host.session().room();
  EXPECT_TRUE(room.locked && host.session().is_host());
  EXPECT_EQ(room.settings.options.lives, 5);
  EXPECT_EQ(host.session().level_to_bring()->id, own.id);
  EXPECT_GT(host.session().self()->score, 0);
  EXPECT_EQ(ask_centre(FindRoom{code})->room->server.name, "South");
  Guest returning{south, "Outcast", outcast_options};
  returning.session().join(join);
  EXPECT_THAT(returning.await_refusal(), HasSubstr("kicked"));
}

TEST_F(Draining, RoomsOfOneNameStayApartAndThoseInNoRoomComeToo) {
  const RunningServer& north = add_member("North");
  const RunningServer& south = add_member("South", {"listed=true"});
  Guest resident{south, "Resident"};
  await_code(resident);
  Guest mover{north, "Mover"};
  Guest browser{north, "Browser", {.room = "other"}};
  browser.session().request(Request::leave_room);
  browser.run_until([] { return true; });

  ASSERT_EQ(north.admin({"drain"}).status, 0);
  mover.run_until([&] { return mover.session().room()->name == "main 2"; });
  EXPECT_EQ(mover.session().room()->members.size(), 1U);
  browser.run_until([&] { return is_at(browser.session(), "South"); });
}

TEST_F(Draining, TwoThatDrainTogetherSendNobodyToEachOther) {
  add_member("Stays", {"listed=true", "max_players=10"});
  RunningServer& north = add_member("North", {"listed=true"});
  RunningServer& south = add_member("South", {"listed=true"});
  Guest one{north, "One"};
  Guest other{south, "Other"};
  for (RunningServer* server : {&north, &south}) server->process().signal(SIGTERM);
  run_all({&one, &other},
          [](ClientSession& session) { return session.failure() || is_at(session, "Stays"); });
  EXPECT_FALSE(one.session().failure() || other.session().failure());
}

TEST_F(Draining, NobodyIsMovedFromBehindAPasswordOrWhenThereIsNowhereToGo) {
  RunningServer& alone = add_member("Alone", {"listed=true"});
  Guest stranded{alone, "Ada"};
  alone.process().signal(SIGTERM);
  EXPECT_THAT(stranded.await_refusal(), HasSubstr("shutting down"));

  add_member("Open", {"listed=true"});
  RunningServer& locked = add_member("Locked", {"password=sesame"});
  Guest sheltered{locked, "Grace", {.password = "sesame"}};
  locked.process().signal(SIGTERM);
  EXPECT_THAT(sheltered.await_refusal(), HasSubstr("shutting down"));
}

}  // namespace

}  // namespace tutti
