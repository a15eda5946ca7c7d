#include <future>

#include "server/records/chat_log.hpp"
#include "server/records/moderators.hpp"
#include "server/records/reports.hpp"
#include "shared/system/child_process.hpp"
#include "tests/server/http/sites.hpp"

namespace tutti {
namespace {

using namespace std::chrono_literals;
using nlohmann::json;
using testing::HasSubstr;

// Holds a value against the description: every field that it promises, and no other.
class Description {
 public:
  explicit Description(json document) : document_(std::move(document)) {}

  void check(const json& value, const json& schema, const std::string& where) const {
    const json whole = flattened(schema);
    const std::string type =
        value.is_number_integer() && whole.at("type") != "number" ? "integer" : value.type_name();
    EXPECT_THAT(whole.at("type").dump(), HasSubstr(type)) << where;
    if (value.is_array()) {
      EXPECT_FALSE(value.empty()) << where << " has nothing to check";
      for (const json& item : value) check(item, whole.at("items"), where + "[]");
    }
    if (!whole.contains("properties")) return;
    for (const json& name : whole["required"]) EXPECT_TRUE(value.contains(name)) << where << name;
    for (const auto& [name, field] : value.items()) {
      ASSERT_TRUE(whole["properties"].contains(name)) << where << "." << name;
      check(field, whole["properties"][name], fmt::format("{}.{}", where, name));
    }
  }

 private:
  [[nodiscard]] json flattened(const json& schema) const {
    if (schema.contains("$ref")) {
      return flattened(
          document_.at(json::json_pointer{schema["$ref"].get<std::string>().substr(1)}));
    }
    if (!schema.contains("allOf")) return schema;
    json whole{{"type", "object"}, {"properties", json::object()}};
    for (const json& part : schema["allOf"]) {
      const json flat = flattened(part);
      whole["properties"].update(flat["properties"]);
      for (const json& name : flat["required"]) whole["required"].push_back(name);
    }
    return whole;
  }

