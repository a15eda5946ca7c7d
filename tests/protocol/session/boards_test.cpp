#include "shared/builtin/builtin.hpp"
#include "tests/protocol/session/expectations.hpp"
#include "tests/support/paths.hpp"

namespace tutti {
namespace {

constexpr MatchId kRankedMatch{{1}};

HubConfig keeping_boards() {
  HubConfig config = config_with(sweeping_level(3));
  config.keeps_boards = true;
  return config;
}

// A server whose records hold one run, on a level that it no longer offers.
struct Boards : testing::Test {
  Boards() {
    for (std::uint8_t& byte : replay) byte = static_cast<std::uint8_t>(world.random.bits());
    world.server.records = [this](const PublicKey& key, const RecordsQuery& query) {
      ++look_ups;
      return std::visit([&](const auto& asked) { return answer(key, asked); }, query);
    };
  }

  static Result<RecordsAnswer> answer(const PublicKey& /*key*/, const ListBoards& asked) {
    return RecordsAnswer{ListedBoards{asked.level, std::vector<ListedBoard>(200)}};
  }
  static Result<RecordsAnswer> answer(const PublicKey& key, const WantBoardPage& asked) {
    return RecordsAnswer{
        ListedPage{.asked = asked, .own = ListedRun{.fingerprint = fingerprint_of(key)}}};
  }
  Result<RecordsAnswer> answer(const PublicKey& /*key*/, const WantRunChunk& asked) const {
    if (asked.file.match != kRankedMatch) return Error{"that match has no ranked run"};
    return RecordsAnswer{
        *run_chunk_of(asked, asked.file.level ? old_level->without_media : replay)};
  }

  std::optional<FetchedRun> await_run() {
    std::optional<FetchedRun> run;
    const auto is_over = [&] { return run || (run = browser.take_run()) || browser.failure(); };
    EXPECT_TRUE(world.run_until(is_over, 1min));
    return run;
  }

