#include <gmock/gmock.h>

#include "server/records/backup.hpp"
#include "server/records/chat_log.hpp"
#include "server/records/moderators.hpp"
#include "server/records/queries.hpp"
#include "server/records/reports.hpp"
#include "tests/server/http/sites.hpp"

namespace tutti {
namespace {

using nlohmann::json;
using testing::HasSubstr;

struct Moderation : testing::Test, ApiSite {
  ModeratorSecrets appoint(const std::string& name, Role role = Role::moderator) {
    return *add_moderator(store, name, role, {"test", "why"});
  }

  [[nodiscard]] RawReply look(const std::string& secret,
                              const std::string& path = "flagged") const {
    return http_get(web->port(), "/api/v1/moderation/" + path,
                    "Authorization: Bearer " + secret + "\r\n");
  }

  [[nodiscard]] RawReply send(const std::string& secret, const std::string& path,
                              const json& body = json::object()) const {
    return http_post(web->port(), "/api/v1/moderation/" + path, bytes_of(body.dump()),
                     "Authorization: Bearer " + secret + "\r\n");
  }

  static json deed(const std::string& action, const json& target) {
    return {{"action", action}, {"target", target}, {"reason", "why"}};
  }
};

TEST_F(Moderation, WithNoModeratorNothingOpens) {
  for (const std::string& secret : {std::string{}, std::string(64, '0'), key.secret().hex()})
    EXPECT_EQ(look(secret).status, 401);
}

TEST_F(Moderation, ALinkOnlySignsInAndOnlyOnceAndRemovalEndsEverything) {
  const ModeratorSecrets given = appoint("mod");
  EXPECT_EQ(look(given.link).status, 401);
  const std::string session = send(given.link, "sign-in").json().at("session");
  EXPECT_EQ(send(given.link, "sign-in").status, 401);
  EXPECT_EQ(look(session).status, 200);
  EXPECT_EQ(send(session, "sign-in").status, 401) << "a session must not prolong itself";

  ASSERT_TRUE(remove_moderator(store, "mod", {"test", "why"}));
  appoint("mod");
  for (const std::string& secret : {session, given.token}) EXPECT_EQ(look(secret).status, 401);
}

TEST_F(Moderation, LinksAndSessionsRunOutAndTheOldestSessionMakesWay) {
  const ModeratorSecrets given = appoint("mod");
  const UnixTime now = unix_now();
  EXPECT_FALSE(*sign_in(store, given.link, now + kLinkSeconds + 1));
  const std::string first = (*sign_in(store, given.token, now))->session;
  EXPECT_FALSE(*find_moderator(store, first, now + kSessionSeconds));
  for (int more = 1; more <= kMaxSessionsEach; ++more) {
    EXPECT_TRUE(*find_moderator(store, first, now));
    ASSERT_TRUE(*sign_in(store, given.token, now));
  }
  EXPECT_FALSE(*find_moderator(store, first, now));
}

TEST_F(Moderation, GuessingIsThrottledAndLocksOutNobodyWhoIsAtWork) {
  const std::string at_work = appoint("one").token;
  const std::string unused = appoint("two").token;
  ASSERT_EQ(look(at_work).status, 200);
  int guesses = 0;
  while (guesses < 100 && look("guess").status == 401) ++guesses;
  EXPECT_THAT(guesses, testing::AllOf(testing::Ge(SignInGate::kBurst), testing::Lt(100)));
  EXPECT_EQ(look(at_work).status, 200);

  SignInGate gate;
  for (int guess = 0; guess < 2 * SignInGate::kBurst; ++guess) gate.note_wrong({}, "guess");
  EXPECT_FALSE(gate.may_try({}, unused));
  EXPECT_TRUE(gate.may_try(IpAddress::from_v4({192, 0, 2, 1}), unused));
}

TEST_F(Moderation, OnlyAnOperatorRunsTheServer) {
  const std::string moderator = appoint("one").token;
  const std::string runner = appoint("two", Role::runner).token;
  const auto trusted = trust_key(store, KeyPair::generate().public_key(), {"test", "why"});
  for (const auto& [path, body] :
       std::vector<std::pair<std::string, json>>{{"orders", deed("end", "main")},
                                                 {"orders", deed("close", "main")},
                                                 {"orders", deed("drain", "")},
                                                 {"decisions", deed("ban", "192.0.2.0/24")},
                                                 {"decisions", deed("undo", trusted->number)}}) {
    EXPECT_THAT(send(moderator, path, body), is_refusal(403, "Only an operator")) << body;
    EXPECT_EQ(send(runner, path, body).status, 200) << body;
  }
  EXPECT_THAT(community.orders, testing::AllOf(testing::SizeIs(3),
                                               testing::Each(testing::Field(&Order::who, "two"))));
}

TEST_F(Moderation, ABadDecisionNamesItsFaultAndChangesNothing) {
  const std::string token = appoint("mod").token;
  const std::string run = play().header.id.hex() + ":0";
  const std::int64_t latest = audit_log(store)->front().number;
  EXPECT_THAT(send(token, "decisions", json::array()), is_refusal(400, "JSON object"));
  EXPECT_THAT(send(token, "decisions", deed("delete", run)), is_refusal(400, "'action'"));
  EXPECT_THAT(send(token, "decisions", deed("strike", "nobody")), is_refusal(400, "MATCH:SLOT"));
  EXPECT_THAT(send(token, "decisions", deed("strike", run + "7")), is_refusal(422, "no run"));
  EXPECT_THAT(send(token, "decisions", deed("undo", latest)), is_refusal(422, "cannot be undone"));
  EXPECT_THAT(send(token, "decisions", {{"action", "strike"}, {"target", run}}),
              is_refusal(400, "'reason'"));
  EXPECT_THAT(send(token, "decisions", {{"who", "another"}}), is_refusal(400, "no field 'who'"));
  EXPECT_EQ(audit_log(store)->front().number, latest);
}

TEST_F(Moderation, APrivateMatchIsForModeratorsOnly) {
  const SignedMatch match = record(SignedMatch{key, {"one"}, {.is_private = true}});
  EXPECT_EQ(get(match.path() + "/bundle").status, 404);
  EXPECT_EQ(get("/api/v1/players?name=one").json()["players"], json::array());
  EXPECT_EQ(look(appoint("mod").token, "matches/" + match.header.id.hex() + "/bundle").status, 200);
}

TEST_F(Moderation, ARoomNamedLikeARunRulesOnNothingAndNotesOutliveTheDatabase) {
  const SignedMatch match = play();
  ASSERT_TRUE(note_order(store, {OrderKind::close, match.header.id.hex() + ":0", "why", "mod"}));
  ASSERT_TRUE(note_order(store, {OrderKind::kick, key.public_key().hex(), "", "mod"}, "a member"));
  ASSERT_TRUE(note_order(store, {OrderKind::drain, "", "why", "mod"}));
  EXPECT_EQ(runs_of_match(store, match.header.id)->front().status, RunStatus::ranked);

  const ScratchFolder other;
  std::filesystem::copy(folder.path() / "decisions.tsv", other.path());
  Result<Store> recovered = Store::open(other.path());
  ASSERT_TRUE(recovered) << recovered.error().message;
  EXPECT_EQ(audit_log(*recovered)->size(), audit_log(store)->size());
}

TEST_F(Moderation, ChatGoesFromTheDiskInTimeAndFromNoBackupComesBack) {
  const UnixTime now = unix_now();
  const std::array lines{SaidLine{"main", {"a"}, "promised a day", now, now + 86'400},
                         SaidLine{"main", {"a"}, "promised a week", now, now + 604'800}};
  ASSERT_TRUE(keep_lines(store, lines));
  ASSERT_TRUE(keep_report(store, {.report = {.room = "main", .at = now}}));
  const std::string token = appoint("mod").token;
  EXPECT_EQ(open_reports(store)->front().report.chat.size(), 2U);

  const ScratchFolder other;
  ASSERT_TRUE(back_up(store, other.path() / "backup"));
  ASSERT_TRUE(restore_backup(other.path() / "backup", other.path() / "restored"));
  Store restored = *Store::open(other.path() / "restored");
  EXPECT_TRUE(*find_moderator(restored, token, now));
  EXPECT_THAT(open_reports(restored)->at(0).report.chat, testing::IsEmpty());

  const auto on_disk = [&] {
    std::string all;
    for (const char* name : {"chat.db", "chat.db-wal"})
      all += text_of(*read_file(folder.path() / name, 1 << 24));
    return all;
  };
  ASSERT_TRUE(forget_old_lines(store, now + 86'400, 30 * 86'400L));
  EXPECT_THAT(on_disk(), testing::AllOf(HasSubstr("a week"), testing::Not(HasSubstr("a day"))));
  ASSERT_TRUE(forget_old_lines(store, now, 0));
  EXPECT_THAT(on_disk(), testing::Not(HasSubstr("a week")));
  EXPECT_EQ(std::filesystem::status(folder.path() / kChatFile).permissions(),
            std::filesystem::perms{0600});
}

TEST_F(Moderation, AMembersReportThatComesTwiceIsKeptOnce) {
  const SaidLine line{"", {"a"}, "spam", unix_now(), unix_now() + 600};
  const KeptReport passed{
      7, "key", "member", {.room = "main", .at = unix_now(), .chat = {line, line}}};
  for (int sent = 0; sent < 2; ++sent) ASSERT_TRUE(keep_report(store, passed));
  ASSERT_EQ(*count_open_reports(store), 1);
  EXPECT_EQ(open_reports(store)->front().report.chat.size(), 2U);
}

TEST_F(Moderation, AMemberPassesAReportOnTwiceAndThenLetsItGo) {
  const UnixTime now = unix_now();
  ASSERT_TRUE(keep_report(store, {.report = {.room = "main", .at = now}}));
  for (const UnixTime later : {now, now + 90}) {
    ASSERT_TRUE(mark_passed_on(store, report_to_pass_on(store, later)->at(0).number));
    EXPECT_TRUE(report_to_pass_on(store, later)->empty());
  }
  EXPECT_EQ(*count_open_reports(store, PassedOn::left_out), 0);
  EXPECT_EQ(open_reports(store)->size(), 1U);
  ASSERT_TRUE(forget_old_reports(store, now + kPassedReportSeconds + 1));
  EXPECT_TRUE(open_reports(store)->empty());
}

TEST(Paging, EveryBoardIsReachedThoughTheLastOfAPageGrows) {
  ApiSite site;
  site.play({"one", "two", "three"});
  const auto play_seed = [&](std::uint32_t seed, const std::vector<std::string>& names) {
    site.record(SignedMatch{site.key, names, {}, Seed{seed}});
  };
  play_seed(2, {"one", "two"});
  play_seed(3, {"one"});
  const std::string next = site.get("/api/v1/boards?limit=2").json()["next"];
  play_seed(2, {"three", "four"});
  const json rest = site.get("/api/v1/boards?after=" + next).json()["boards"];
  ASSERT_EQ(rest.size(), 1U);
  EXPECT_EQ(rest[0]["seed"], 3);
}

TEST(Paging, ACursorHoldsItsPlaceWhileMatchesArrive) {
  ApiSite site;
  for (int played = 0; played < 5; ++played) site.play({"one", "two"});
  const std::string board =
      "/api/v1/boards/" + site.get("/api/v1/boards").json()["boards"][0]["id"].get<std::string>();
  for (const auto& [path, name] :
       {std::pair{std::string{"/api/v1/matches"}, "matches"}, {board, "runs"}}) {
    const json whole = site.get(path).json()[name];
    json page = site.get(path + "?limit=2").json();
    json paged = page[name];
    if (path != board) site.play();
    while (!page["next"].is_null()) {
      page = site.get(path + "?limit=2&after=" + page["next"].get<std::string>()).json();
      paged.insert(paged.end(), page[name].begin(), page[name].end());
    }
    EXPECT_EQ(paged, whole) << path;
  }
}

TEST(Paging, MatchesAreFilteredAndAnUnknownParameterIsRefused) {
  ApiSite site;
  const SignedMatch wanted = site.play();
  site.play();
  const auto found = [&](const std::string& query) {
    return site.get("/api/v1/matches?" + query).json().at("matches");
  };
  const json own = found("player=" + fingerprint_of(wanted.header.players[0].key).hex());
  ASSERT_EQ(own.size(), 1U);
  EXPECT_EQ(own[0]["id"], wanted.header.id.hex());
  EXPECT_EQ(found("level=" + wanted.header.level.hex()).size(), 2U);
  EXPECT_EQ(found("level=" + LevelId{}.hex()).size(), 0U);
  EXPECT_THAT(site.get("/api/v1/matches?playr=x"), is_refusal(400, "no parameter 'playr'"));
}

}  // namespace

}  // namespace tutti
