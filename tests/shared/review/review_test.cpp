#include <gmock/gmock.h>

#include "shared/core/random.hpp"
#include "shared/replay/playback.hpp"
#include "shared/replay/replay_writer.hpp"
#include "shared/replay/verify.hpp"
#include "shared/review/copy_finder.hpp"
#include "shared/review/gesture_reader.hpp"
#include "shared/review/sketch.hpp"
#include "tests/shared/sim/small_match.hpp"

namespace tutti {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

using Moves = std::vector<InputChange>;

// Plays `moves` as a server would log them, and verifies the replay.
Verification reviewed(const std::string& level, const Moves& moves, const Scrutiny& scrutiny = {},
                      const std::vector<PlayerInfo>& players = {{"Ada"}}) {
  auto baked = bake_fields(level);
  const MatchHeader header{.options = {.lives = 0, .seed = {1}}, .players = players};
  Playback playback{header, baked};
  for (const InputChange& move : moves) EXPECT_TRUE(playback.add(move));
  ReplayWriter writer{header};
  while (!playback.match().finished) writer.add(playback.step());
  writer.finish(result_of(playback.match(), baked->level()), nullptr);
  return verify_replay(writer.take_bytes(), [&](const LevelId&) { return baked; }, {}, scrutiny);
}

Moves taking_turns(Input one, Input other, int hold, int ticks) {
  Moves moves;
  for (int tick = 0; tick < ticks; tick += hold) {
    moves.push_back({{tick}, {}, tick / hold % 2 == 0 ? one : other});
  }
  return moves;
}

Moves wandering(std::uint64_t seed, int ticks = 1800, Slot slot = {}) {
  Random random{seed};
  Moves moves;
  for (int tick = 0; tick < ticks; tick += random.whole(4, 16)) {
    const auto lean = [&] { return static_cast<float>(random.whole(-1, 1)); };
    moves.push_back({{tick}, slot, Input::moving({lean(), lean()}, random.chance(0.1F))});
  }
  return moves;
}

GestureReader gestures_after(const Moves& moves) {
  GestureReader gestures;
  for (const InputChange& move : moves) gestures.move(move.tick, move.input);
  return gestures;
}

double similarity_of(const Moves& a, const Moves& b) {
  return similarity(gestures_after(a).signature(), gestures_after(b).signature());
}

const std::string kEmptyLevel = R"("length": 1900)";

TEST(FastInputs, AMacroIsFlaggedWithItsRateAndQuickTappingIsNot) {
  const Input left = Input::moving({-1, 0});
  const Input right = Input::moving({1, 0});
  const Verification macro = reviewed(kEmptyLevel, taking_turns(left, right, 1, 200));
  EXPECT_EQ(macro.verdict, Verdict::consistent);
  EXPECT_THAT(macro.flags,
              ElementsAre(ReviewFlag{FlagKind::fast_inputs,
                                     {},
                                     60,
                                     30,
                                     "one control changed 60 times a second, for two seconds"}));
  const Verification tapping = reviewed(kEmptyLevel, taking_turns(left, right, 3, 1800));
  EXPECT_EQ(tapping.figures.at(0).changes_per_second, 20);
  EXPECT_THAT(tapping.flags, IsEmpty());
}

TEST(FastInputs, ATurboButtonAndALeapingCursorCountToo) {
  const auto rate = [](Input one, Input other) {
    return gestures_after(taking_turns(one, other, 2, 300)).peak_changes_per_second();
  };
  EXPECT_EQ(rate(Input::moving({1, 0}, true), Input::moving({1, 0})), 30);
  EXPECT_EQ(rate(Input::pointing({0, -0.5F}), Input::pointing({0, 0.5F})), 30);
}

TEST(FastInputs, AStickOrMouseThatChangesOnEveryTickDoesNot) {
  const auto rate = [](Input one, Input other) {
    return gestures_after(taking_turns(one, other, 1, 300)).peak_changes_per_second();
  };
  EXPECT_LT(rate(Input::moving({0.45F, 0}), Input::moving({0.55F, 0})), 1);
  EXPECT_LT(rate(Input::pointing({0.3F, 0}), Input::pointing({0.32F, 0})), 1);
  Moves sweep;
  for (int tick = 0; tick < 100; ++tick) {
    sweep.push_back({{tick}, {}, Input::pointing({0.01F * static_cast<float>(tick), 0})});
  }
  EXPECT_LT(gestures_after(sweep).peak_changes_per_second(), 1);
}

// Every 90 ticks, the whole view hurts for six.
std::string flashing_level(int flashes) {
  std::string objects;
  for (int flash = 1; flash <= flashes; ++flash) {
    objects += R"({"id": "flash )" + std::to_string(flash) + R"(", "start": )" +
               std::to_string(90 * flash) +
               R"(, "duration": 6, "collider": "square", "size": [99, 99]},)";
  }
  return R"("length": )" + std::to_string(90 * flashes + 60) + R"(, "objects": [)" + objects + "]";
}

Moves dashing_before_flashes(int flashes, int lead) {
  Moves moves;
  for (int flash = 1; flash <= flashes; ++flash) {
    moves.push_back({{90 * flash - lead}, {}, Input::moving({1, 0}, true)});
    moves.push_back({{90 * flash - lead + 8}, {}, {}});
  }
  return moves;
}

TEST(PreciseDodging, AlwaysAtTheLastMomentAndNeverTooLateIsFlagged) {
  const Verification found = reviewed(flashing_level(60), dashing_before_flashes(60, 1));
  ASSERT_THAT(found.flags, ElementsAre(Field(&ReviewFlag::kind, FlagKind::precise_dodging)));
  EXPECT_EQ(found.flags[0].figure, 60);
  EXPECT_THAT(found.flags[0].sentence, HasSubstr("60 dodges came within"));
}

TEST(PreciseDodging, APerfectRunWithTimeToSpareIsNot) {
  const Verification found = reviewed(flashing_level(60), dashing_before_flashes(60, 9));
  EXPECT_EQ(found.figures.at(0).hits, 0);
  EXPECT_EQ(found.figures.at(0).last_moment_dodges, 0);
}

TEST(PreciseDodging, NorIsOneThatIsSometimesTooLate) {
  const Verification found = reviewed(flashing_level(60), dashing_before_flashes(54, 1));
  EXPECT_EQ(found.figures.at(0).hits, 6);
  EXPECT_EQ(found.figures.at(0).last_moment_dodges, 54);
  EXPECT_THAT(found.flags, IsEmpty());
}

TEST(FilledTicks, AreFlaggedFromOneInTwentyButForOneHiccup) {
  const auto flags = [](const std::string& level, int filled) {
    return reviewed(level, {{{10}, {}, {}, true}, {{10 + filled}}}).flags;
  };
  EXPECT_THAT(flags(R"("length": 2000)", 99), IsEmpty());
  EXPECT_THAT(flags(R"("length": 2000)", 100),
              ElementsAre(ReviewFlag{
                  FlagKind::filled_ticks,
                  {},
                  0.05,
                  0.05,
                  "the server filled in 100 of 2000 inputs (5.0%), which came late or never"}));
  EXPECT_THAT(flags(R"("length": 100)", 60), IsEmpty());
}

TEST(FilledTicks, AreNotTakenForThePlayersHands) {
  Moves lossy = taking_turns(Input::moving({1, 0}, true), Input::moving({1, 0}), 1, 200);
  for (InputChange& move : lossy) move.filled = !move.input.dash();
  EXPECT_LT(reviewed(kEmptyLevel, lossy).figures.at(0).changes_per_second, 1);
}

TEST(Similarity, SurvivesAShiftNoiseAndAnEarlyEnd) {
  const Moves original = wandering(1);
  EXPECT_EQ(similarity_of(original, original), 1);
  Random random{2};
  Moves copy;
  for (InputChange move : std::span{original}.first(original.size() / 2)) {
    move.tick = move.tick + TickCount{25 + random.whole(-1, 2)};
    if (!random.chance(0.05F)) copy.push_back(move);
  }
  EXPECT_GT(similarity_of(copy, original), 0.85);
  EXPECT_GT(similarity_of(original, copy), 0.85);
}

bool looks_like_the_sketch_of(const Moves& run, const Moves& sketched) {
  SketchScreen screen;
  for (int other = 0; other < 10; ++other) screen.add({});
  screen.add(gestures_after(run).signature());
  const auto found = screen.runs_like(sketch_of(gestures_after(sketched).signature()));
  return found.size() == 1 && found[0].run == 10;
}

TEST(Sketches, PassEveryDisguisedCopyHoweverEarlyEitherRunEnds) {
  Random random{1};
  for (int seed = 1; seed <= 300; ++seed) {
    const Moves original = wandering(seed, 6000);
    const int shift = random.whole(1, 28);
    Moves copy;
    for (InputChange move : std::span{original}.first(random.whole(50, 500))) {
      move.tick = move.tick + TickCount{shift + random.whole(-1, 2)};
      if (!random.chance(0.05F)) copy.push_back(move);
    }
    ASSERT_TRUE(looks_like_the_sketch_of(copy, original)) << seed;
    ASSERT_TRUE(looks_like_the_sketch_of(original, copy)) << seed;
  }
}

TEST(Sketches, PassFewUnrelatedRunsAndSurviveAnyBytes) {
  int passed = 0;
  for (int seed = 2; seed <= 300; ++seed) {
    passed += looks_like_the_sketch_of(wandering(1, 6000), wandering(seed, 6000)) ? 1 : 0;
  }
  EXPECT_LE(passed, 3);

  SketchScreen screen;
  screen.add(gestures_after(wandering(1)).signature());
  EXPECT_TRUE(screen.runs_like(Bytes(200, 0xff)).empty());
}

TEST(Similarity, IsLowForUnrelatedRuns) {
  for (int seed = 2; seed < 500; ++seed) {
    ASSERT_LT(similarity_of(wandering(1), wandering(seed)), 0.5) << seed;
  }
}

TEST(Similarity, IsZeroForIdleShortOrMerelyRhythmicRuns) {
  EXPECT_EQ(similarity_of({}, {}), 0);
  EXPECT_EQ(similarity_of(wandering(1, 200), wandering(1, 200)), 0);
  for (const int beat : {1, 7, 30, 90}) {
    const Moves swaying = taking_turns(Input::moving({-1, 0}), Input::moving({1, 0}), beat, 9000);
    EXPECT_EQ(similarity_of(swaying, swaying), 0) << beat;
  }
}

TEST(InputSignature, IsSmallHoweverLongTheRunAndSurvivesStorage) {
  const InputSignature signature = gestures_after(wandering(1, 100'000)).signature();
  const Bytes stored = encode_signature(signature);
  EXPECT_LT(stored.size(), 1500U);
  EXPECT_EQ(*decode_signature(stored), signature);
  EXPECT_FALSE(decode_signature(Bytes{0x80}));
  EXPECT_FALSE(decode_signature(Bytes{0xff, 0xff, 0xff, 0x7f}));
  EXPECT_FALSE(decode_signature(Bytes(kMaxGestures + 1, 1)));
}

TEST(CopyFinder, FlagsTheLaterRunOfAnotherPlayerOnTheSameLevel) {
  const PlayerInfo ada{"Ada", {{1}}};
  CopyFinder finder;
  const auto flags_for = [&](const PlayerInfo& player, const LevelId& level = {}) {
    Verification found = reviewed(kEmptyLevel, wandering(1), {}, {player});
    found.header->level = level;
    found.flag_copies(finder, player.name + "'s file");
    return found.flags;
  };
  EXPECT_THAT(flags_for(ada), IsEmpty());
  EXPECT_THAT(flags_for({"Ada renamed", ada.key}), IsEmpty());
  EXPECT_THAT(flags_for({"Eve", {{2}}}, {{9}}), IsEmpty());
  EXPECT_THAT(
      flags_for({"Ada", {{2}}}),
      ElementsAre(ReviewFlag{FlagKind::near_copy,
                             {},
                             1,
                             0.7,
                             "100% of the input changes match those of 'Ada' in Ada's file"}));
}

TEST(CopyFinder, NeverFlagsADeclaredBotButFlagsAPersonWhoCopiesOne) {
  CopyFinder finder;
  const auto flags_for = [&](const PlayerInfo& player) {
    Verification found = reviewed(kEmptyLevel, wandering(1), {}, {player});
    found.flag_copies(finder, "a file");
    return found.flags;
  };
  EXPECT_THAT(flags_for({"bot1", {{1}}, true}), IsEmpty());
  EXPECT_THAT(flags_for({"bot2", {{2}}, true}), IsEmpty());
  EXPECT_THAT(flags_for({"Eve", {{3}}}),
              ElementsAre(Field(&ReviewFlag::kind, FlagKind::near_copy)));
}

TEST(CopyFinder, LearnsNothingFromAReplayThatFails) {
  CopyFinder finder;
  Verification forged = reviewed(kEmptyLevel, wandering(1), {}, {{"Eve"}});
  forged.verdict = Verdict::mismatch;
  forged.flag_copies(finder, "forged");
  Verification honest = reviewed(kEmptyLevel, wandering(1));
  honest.flag_copies(finder, "honest");
  EXPECT_THAT(honest.flags, IsEmpty());
}

TEST(Scrutiny, HitsComeWithTheirTickTimeAndHazard) {
  const Verification found =
      reviewed(flashing_level(3), dashing_before_flashes(1, 5), {.review = false, .hits = true});
  ASSERT_EQ(found.hits.size(), 2U);
  EXPECT_EQ(found.hits[0].tick, Tick{179});
  EXPECT_EQ(found.hits[0].level_seconds, 3);
  EXPECT_EQ(found.hits[0].hazard, "flash 2");
  EXPECT_EQ(found.hits[1].hazard, "flash 3");
  EXPECT_THAT(found.figures, IsEmpty());
}

TEST(Scrutiny, AStoppedVerificationProvesOnlyWhatWasPlayed) {
  int asked = 0;
  const Verification found =
      reviewed(kEmptyLevel, {}, {.should_stop = [&] { return ++asked > 100; }});
  EXPECT_TRUE(found.was_stopped);
  EXPECT_EQ(found.verdict, Verdict::incomplete);
  EXPECT_EQ(found.reason, "verifying was stopped after 100 of 1900 ticks");
}

}  // namespace
}  // namespace tutti