  std::shared_ptr<const OfferedLevel> old_level = offer_level("old", sweeping_level(1));
  Bytes replay = Bytes(3'000'000);
  int look_ups = 0;
  SimWorld world{keeping_boards()};
  SimClient& player = world.add_party(1, {.join = join_with(kZen), .readies = false});
  BoardBrowser& browser = player.session().boards();
};

TEST_F(Boards, ARankReachesItsPlayerEvenAfterALostConnectionOrLeaving) {
  player.options.readies = true;
  ASSERT_TRUE(world.play_out());
  const MatchId match = world.first_match().plan.header.id;
  EXPECT_TRUE(player.session().is_rank_due());
  EXPECT_EQ(player.session().rank_in(match), nullptr);

  const RunRank rank{.match = match, .rank = 2, .board_size = 9, .personal_best = true};
  player.cut_stream();
  world.run_for(200ms);
  world.server.hub().run_ranked(player.key(), rank);
  ASSERT_TRUE(world.run_until([&] { return player.session().rank_in(match) != nullptr; }, 5s));
  EXPECT_EQ(*player.session().rank_in(match), rank);

  player.session().request(Request::leave_room);
  world.run_for(1s);
  world.server.hub().run_ranked(player.key(), {.match = kRankedMatch, .why_unranked = "late"});
  world.run_for(1s);
  ASSERT_NE(player.session().rank_in(kRankedMatch), nullptr);
  EXPECT_EQ(player.session().rank_in(match), nullptr);
}

TEST_F(Boards, LeafingAsFastAsAKeyRepeatsIsNeverRefusedAndEndsOnTheLastPage) {
  browser.list_boards(old_level->summary.id);
  for (int page = 0; page <= 300; ++page) {
    browser.open_page({.skip = page * kBoardPageSize});
    world.run_for(30ms);
    ASSERT_FALSE(browser.failure());
  }
  player.cut_stream();
  ASSERT_TRUE(world.run_until([&] { return browser.page().has_value(); }, 5s));
  EXPECT_EQ(browser.page()->asked.skip, 3000);
  EXPECT_EQ(browser.page()->own.value().fingerprint, fingerprint_of(player.key()));
  EXPECT_EQ(browser.boards().value().boards.size(), kMaxListedBoards);
  EXPECT_LT(look_ups, 50);
}

TEST_F(Boards, ARunComesWithItsLevelOverALostConnectionWhileAMatchGoesOnUndisturbed) {
  player.options.readies = true;
  ASSERT_TRUE(world.run_to(Tick{1}));
  browser.fetch_run(kRankedMatch, old_level->summary);
  ASSERT_TRUE(world.run_until([&] { return browser.run_progress() > 0.3F; }));
  player.cut_stream();
  const std::optional<FetchedRun> run = await_run();
  ASSERT_TRUE(run);
  EXPECT_TRUE(run->replay == replay);
  EXPECT_EQ(run->level.loaded.id, old_level->summary.id);
  ASSERT_TRUE(world.play_out());
  expect_undisturbed(player);
}

TEST_F(Boards, ALevelOnOfferComesFromMemory) {
  replay.resize(100);
  const LevelSummary offered = player.session().room()->level;
  player.levels() = LevelCache{};
  browser.fetch_run(kRankedMatch, offered);
  EXPECT_EQ(await_run().value().level.loaded.id, offered.id);
  EXPECT_EQ(look_ups, 1);
}

TEST_F(Boards, ARefusalOrAWrongLevelEndsTheDownloadAndNothingElse) {
  browser.fetch_run({{2}}, old_level->summary);
  EXPECT_FALSE(await_run());
  EXPECT_EQ(browser.failure().value().message, "that match has no ranked run");
  browser.fetch_run(kRankedMatch, {.id = {{9}}});
  EXPECT_FALSE(await_run());
  EXPECT_THAT(browser.failure().value().message, HasSubstr("not the level that was announced"));
  EXPECT_TRUE(player.session().room() && !player.session().take_refusal());
}

TEST_F(Boards, AGreedyClientIsRefusedAndStalledRecordsHoldOnlySoMany) {
  world.server.records_delay = 1min;
  for (int i = 0; i < 30; ++i) player.send_raw(encode_client_message(ListBoards{}));
  world.run_for(1s);
  EXPECT_EQ(world.server.hub().counters().refused(RefusalCause::records_busy), 22U);

  world.add_party(30, {.readies = false});
  for (int round = 0; round < 30; ++round) {
    for (SimClient& client : world.clients) client.send_raw(encode_client_message(ListBoards{}));
    world.run_for(200ms);
  }
  browser.list_boards({});
  world.run_for(1min);
  EXPECT_THAT(browser.failure().value().message, HasSubstr("busy; try again"));
  EXPECT_EQ(look_ups, Hub::kMaxLookUps);
  browser.list_boards({});
  EXPECT_TRUE(world.run_until([&] { return browser.boards().has_value(); }, 2min));
}

TEST(NoBoards, AServerThatKeepsNoneSaysSo) {
  SimWorld world{config_with(sweeping_level(1))};
  SimClient& player = world.add_party(1);
  ASSERT_TRUE(world.play_out());
  EXPECT_FALSE(player.session().is_rank_due());
  player.session().boards().list_boards({});
  world.run_for(1s);
  EXPECT_EQ(player.session().boards().failure().value().message,
            "this server keeps no leaderboards");
}

TEST(BuiltinLevel, IsNeverDownloadedUnlessTheServersCopyDiffers) {
  const LoadedLevel builtin = builtin_level("overture").value();
  SimWorld world{{.levels = {offer_level("overture", builtin)}}};
  SimClient& player = world.add_party(1, {.client = {}, .readies = false});
  EXPECT_EQ(player.session().level()->loaded.id, builtin.id);
  EXPECT_LT(player.down.traffic.bytes, 3000U);

  const LoadedLevel edited = sweeping_level(1);
  world.server.hub().operate().reconfigure({.levels = {offer_level("overture", edited)}});
  world.run_for(2s);
  EXPECT_EQ(player.session().level()->loaded.id, edited.id);
}

}  // namespace
}  // namespace tutti
