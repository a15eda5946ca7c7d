#include "shared/builtin/music/songs.hpp"

#include <cmath>
#include <cstring>

#include <gmock/gmock.h>

#include "shared/builtin/builtin.hpp"
#include "shared/level_io/song.hpp"

namespace tutti::builtin {
namespace {

std::vector<std::int16_t> samples_of(const Bytes& wav) {
  constexpr std::size_t kHeader = 44;
  std::vector<std::int16_t> samples((wav.size() - kHeader) / 2);
  std::memcpy(samples.data(), &wav[kHeader], 2 * samples.size());
  return samples;
}

double loudness_of(std::span<const std::int16_t> samples) {
  double sum = 0;
  for (const double sample : samples) sum += sample * sample;
  return std::sqrt(sum / static_cast<double>(samples.size())) / INT16_MAX;
}

TEST(RecordSong, PlaysADegreeOfTheScaleAtItsPitch) {
  const Score fifth{120, 57, 8, {{0, "0", {{Voice::bass, "4-------", 1}}}}};
  const std::vector<std::int16_t> samples = samples_of(record_song(fifth));
  int periods = 0;  // The E above the lowest A has 82.4 in a second.
  for (int i = kSongRate; i < 2 * kSongRate; ++i) {
    if (samples[i] < 0 && samples[i + 1] >= 0) ++periods;
  }
  EXPECT_NEAR(periods, 82.4, 1);
}

struct LevelAndScore {
  std::string name;
  Score (*score)();
};

void PrintTo(const LevelAndScore& song, std::ostream* out) { *out << song.name; }

class EachSong : public testing::TestWithParam<LevelAndScore> {
 protected:
  const Score score = GetParam().score();
  const LoadedLevel loaded = builtin_level(GetParam().name).value();
  const Level& level = *loaded.level;
  const Bytes& wav = loaded.media->at(level.music.value().file);
  const std::vector<std::int16_t> samples = samples_of(wav);
  const int beat = 60 * kSongRate / score.bpm;
};

INSTANTIATE_TEST_SUITE_P(, EachSong,
                         testing::Values(LevelAndScore{"overture", overture_score},
                                         LevelAndScore{"undertow", undertow_score},
                                         LevelAndScore{"overdrive", overdrive_score},
                                         LevelAndScore{"lanterns", lanterns_score},
                                         LevelAndScore{"maestro", maestro_score}),
                         testing::PrintToStringParamName());

TEST_P(EachSong, IsAWavAsLongAsItsLevelWithANewPassageAtEachCheckpoint) {
  EXPECT_EQ(*song_length(wav, level.fps), level.length);
  ASSERT_EQ(score.passages.size(), level.checkpoints.size() + 2);  // The first, and the last chord.
  for (std::size_t i = 0; i < level.checkpoints.size(); ++i) {
    EXPECT_EQ(from_seconds(score.passages[i + 1].first_beat * 60.0 / score.bpm, level.fps),
              level.checkpoints[i].time);
  }
}

TEST_P(EachSong, IsLoudEnoughAndNeverClips) {
  EXPECT_NEAR(20 * std::log10(loudness_of(samples)), -16, 3);
  const auto [lowest, highest] = std::ranges::minmax(samples);
  EXPECT_LT(std::max<int>(highest, -lowest), 0.9 * INT16_MAX);
  EXPECT_EQ(samples.back(), 0);
}

TEST_P(EachSong, GetsSuddenlyLouderAtTheStartOfEachBar) {
  constexpr int kMoment = kSongRate / 40;
  const std::span all{samples};
  for (int bar = 1; bar < score.beats / 4 - 1; ++bar) {
    const int start = 4 * bar * beat;
    EXPECT_GT(loudness_of(all.subspan(start, kMoment)),
              1.3 * loudness_of(all.subspan(start - kMoment, kMoment)))
        << "bar " << bar;
  }
}

}  // namespace
}  // namespace tutti::builtin
