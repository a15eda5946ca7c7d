#include "client/audio/song_reader.hpp"

#include <cmath>

#include <gmock/gmock.h>

#include "tests/support/songs.hpp"

namespace tutti {
namespace {

constexpr int kBeepRate = 44'100;
constexpr std::array kSongFormats{
    SF_FORMAT_WAV | SF_FORMAT_PCM_16, SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
    SF_FORMAT_OGG | SF_FORMAT_VORBIS, SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III};

// Four seconds with a beep in the middle of each.
Bytes beeps(int format) {
  std::vector<float> samples(std::size_t{4} * kBeepRate);
  for (std::size_t start = kBeepRate / 2; start < samples.size(); start += kBeepRate) {
    for (int i = 0; i < 2000; ++i) samples[start + i] = std::cos(static_cast<float>(i) / 5) / 2;
  }
  return encoded_song(format, kBeepRate, 1, samples);
}

TEST(SongReader, FindsTheRightMillisecondAfterSeekingEitherWayInEachFormat) {
  for (const int format : kSongFormats) {
    const Bytes file = beeps(format);
    SongReader song = *SongReader::open(file);
    for (const std::int64_t second : {0, 3, 1, 2}) {
      const std::span<const Stereo> sound = song.read(second * kBeepRate, kBeepRate);
      const auto beep = std::ranges::find_if(sound, [](Stereo at) { return at.right > 0.2F; });
      EXPECT_NEAR(static_cast<double>(beep - sound.begin()) / kBeepRate, 0.5, 0.001)
          << std::hex << format << " at " << second;
    }
  }
}

TEST(SongReader, ASongCutShortEndsInSilence) {
  for (const int format : kSongFormats) {
    Bytes file = beeps(format);
    file.resize(file.size() * 3 / 4);
    Result<SongReader> song = SongReader::open(file);
    if (!song) continue;
    for (const Stereo sample : song->read(kBeepRate * 7 / 2, 2000)) ASSERT_EQ(sample.left, 0);
  }
}

TEST(SongReader, SamplesThatAreNoNumbersOrTooLoudAreTamed) {
  const Bytes file = encoded_song(SF_FORMAT_WAV | SF_FORMAT_FLOAT, 8000, 1, {NAN, 1e30F});
  SongReader song = *SongReader::open(file);
  EXPECT_EQ(song.read(0, 1)[0].left, 0);
  EXPECT_EQ(song.read(1, 1)[0].left, 1);
}

TEST(SongReader, SaysWhyItRefusesAFile) {
  const auto refusal = [](const Bytes& file) { return SongReader::open(file).error().message; };
  EXPECT_THAT(refusal({}), testing::HasSubstr("not an OGG"));
  EXPECT_EQ(refusal(encoded_song(kSongFormats[0], 8000, 1, {})), "it holds no sound");
  EXPECT_THAT(refusal(encoded_song(kSongFormats[0], 8000, 9, std::vector<float>(9))),
              testing::HasSubstr("9 channels"));
}

}  // namespace
}  // namespace tutti
