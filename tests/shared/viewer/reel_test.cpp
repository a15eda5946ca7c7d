#include "shared/viewer/reel.hpp"

#include <gtest/gtest.h>

#include "shared/selftest/samples.hpp"

namespace tutti {
namespace {

TEST(Reel, AnyOrderOfSeeksGivesWhatPlayingStraightThroughDoes) {
  const Sample sample = sample_levels().front();
  for (const Mode mode : kModes) {
    const SampleMatch played = play_sample(sample, mode);
    const Replay replay = *read_replay(played.replay);
    std::vector<Match> straight;
    Reel forwards{replay, sample.baked};
    for (int tick = 0; tick <= replay.ticks.index; ++tick) {
      forwards.wind_to({tick});
      straight.push_back(forwards.match());
    }
    ASSERT_EQ(straight.back().state_hash, played.result.final_hash);

    Reel reel{replay, sample.baked};
    for (const int tick : {500, 0, 239, 240, 241, 100'000, 480, -5, 479, 700, 1}) {
      reel.wind_to({tick});
      EXPECT_TRUE(reel.match() == straight[std::clamp(tick, 0, replay.ticks.index)]) << tick;
    }
  }
}

}  // namespace

}  // namespace tutti
