#include "client/audio/tap_test.hpp"

#include <gmock/gmock.h>

#include "client/audio/song_reader.hpp"
#include "shared/core/random.hpp"

namespace tutti {
namespace {

TEST(Tapping, FindsTheLatenessThroughTremorAndOneStrayTap) {
  for (const double late : {-0.04, 0.12, 0.28}) {
    TapTest test;
    Random random{1};
    test.tap(0.3 + late);
    for (int beat = 1; test.taps() < TapTest::kTapsNeeded; ++beat) {
      EXPECT_FALSE(test.seconds_late());
      test.tap(beat * TapTest::kBeatSeconds + late + random.between(-0.03F, 0.03F));
    }
    EXPECT_NEAR(test.seconds_late().value(), late, 0.015);
  }
}

TEST(Tapping, ThatKeepsNoTimeGivesNothing) {
  TapTest test;
  while (test.taps() < TapTest::kTapsNeeded) test.tap(0.17 * static_cast<double>(test.taps()));
  EXPECT_FALSE(test.seconds_late());
}

TEST(Tapping, TheClicksFallOnTheBeats) {
  const Bytes file = TapTest::clicks();
  SongReader song = *SongReader::open(file);
  const auto loudest_from = [&](double seconds) {
    return std::ranges::max(song.read(static_cast<std::int64_t>(seconds * song.sample_rate()), 400),
                            {}, &Stereo::left)
        .left;
  };
  EXPECT_GT(loudest_from(7 * TapTest::kBeatSeconds), 0.3);
  EXPECT_EQ(loudest_from(7 * TapTest::kBeatSeconds - 0.02), 0);
}

}  // namespace
}  // namespace tutti
