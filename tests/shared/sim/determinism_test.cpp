#include <cfenv>
#include <set>

#include <gmock/gmock.h>

#include "shared/core/random.hpp"
#include "tests/shared/sim/small_match.hpp"

#if defined(__SSE__)
#include <xmmintrin.h>
#endif

namespace tutti {
namespace {

const std::string kBusyLevel = R"("length": 700,
  "camera": {"rotation": [{"frame": 0, "value": 0}, {"frame": 700, "value": 1, "ease": "InOutSine"}]},
  "checkpoints": [{"frame": 90, "heal": true, "position": {"rect": [[-3, -3], [3, 3]]}},
                  {"frame": 120, "heal": true}, {"frame": 300, "position": [2, 2]},
                  {"frame": 480, "heal": true}, {"frame": 660}],
  "objects": [{"collider": "square", "size": [30, 1],
               "rotation": [{"frame": 0, "value": 1}, {"frame": 700, "value": {"min": 5, "max": 9}}]},
              {"collider": "circle", "size": [5, 5], "position": {"rect": [[-6, -3], [6, 3]]}}])";

// A match of random inputs and roster events, with the state before and after every tick.
struct History {
  std::vector<Match> states;
  std::vector<std::vector<Input>> inputs;
  std::vector<std::vector<RosterEvent>> events;
};

History random_history(Timeline& timeline, Random& random) {
  const MatchOptions options{random.chance(0.8F) ? Mode::coop : Mode::survival, random.whole(1, 3),
                             random.whole(kMinSpeed, kMaxSpeed), timeline.seed()};
  Match match = start_match(options, random.whole(2, 3));
  History history{{match}};
  std::vector<Input> inputs(6);
  while (!match.finished && match.tick < Tick{1200}) {
    if (random.chance(0.3F)) {
      inputs[random.whole(0, 5)] = Input::from_bits(static_cast<std::uint32_t>(random.bits()));
    }
    std::vector<RosterEvent> events;
    if (random.chance(0.005F)) {
      events.push_back({static_cast<RosterChange>(random.whole(0, 3)),
                        {static_cast<std::uint16_t>(random.whole(0, 3))}});
    }
    step(match, timeline, inputs, events);
    history.states.push_back(match);
    history.inputs.push_back(inputs);
    history.events.push_back(events);
  }
  return history;
}

// Predicts the first avatar knowing its inputs and the roster events, but no other's inputs.
testing::AssertionResult predicts_exactly(const History& history, Timeline& timeline,
                                          std::size_t from, StepScope::Kind kind) {
  Match guess = history.states[from];
  const std::size_t end = std::min(from + kCrossPlayerDelay.value, history.inputs.size());
  for (std::size_t tick = from; tick < end && !guess.finished; ++tick) {
    step(guess, timeline, std::span{history.inputs[tick]}.first(1), history.events[tick],
         {kind, Slot{0}});
    const Match& real = history.states[tick + 1];
    if (guess.avatars[0].position != real.avatars[0].position || guess.playhead != real.playhead ||
        guess.avatars[0].status != real.avatars[0].status ||
        guess.avatars[0].lives != real.avatars[0].lives ||
        guess.avatars[0].hits != real.avatars[0].hits ||
        guess.avatars[0].dashes != real.avatars[0].dashes) {
      return testing::AssertionFailure()
             << "from tick " << from << ", tick " << tick << " is wrong";
    }
  }
  return testing::AssertionSuccess();
}

TEST(Prediction, OfOnesOwnAvatarIsExactFor60TicksWhateverTheOthersDo) {
  const auto baked = bake_fields(kBusyLevel);
  std::array<int, 3> seen{};  // Ticks of a rewind, of a pending revival and of a pending heal.
  for (std::uint32_t seed = 1; seed <= 30; ++seed) {
    Random random{seed};
    Timeline timeline{baked, {seed}};
    const History history = random_history(timeline, random);
    for (std::size_t from = 0; from < history.inputs.size(); from += random.whole(1, 4)) {
      const auto kind =
          random.chance(0.5F) ? StepScope::Kind::prediction : StepScope::Kind::lookahead;
      ASSERT_TRUE(predicts_exactly(history, timeline, from, kind)) << "seed " << seed;
      const Match& state = history.states[from];
      seen[0] += state.is_rewinding() ? 1 : 0;
      seen[1] += state.avatars[0].reviving > 0 ? 1 : 0;
      seen[2] += state.heals_due > 0 ? 1 : 0;
    }
  }
  EXPECT_THAT(seen, testing::Each(testing::Gt(100)));
}

TEST(Prediction, HitsOnlyItsFocusAndLookaheadMovesOnlyIt) {
  SmallMatch game{R"("length": 600, "objects": [{"collider": "square", "size": [99, 99]}])", {}, 2};
  game.run_through(17);
  game.inputs.assign(2, Input::moving({1, 0}));
  Match predicted = game.match;
  Match ahead = game.match;
  step(predicted, game.timeline, game.inputs, {}, {StepScope::Kind::prediction, Slot{1}});
  step(ahead, game.timeline, game.inputs, {}, {StepScope::Kind::lookahead, Slot{1}});
  EXPECT_EQ(predicted.avatars[0].position.x, 0.25F);
  EXPECT_EQ(predicted.avatars[0].hits, 0);
  EXPECT_EQ(predicted.avatars[1].hits, 1);
  EXPECT_EQ(ahead.avatars[0], game.avatar(0));
  EXPECT_EQ(ahead.avatars[1], predicted.avatars[1]);
}

Hash64 busy_hash(MatchOptions options = {.lives = 0}, int players = 2, Input last_input = {}) {
  SmallMatch game{kBusyLevel, options, players};
  game.inputs.front() = Input::moving({0.3F, 0.7F});
  game.inputs.back() = last_input;
  game.run_through(29);
  return game.match.state_hash;
}

TEST(StateHash, DependsOnEveryOptionAndEveryInputOfAFullRoom) {
  const Input futile = Input::moving({}, true);
  const std::set<Hash64> hashes{busy_hash(),
                                busy_hash({.lives = 9}),
                                busy_hash({.mode = Mode::coop, .lives = 0}),
                                busy_hash({.lives = 0, .speed = 101}),
                                busy_hash({.lives = 0}, 2, futile),
                                busy_hash({}, kMaxPlayers),
                                busy_hash({}, kMaxPlayers, futile)};
  EXPECT_EQ(hashes.size(), 7);
  EXPECT_EQ(busy_hash(), busy_hash());
}

TEST(StateHash, TakesInTheSceneEvery60Ticks) {
  SmallMatch red{R"("length": 600, "name": "A", "objects": [{"color": "#ff0000"}])"};
  SmallMatch blue{R"("length": 600, "name": "B", "objects": [{"color": "#0000ff"}])"};
  red.run_through(58);
  blue.run_through(58);
  EXPECT_FALSE(has_fresh_hashes(red.match));
  EXPECT_EQ(red.match.state_hash, blue.match.state_hash);
  red.run_one();
  blue.run_one();
  EXPECT_TRUE(has_fresh_hashes(red.match));
  EXPECT_NE(red.match.scene_hash, blue.match.scene_hash);
  EXPECT_NE(red.match.state_hash, blue.match.state_hash);
}

TEST(StateHash, SurvivesADriverThatChangesTheRoundingAndDenormalModes) {
  SmallMatch calm{kBusyLevel, {.lives = 0}};
  SmallMatch disturbed{kBusyLevel, {.lives = 0}};
  calm.inputs[0] = disturbed.inputs[0] = Input::moving({0.3F, 0.7F});
  calm.run_through(99);
  std::fesetround(FE_UPWARD);
#if defined(__SSE__)
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
#endif
  disturbed.run_through(99);
  EXPECT_EQ(disturbed.match, calm.match);
  EXPECT_EQ(std::fegetround(), FE_TONEAREST);
  const volatile float tiny = 1e-30F;
  EXPECT_GT(tiny * 1e-10F, 0);
}

}  // namespace
}  // namespace tutti