  json document_;
};

void seat_one_player(ServerStatus& status, const std::string& room, bool locked) {
  status.hub.rooms.push_back({.summary = {.name = room, .members = 1, .locked = locked}});
  status.hub.players.push_back({.player = {"in " + room}, .room = room});
}

TEST(Api, TheDescriptionListsExactlyTheRoutes) {
  ApiSite site;
  std::set<std::string> served;
  for (const Route& route : api_routes(site.context)) {
    const bool is_page = route.path == "/" || (route.path.find('.') != std::string::npos &&
                                               !route.path.starts_with("/api/"));
    if (!is_page) served.insert((route.method == "GET" ? "get " : "post ") + route.path);
  }
  std::set<std::string> described;
  const json paths = site.get("/api/v1/openapi.json").json()["paths"];
  for (const auto& [path, item] : paths.items()) {
    for (const auto& operation : item.items()) described.insert(operation.key() + " " + path);
  }
  EXPECT_EQ(served, described);
}

TEST(Api, EveryRouteAnswersAsItIsDescribed) {
  ApiSite site;
  const SignedMatch match = site.play();
  seat_one_player(site.server.now, "main", false);
  site.server.now.levels.push_back({"bar", "Bar"});
  const std::map<std::string, std::string> samples{
      {"{match}", match.header.id.hex()},
      {"{level}", match.header.level.hex()},
      {"{player}", match.header.players[0].key.hex()},
      {"{board}", site.get("/api/v1/boards").json()["boards"][0]["id"]}};
  const PlayerInfo& player = match.header.players[0];
  const std::string token = add_moderator(site.store, "mod", Role::runner, {"test", "why"})->token;
  const std::string bearer = "Authorization: Bearer " + token + "\r\n";
  site.flag(match);
  ASSERT_TRUE(ban(site.store, player.key, unix_now() + 60, {"test", "why"}));
  ASSERT_TRUE(keep_lines(
      site.store, std::array{SaidLine{"main", player, "hello", unix_now(), unix_now() + 600}}));
  ASSERT_TRUE(
      keep_report(site.store, {.report = {.room = "main", .accused = player, .at = unix_now()}}));
  const std::map<std::string, std::string> bodies{
      {"/api/v1/moderation/decisions",
       fmt::format(R"({{"action": "unban", "target": "{}", "reason": "why"}})", player.key.hex())},
      {"/api/v1/moderation/orders", R"({"action": "say", "reason": "hello"})"}};

  const json document = site.get("/api/v1/openapi.json").json();
  for (const auto& [pattern, item] : document["paths"].items()) {
    std::string path = pattern;
    for (const auto& [name, sample] : samples) {
      if (const auto at = path.find(name); at != std::string::npos)
        path.replace(at, name.size(), sample);
    }
    if (path == "/api/v1/players") path += "?name=on";
    const ByteView body =
        bodies.contains(path) ? bytes_of(bodies.at(path)) : ByteView{match.replay};
    const auto ask = [&](std::string_view headers) {
      return item.contains("get") ? http_get(site.web->port(), path, headers)
                                  : http_post(site.web->port(), path, body, headers);
    };
    const bool is_for_moderators = path.starts_with("/api/v1/moderation/");
    if (is_for_moderators) {
      EXPECT_EQ(ask("").status, 401) << pattern;
    }
    const RawReply reply = ask(is_for_moderators ? bearer : "");
    EXPECT_EQ(reply.head.find("Access-Control-Allow-Origin: *") != std::string::npos,
              item.contains("get") && !is_for_moderators && path != "/metrics")
        << pattern;
    ASSERT_EQ(reply.status, 200) << pattern << reply.body;
    const json& content = item.front()["responses"]["200"]["content"];
    EXPECT_THAT(reply.head, HasSubstr("Content-Type: " + content.begin().key())) << pattern;
    if (content.front().contains("schema")) {
      Description{document}.check(reply.json(), content.front()["schema"], pattern);
    }
  }
}

TEST(Api, BelievesAProxyAboutTheCallerOnlyIfItIsToldOfOne) {
  constexpr std::string_view kHeaders =
      "X-Forwarded-For: 192.0.2.1\r\nx-forwarded-for: 192.0.2.2, 192.0.2.3\r\n";
  for (const bool is_behind_proxy : {false, true}) {
    const ApiSite site{{.is_behind_proxy = is_behind_proxy}};
    EXPECT_EQ(http_post(site.web->port(), "/api/v1/members", bytes_of("-"), kHeaders).body,
              is_behind_proxy ? "192.0.2.3" : "127.0.0.1");
  }
}

TEST(Api, AnUnlistedRoomIsLeftOut) {
  ApiSite site;
  for (const char* room : {"hidden", "open"}) seat_one_player(site.server.now, room, false);
  site.server.now.hub.rooms.front().unlisted = true;
  EXPECT_THAT(site.get("/api/v1/rooms").body,
              testing::AllOf(HasSubstr("in open"), testing::Not(HasSubstr("hidden"))));
}

TEST(Api, HealthFailsWhenALoopIsStuckAndReadinessWhileDraining) {
  ApiSite site;
  site.server.now.heartbeats = {site.server.now.taken_at, site.server.now.taken_at};
  EXPECT_EQ(site.get("/readyz").status, 200);
  site.server.drain();
  EXPECT_EQ(site.get("/healthz").status, 200);
  EXPECT_THAT(site.get("/readyz"), is_refusal(503, "draining"));
  site.server.now.heartbeats[1] = steady_now() - ServerStatus::kStuckAfter;
  EXPECT_THAT(site.get("/healthz"), is_refusal(503, "stuck"));
}

TEST(Api, MetricsGiveCumulativeBucketsAndNoNames) {
  ApiSite site;
  seat_one_player(site.server.now, "hideout", false);
  site.server.now.ticks.datagrams.dropped_forged = 7;
  for (const Duration late : {Duration{1ms}, Duration{3ms}, Duration{1min}}) {
    site.server.now.ticks.tick_lateness.add(late);
  }
  const std::string text = site.get("/metrics").body;
  for (const char* line :
       {"tutti_players 1\n", "tutti_datagrams_dropped_total{cause=\"forged\"} 7\n",
        "tutti_tick_lateness_seconds_bucket{le=\"0.001\"} 1\n",
        "tutti_tick_lateness_seconds_bucket{le=\"30\"} 2\n",
        "tutti_tick_lateness_seconds_bucket{le=\"+Inf\"} 3\n"}) {
    EXPECT_THAT(text, HasSubstr(line));
  }
  EXPECT_THAT(text, testing::Not(HasSubstr("hideout")));
}

TEST(Api, ALockedRoomShowsNeitherItsPlayersNorWhatTheyPlay) {
  ApiSite site;
  seat_one_player(site.server.now, "locked", true);
  seat_one_player(site.server.now, "open", false);
  const json rooms = site.get("/api/v1/rooms").json()["rooms"];
  EXPECT_EQ(rooms[0]["players"], json::array());
  for (const char* field : {"level_title", "mode", "lives", "speed"}) {
    EXPECT_EQ(rooms[0].at(field), nullptr) << field;
    EXPECT_NE(rooms[1].at(field), nullptr) << field;
  }
  ASSERT_EQ(rooms[1]["players"].size(), 1U);
  EXPECT_EQ(rooms[1]["players"][0]["name"], "in open");
}

// Every answer of the records that could tell of the match.
std::vector<std::string> answers_about(const ApiSite& site, const SignedMatch& match) {
  const std::string key = match.header.players[0].key.hex();
  const BoardId board = BoardTerms{.level = match.header.level}.id();
  const std::vector<std::string> paths{"/api/v1/boards",
                                       "/api/v1/boards/" + board.hex(),
                                       "/api/v1/matches",
                                       match.path(),
                                       match.path() + "/replay",
                                       match.path() + "/bundle",
                                       "/api/v1/players/" + key + "/runs",
                                       "/api/v1/players/" + key.substr(0, 16) + "/runs",
                                       "/api/v1/levels/" + match.header.level.hex()};
  std::vector<std::string> answers{site.post("/api/v1/verify", match.replay).body};
  for (const std::string& path : paths) answers.push_back(site.get(path).body);
  return answers;
}

TEST(Api, APrivateMatchChangesNoAnswer) {
  ApiSite site;
  const SignedMatch match{site.key, {"one"}, {.is_private = true}};
  const std::vector<std::string> before = answers_about(site, match);
  EXPECT_THAT(before[0], HasSubstr("missing-level"));
  site.record(match);
  EXPECT_EQ(answers_about(site, match), before);
  EXPECT_THAT(site.post("/api/v1/replays", match.bundle()), is_refusal(422, "private"));
}

TEST(Api, APurgeTakesBackEveryAnswerThatAMatchChanged) {
  ApiSite site;
  const SignedMatch match{site.key};
  const std::vector<std::string> before = answers_about(site, match);
  site.record(match);
  EXPECT_THAT(answers_about(site, match), testing::Pointwise(testing::Ne(), before));
  ASSERT_TRUE(purge_player(site.store, match.header.players[0].key, {"test", "junk"}));
  EXPECT_EQ(answers_about(site, match), before);
}

TEST(Api, TheLevelOfAMatchThatIsNotRecordedYetIsNotServed) {
  ApiSite site;
  const SignedMatch match{site.key};
  const std::vector<std::string> before = answers_about(site, match);
  ASSERT_TRUE(archive_level(site.folder.path(), match.header.level, match.packed_level));
  EXPECT_EQ(answers_about(site, match), before);
}

TEST(Api, PagesHoldEachRunOnce) {
  ApiSite site;
  const SignedMatch match = site.play({"a", "b", "c", "d"});
  const std::string board = site.get("/api/v1/boards").json()["boards"][0]["id"];
  for (const std::string& path : {"/api/v1/boards/" + board, match.path()}) {
    std::string names;
    for (const int offset : {0, 2, 4, 99}) {
      const json page = site.get(fmt::format("{}?limit=2&offset={}", path, offset)).json();
      for (const json& run : page["runs"]) names += run["name"].get<std::string>();
      EXPECT_EQ(page["has_more"], offset == 0);
    }
    EXPECT_EQ(names, "abcd");
  }
  EXPECT_EQ(site.get("/api/v1/boards?bots=true").json()["boards"], json::array());
}

TEST(Api, AWrongRequestIsToldWhatIsWrong) {
  const ApiSite site;
  const std::string unknown = MatchId{}.hex();
  EXPECT_THAT(site.get("/api/v1/matches?limit=201"), is_refusal(400, "from 1 to 200"));
  EXPECT_THAT(site.get("/api/v1/rooms?offset=-1"), is_refusal(400, "'offset'"));
  EXPECT_THAT(site.get("/api/v1/boards?bots=maybe"), is_refusal(400, "true or false"));
  EXPECT_THAT(site.get("/api/v1/levels/tutti.db"), is_refusal(400, "64 hex digits"));
  EXPECT_THAT(site.get("/api/v1/levels/" + LevelId{}.hex()), is_refusal(404, "no such level"));
  EXPECT_THAT(site.get("/api/v1/matches/" + unknown), is_refusal(404, "no such match"));
  EXPECT_THAT(site.get("/api/v1/matches/" + unknown + "/replay"),
              is_refusal(404, "no such replay"));
  EXPECT_THAT(site.get("/api/v1/players/%27%20OR%201/runs"), is_refusal(404, "no such player"));
}

TEST(Api, DownloadsAreTheStoredBytes) {
  ApiSite site;
  const SignedMatch match = site.play();
  const RawReply replay = site.get(match.path() + "/replay");
  EXPECT_EQ(replay.body, text_of(match.replay));
  EXPECT_THAT(replay.head, HasSubstr(match.header.id.hex() + ".tuttireplay"));
  EXPECT_EQ(site.get(match.path() + "/bundle").body, text_of(match.bundle()));
  EXPECT_EQ(site.get("/api/v1/levels/" + match.header.level.hex()).body,
            text_of(match.packed_level));
  std::filesystem::remove_all(site.store.replays_dir());
  EXPECT_EQ(site.get(match.path() + "/replay").status, 404);
}

TEST(Api, BrokenRecordsLeaveHealthAndShowNoPath) {
  ApiSite site;
  site.context.data_dir /= "gone";
  const RawReply reply = site.get("/api/v1/boards");
  EXPECT_THAT(reply, is_refusal(503, "records"));
  EXPECT_THAT(reply.body, testing::Not(HasSubstr("gone")));
  EXPECT_EQ(site.get("/healthz").status, 200);
}

TEST(ApiVerify, GivesTheVerdictAndKeepsNothing) {
  ApiSite site;
  const auto verdict = [&](ByteView file) {
    return site.post("/api/v1/verify", file).json()["verdict"];
  };
  const SignedMatch strangers{KeyPair::generate()};
  EXPECT_EQ(verdict(strangers.bundle()), "consistent");
  EXPECT_EQ(verdict(strangers.replay), "missing-level");
  EXPECT_EQ(site.get(strangers.path()).status, 404);
  Bytes ours = site.play().replay;
  EXPECT_EQ(verdict(ours), "witnessed");
  ours[ours.size() / 2] ^= 1;
  EXPECT_EQ(verdict(ours), "malformed");
  EXPECT_THAT(site.get("/metrics").body,
              HasSubstr("tutti_http_verifications_total{verdict=\"witnessed\"} 1\n"));
}

TEST(ApiVerify, KeepsToTheOperatorsLimits) {
  const Bytes file = SignedMatch{KeyPair::generate()}.bundle();
  const auto post_to = [&](const HttpSettings& settings) {
    return ApiSite{settings}.post("/api/v1/verify", file);
  };
  EXPECT_THAT(post_to({.verify_max_bytes = 100}), is_refusal(413, "100 B"));
  EXPECT_THAT(post_to({.verify_max_time = 1us}), is_refusal(422, "takes over"));
  EXPECT_THAT(post_to({.verify_max_jobs = 0}), is_refusal(403, "turned verifying off"));
}

TEST(ApiVerify, OneTooManyIsRefusedAndShuttingDownEndsTheRest) {
  ApiSite site{{.verify_max_time = 1h, .verify_max_jobs = 1}};
  site.context.tuttictl =
      site.folder.write("endless", "#!/bin/sh\n: >\"$0.began\"\nexec sleep 300\n");
  std::filesystem::permissions(site.context.tuttictl, std::filesystem::perms::owner_all);
  const auto post = [&] { return site.post("/api/v1/verify", bytes_of("x")); };
  std::future<RawReply> first = std::async(std::launch::async, post);
  EXPECT_TRUE(comes_true([&] { return exists(site.folder.path() / "endless.began"); }));
  EXPECT_THAT(post(), is_refusal(503, "busy"));
  EXPECT_EQ(site.get("/healthz").status, 200);
  site.context.stop.request_stop();
  EXPECT_THAT(first.get(), is_refusal(503, "shutting down"));
}

TEST(ApiVerify, AProgramThatNeverEndsIsGoneOnceItsTimeIsOver) {
  std::string id;
  ASSERT_TRUE(comes_true([&] {
    const ChildOutcome run =
        *run_child({.command = {"/bin/sh", "-c", "echo $$; while :; do :; done"},
                    .bounds = ChildBounds{200ms, std::size_t{1} << 30}});
    EXPECT_TRUE(run.was_cut_short);
    id = run.output;
    return !id.empty();
  }));
  EXPECT_FALSE(std::filesystem::exists(fmt::format("/proc/{}", std::stoi(id))));
}

TEST(ApiPublish, TakesOnlyWhatATrustedServerSignedAndCountsItOnce) {
  ApiSite centre;
  const KeyPair other = KeyPair::generate();
  const SignedMatch match{other};
  const auto post = [&](ByteView file) { return centre.post("/api/v1/replays", file); };
  EXPECT_THAT(post(match.bundle()), is_refusal(403, "refused"));
  centre.trust(other);
  EXPECT_THAT(post(match.replay), is_refusal(422, "level"));
  Bytes altered = match.bundle();
  altered[altered.size() - 200] ^= 1;
  EXPECT_THAT(post(altered), is_refusal(422, "refused"));
  EXPECT_EQ(centre.get(match.path()).status, 404);

  EXPECT_EQ(post(match.bundle()).status, 201);
  EXPECT_EQ(post(match.replay).json()["duplicate"], true);
  EXPECT_EQ(centre.get("/api/v1/matches").json()["matches"].size(), 1U);
  EXPECT_EQ(centre.get(match.path() + "/bundle").body, text_of(match.bundle()));
}

}  // namespace
}  // namespace tutti
