#include "server/records/database/database.hpp"
#include "tests/server/records/played_data.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

TEST(Moderation, AStrikeUncoversThePlayersNextRunAndUndoPutsItBack) {
  PlayedData data;
  const Played best = data.record({{{'A', 0}, {'B', 1}}});
  data.record_solo({'A', 2});
  const Decision strike = must(strike_run(data.store(), best.run(), moderator("a macro")));
  EXPECT_EQ(data.board(), "B1 A2");
  EXPECT_EQ(data.run(best.run()).status, RunStatus::struck);
  must(undo_decision(data.store(), strike.number, {"other", "it was fair", 1234}));
  EXPECT_EQ(data.board(), "A0 B1");

  const std::vector<Decision> log = must(audit_log(data.store(), best.run().text()));
  ASSERT_EQ(log.size(), 2U);
  EXPECT_EQ(log[0].undoes, strike.number);
  EXPECT_EQ(log[0].author.who, "other");
  EXPECT_EQ(log[0].author.at, 1234);
  EXPECT_EQ(log[1].author.reason, "a macro");
  EXPECT_TRUE(log[1].undone);
}

TEST(Moderation, UndoingGoesBackOneDecisionAtATime) {
  PlayedData data;
  const RunId run = data.record({{{.who = 'A', .fidget = 7}, {.who = 'B', .fidget = 7}}}).run();
  const auto undo = [&](std::int64_t number) {
    return undo_decision(data.store(), number, moderator());
  };
  EXPECT_EQ(must(flagged_runs(data.store())).size(), 2U);
  const Decision cleared = must(clear_run(data.store(), run, moderator()));
  EXPECT_EQ(must(flagged_runs(data.store())).size(), 1U);
  const Decision struck = must(strike_run(data.store(), run, moderator()));

  EXPECT_THAT(error_of(undo(cleared.number)), HasSubstr("has replaced"));
  const Decision undone = must(undo(struck.number));
  EXPECT_TRUE(data.run(run).cleared);
  EXPECT_THAT(error_of(undo(struck.number)), HasSubstr("undone already"));
  EXPECT_THAT(error_of(undo(undone.number)), HasSubstr("itself an undo"));
  EXPECT_THAT(error_of(undo(99)), HasSubstr("no decision 99"));
  must(undo(cleared.number));
  EXPECT_EQ(must(flagged_runs(data.store())).size(), 2U);
}

TEST(Moderation, ARefusedDecisionLeavesNoTrace) {
  PlayedData data;
  const Played played = data.record({});
  Store& store = data.store();
  EXPECT_THAT(error_of(strike_run(store, played.run(1), moderator())), HasSubstr("no run"));
  EXPECT_THAT(error_of(strike_run(store, played.run(), moderator(" "))), HasSubstr("a reason"));
  EXPECT_THAT(error_of(strike_run(store, played.run(), moderator(std::string(513, 'x')))),
              HasSubstr("512 bytes"));
  EXPECT_THAT(error_of(strike_run(store, played.run(), {"", "why"})), HasSubstr("name"));
  EXPECT_THAT(error_of(unban(store, key_of('A'), moderator())), HasSubstr("no ban"));
  EXPECT_THAT(error_of(ban(store, key_of('A'), 5, moderator())), HasSubstr("must end later"));
  EXPECT_THAT(error_of(withdraw_key(store, key_of('A'), moderator())), HasSubstr("not trusted"));
  EXPECT_EQ(must(audit_log(store)).size(), 1U);
  EXPECT_EQ(data.board(), "A0");
}

TEST(Moderation, TheAuditLogCannotBeRewritten) {
  PlayedData data;
  Database& database = database_of(data.store());
  for (const char* sql : {"DELETE FROM decisions", "UPDATE decisions SET who = 'x'"}) {
    const Status changed = database.write([&]() -> Status {
      database.run(sql);
      return Ok{};
    });
    EXPECT_THAT(error_of(changed), HasSubstr("only grows"));
  }
}

TEST(Bans, OnlyABanForGoodTakesAKeyOffTheBoards) {
  PlayedData data;
  data.record({{{'A', 0}, {'B', 1}}});
  must(ban(data.store(), key_of('A'), unix_now() + 1000, moderator()));
  EXPECT_EQ(data.board(), "A0 B1");
  must(ban(data.store(), key_of('A'), {}, moderator()));
  EXPECT_EQ(data.run(data.record_solo({'A'}).run()).status, RunStatus::player_banned);
  EXPECT_EQ(data.board(), "B1");
  must(unban(data.store(), key_of('A'), moderator()));
  EXPECT_EQ(data.board(), "A0 B1");
}

TEST(Bans, AShorterOneNeverReplacesALongerOne) {
  PlayedData data;
  const auto ban_until = [&](std::optional<UnixTime> until) {
    return ban(data.store(), key_of('A'), until, {"mod", "rude", 100});
  };
  must(ban_until(300));
  EXPECT_THAT(error_of(ban_until(200)), HasSubstr("decision 2 bans it for longer"));
  must(ban_until(400));
  must(ban_until({}));
  EXPECT_THAT(error_of(ban_until(500)), HasSubstr("decision 4 bans it for longer"));
  must(unban(data.store(), key_of('A'), moderator()));
  must(ban_until(200));
}

TEST(Bans, OutlastARestartUntilTheyExpireOrAreLifted) {
  PlayedData data;
  const BanTarget range = must(resolve_ban_target(data.store(), "2001:db8:ff::/41"));
  must(ban(data.store(), key_of('A'), 200, {"mod", "rude", 100}));
  must(ban(data.store(), range, {}, moderator()));
  data.reopen();
  const auto banned_at = [&](UnixTime now) {
    std::vector<std::string> subjects;
    for (const Decision& each : must(bans_in_force(data.store(), now))) {
      subjects.push_back(each.subject);
    }
    return subjects;
  };
  EXPECT_THAT(banned_at(199), testing::ElementsAre("2001:db8:80::/41", key_of('A').hex()));
  EXPECT_THAT(banned_at(200), testing::ElementsAre("2001:db8:80::/41"));
  Store other = must(Store::open(data.dir()));
  must(unban(other, range, moderator()));
  EXPECT_THAT(banned_at(200), IsEmpty());
}

TEST(Bans, AKeyThatNeverFinishedARunIsFoundByItsFingerprint) {
  PlayedData data;
  must(ban(data.store(), key_of('A'), {}, moderator()));
  EXPECT_EQ(
      must(resolve_player(data.store(), key_of('A').hex().substr(0, 16), Audience::moderators)),
      key_of('A'));
}

TEST(Bans, ARangeHasOneSpelling) {
  EXPECT_EQ(must(AddressRange::parse("192.0.2.77/24")).text(), "192.0.2.0/24");
  EXPECT_EQ(must(AddressRange::parse("::ffff:192.0.2.77/120")).text(), "192.0.2.0/24");
  EXPECT_EQ(must(AddressRange::parse("2001:DB8::1")).text(), "2001:db8::1/128");
  EXPECT_EQ(must(AddressRange::parse("192.0.2.1/0")).text(), "0.0.0.0/0");
  for (const char* bad : {"", "/8", "192.0.2.0/33", "::/129", "::/-1", "192.0.2/24", "::1/"}) {
    EXPECT_THAT(error_of(AddressRange::parse(bad)), HasSubstr("is not an address")) << bad;
  }
}

}  // namespace
}  // namespace tutti
