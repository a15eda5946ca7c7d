#include "server/records/publish_queue.hpp"
#include "server/records/shared_strikes.hpp"
#include "shared/replay/bundle.hpp"
#include "tests/server/records/played_data.hpp"

namespace tutti {
namespace {

class AtACentre : public testing::Test {
 protected:
  AtACentre() {
    for (const int member : {2, 3})
      must(trust_key(centre.store(), numbered_key(member).public_key(), moderator()));
  }

  // A plan's id also says when its match began, by its server's clock.
  Played receive(char who, int id, int signer = 2) {
    Played played = play_plan({.parts = {{who}}, .signer = signer, .id = id});
    EXPECT_EQ(must(ingest_published(centre.store(),
                                    must(bundle_replay(played.bytes, played.packed_level))))
                  .intake,
              Intake::recorded);
    return played;
  }

  Status follow(const RunId& run, std::int64_t number, bool is_struck, int member = 2) {
    const PublicKey key = numbered_key(member).public_key();
    return follow_ruling(centre.store(), {number, run, is_struck, moderator()}, key, key);
  }

  PlayedData centre;
};

TEST_F(AtACentre, TiesAndTheLatestGoByArrivalWhateverTheSendersClocksSay) {
  centre.record({.parts = {{'A'}}, .id = 900});
  receive('B', 400'000'000);
  for (const char who : {'C', 'D', 'E'}) receive(who, 100 - who);
  const Played slowest = receive('F', -1'000'000'000);
  centre.through_rebuilds([&] {
    EXPECT_EQ(centre.board(), "A0 B0 C0 D0 E0 F0");
    EXPECT_EQ(centre.run(slowest.run()).rank, 6);
    const RecordedMatch latest = must(recent_matches(centre.store())).front();
    EXPECT_EQ(latest.id, slowest.header.id);
    EXPECT_EQ(latest.started_at, slowest.header.started_at);
  });
}

TEST_F(AtACentre, AMatchThatAnEarlierReleaseReceivedKeepsItsPlace) {
  centre.record({.parts = {{'A'}}, .id = 900});
  centre.record(
      {.parts = {{'B'}}, .signer = 2, .id = 800});  // Its file's name has no time of arrival.
  receive('C', 700);
  centre.through_rebuilds([&] { EXPECT_EQ(centre.board(), "B0 A0 C0"); });
}

TEST_F(AtACentre, AMemberStrikesOnlyWhatItWitnessedAndUndoesOnlyItsOwnStrikes) {
  const RunId run = receive('A', 1).run();
  EXPECT_THAT(error_of(follow(run, 1, true, 3)), testing::HasSubstr("witnessed"));
  must(follow(run, 1, true));
  must(follow(run, 2, true));
  EXPECT_EQ(centre.run(run).status, RunStatus::struck);
  must(follow(run, 3, false));
  EXPECT_EQ(centre.run(run).status, RunStatus::ranked);

  must(strike_run(centre.store(), run, moderator()));
  must(follow(run, 4, true));
  must(follow(run, 5, false));
  centre.through_rebuilds([&] { EXPECT_EQ(centre.run(run).status, RunStatus::struck); });
}

TEST_F(AtACentre, AStrikeThatItsModeratorUndidIsNotMadeAgainWhenTheMemberRepeatsIt) {
  const RunId run = receive('A', 1).run();
  must(follow(run, 7, true));
  must(undo_decision(centre.store(), must(audit_log(centre.store())).front().number, moderator()));
  must(follow(run, 7, true));
  EXPECT_EQ(centre.run(run).status, RunStatus::ranked);
}

TEST(AtAMember, AStrikeWaitsForItsMatchToBePublishedAndAPrivateOneStaysHere) {
  PlayedData member;
  const RunId hidden = member.record({.ranking = {.is_private = true}}, Publish::yes).run();
  const RunId cleared = member.record({}).run();
  const RunId queued = member.record({}, Publish::yes).run();
  must(strike_run(member.store(), hidden, moderator()));
  must(clear_run(member.store(), cleared, moderator()));
  const Decision strike = must(strike_run(member.store(), queued, moderator()));
  EXPECT_TRUE(must(rulings_to_pass_on(member.store(), 0, 10)).empty());

  must(finish_publication(member.store(), queued.match));
  const std::vector<RunRuling> due = must(rulings_to_pass_on(member.store(), 0, 10));
  ASSERT_EQ(due.size(), 1U);
  EXPECT_TRUE(due[0].run == queued && due[0].is_struck && due[0].number == strike.number);
  must(clear_run(member.store(), queued, moderator()));
  EXPECT_FALSE(must(rulings_to_pass_on(member.store(), strike.number, 10)).at(0).is_struck);
}

}  // namespace

}  // namespace tutti
