#include "shared/replay/replay_reader.hpp"
#include "tests/server/records/played_data.hpp"

namespace tutti {
namespace {

using testing::ElementsAre;

constexpr RankingTerms kOpensNone{.new_board = NewBoard::never};
constexpr RankingTerms kOpensUnlessEndedEarly{.new_board = NewBoard::unless_ended_early};

RunStatus status_of_first_run(Plan plan) {
  PlayedData data;
  plan.ranking = kOpensUnlessEndedEarly;
  const RunStatus status = data.run(data.record(plan).run()).status;
  EXPECT_EQ(data.boards().empty(), status == RunStatus::no_board);
  return status;
}

TEST(NewBoards, AMatchThatIsEndedOrLeftByAllBeforeATenthOpensNone) {
  EXPECT_EQ(status_of_first_run({.ends_at = 58}), RunStatus::no_board);
  EXPECT_EQ(status_of_first_run({.ends_at = 59}), RunStatus::ranked);
  for (const Mode mode : {Mode::survival, Mode::coop}) {
    const auto leaving_at = [&](int first, int second) {
      return status_of_first_run(
          {{{.who = 'A', .leaves_at = first}, {.who = 'B', .leaves_at = second}},
           {.mode = mode, .seed = {1}}});
    };
    EXPECT_EQ(leaving_at(10, 40), RunStatus::no_board);
    EXPECT_EQ(leaving_at(10, 100), RunStatus::ranked);
  }
}

TEST(NewBoards, DyingEarlyIsNoEarlyEnd) {
  Plan plan{.parts = {{'A'}, {.who = 'B', .leaves_at = 5}},
            .options = {.lives = 1, .seed = {1}},
            .level = level_of_text(R"({"tutti": 1, "length": 6000, "objects": [
                {"collider": "square", "size": [99, 99]}]})")};
  const MatchResult result = read_replay(play_plan(plan).bytes)->result.value();
  ASSERT_LT(result.standings[0].progress, 0.1F);
  EXPECT_EQ(status_of_first_run(plan), RunStatus::ranked);
  plan.parts[0].leaves_at = result.ticks.index - 2;
  EXPECT_EQ(status_of_first_run(plan), RunStatus::no_board);
}

TEST(NewBoards, AReplayThatStatesNoTermsOpensOneHoweverItEnded) {
  PlayedData data;
  data.record({.seed_source = SeedSource::chosen, .ends_at = 5});
  data.through_rebuilds(
      [&] { EXPECT_THAT(data.boards(), ElementsAre("survival, 3 lives, seed 1: A0")); });
}

TEST(NewBoards, RanksAndTitlesAreTheSameInEveryOrderOfRecording) {
  const std::array<Plan, 4> plans{
      {{.parts = {{'A', 1}}, .id = 1, .ranking = kOpensNone, .title = "Fake"},
       {.parts = {{'B', 2}}, .id = 2, .ranking = kOpensUnlessEndedEarly, .title = "Real"},
       {.parts = {{'C', 3}}, .id = 3, .title = "Renamed"},
       {.parts = {{'D'}}, .seed_source = SeedSource::chosen, .id = 4, .ranking = kOpensNone}}};
  std::array order{0, 1, 2};
  do {
    PlayedData data;
    const Played boardless = data.record(plans[3]);
    for (const int index : order) data.record(plans.at(index));
    data.through_rebuilds([&] {
      EXPECT_EQ(data.board(), "A1 B2 C3");
      EXPECT_EQ(must(list_boards(data.store())).at(0).level_title, "Real");
      EXPECT_EQ(data.run(boardless.run()).status, RunStatus::no_board);
    });
  } while (std::ranges::next_permutation(order).found);
}

TEST(NewBoards, ABoardOutlastsAStrikeOfItsOpenerButNotTheLossOfItsWitness) {
  PlayedData data;
  const PublicKey other = numbered_key(2).public_key();
  must(trust_key(data.store(), other, moderator()));
  const Played guest = data.record({.parts = {{'A'}}, .ranking = kOpensNone});
  const Played opener = data.record({.parts = {{'B'}}, .signer = 2});
  must(strike_run(data.store(), opener.run(), moderator()));
  must(ban(data.store(), key_of('B'), {}, moderator()));
  EXPECT_EQ(data.board(), "A0");
  must(withdraw_key(data.store(), other, moderator()));
  data.through_rebuilds([&] { EXPECT_EQ(data.run(guest.run()).status, RunStatus::no_board); });
  must(trust_key(data.store(), other, moderator()));
  EXPECT_EQ(data.board(), "A0");
}

}  // namespace
}  // namespace tutti
