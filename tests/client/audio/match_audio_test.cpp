#include "client/audio/match_audio.hpp"

#include <chrono>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <thread>

#include <gmock/gmock.h>

#include "tests/support/songs.hpp"

namespace tutti {
namespace {

std::shared_ptr<const MediaFiles> media_with(Bytes song) {
  return std::make_shared<MediaFiles>(MediaFiles{{"song.wav", std::move(song)}});
}

// OpenAL reads its settings once in a process, so each device gets a process of its own.
class OpenAlDeathTest : public testing::Test {
 protected:
  void SetUp() override { GTEST_FLAG_SET(death_test_style, "threadsafe"); }

  [[noreturn]] static void run_with_driver(const char* driver, void (*body)(const char* wave)) {
    {
      const ScratchFolder scratch;
      const std::string wave = scratch.path() / "heard.wav";
      const std::string settings =
          "channels=stereo\nsample-type=float32\nfrequency=44100\n"
          "stereo-mode=speakers\noutput-limiter=false\n[wave]\nfile=";
      setenv("ALSOFT_CONF", scratch.write("alsoft.conf", settings + wave + "\n").c_str(), 1);
      setenv("ALSOFT_DRIVERS", driver, 1);
      body(wave.c_str());
    }
    const testing::TestResult& result =
        *testing::UnitTest::GetInstance()->current_test_info()->result();
    for (int i = 0; i < result.total_part_count(); ++i) std::cerr << result.GetTestPartResult(i);
    std::exit(result.Failed() ? 1 : 0);
  }
};

void play_without_a_device(const char* /*wave*/) {
  MatchAudio audio;
  EXPECT_EQ(audio.device_status().error().message,
            "No audio device could be opened, so the game is silent.");
  EXPECT_TRUE(audio.load_music(Music{"song.wav"}, media_with(clock_song(1))));
  audio.follow(0.5, 1);
  audio.play(Effect::hit);
  audio.configure({});
  audio.stop_music();
}

TEST_F(OpenAlDeathTest, WithoutADeviceTheGameIsToldSoAndGoesOn) {
  EXPECT_EXIT(run_with_driver("none", play_without_a_device), testing::ExitedWithCode(0), "");
}

void load_bad_songs(const char* /*wave*/) {
  MatchAudio audio;
  ASSERT_TRUE(audio.device_status());
  const auto media = media_with(Bytes(500, 'x'));
  EXPECT_EQ(audio.load_music(Music{"song.wav"}, media).error().message,
            "The song 'song.wav' cannot be played: it is not an OGG, FLAC, WAV or MP3 file, or it "
            "is damaged.");
  EXPECT_THAT(audio.load_music(Music{"other.ogg"}, media).error().message,
              testing::HasSubstr("came without it"));
  audio.follow(1, 1);
  EXPECT_TRUE(audio.load_music(std::nullopt, media));
}

TEST_F(OpenAlDeathTest, AnUnreadableOrMissingSongIsASentence) {
  EXPECT_EXIT(run_with_driver("null", load_bad_songs), testing::ExitedWithCode(0), "");
}

// The last sample that OpenAL's wave driver has written, as left and right.
std::array<float, 2> latest_sample(const char* wave) {
  const Bytes file = *read_file(wave, std::size_t{1} << 30);
  const std::size_t first = text_of(file).find("data") + 8;
  std::array<float, 2> sample{};
  if (first == 7 || file.size() < first + 8) return sample;
  std::memcpy(sample.data(), &file[first + (file.size() - first) / 8 * 8 - 8], 8);
  return sample;
}

bool comes_to_sound(const char* wave, const auto& each_frame, const auto& is_wanted) {
  for (int frame = 0; frame < 1000; ++frame) {
    each_frame();
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
    const auto [left, right] = latest_sample(wave);
    if (is_wanted(left, right)) return true;
  }
  return false;
}

void play_into_a_file(const char* wave) {
  MatchAudio audio{{.music_volume = 0.5F, .offset_seconds = 10}};
  ASSERT_TRUE(audio.load_music(Music{"song.wav", 20}, media_with(clock_song(100))));
  const auto is_at_second_70 = [](float left, float right) {
    return std::abs(right - 0.25F) < 0.01F && std::abs(left / right - 0.7F) < 0.005F;
  };
  const auto is_silent = [](float left, float /*right*/) { return std::abs(left) < 0.001F; };
  EXPECT_TRUE(comes_to_sound(wave, [&] { audio.follow(40, 1); }, is_at_second_70));
  EXPECT_TRUE(comes_to_sound(wave, [&] { audio.stop_music(); }, is_silent));
  EXPECT_TRUE(comes_to_sound(wave, [&] { audio.play(Effect::death); }, std::not_fn(is_silent)));
}

TEST_F(OpenAlDeathTest, TheRealStreamPlaysFromThePlayheadPlusBothOffsetsAtTheSetVolume) {
  EXPECT_EXIT(run_with_driver("wave", play_into_a_file), testing::ExitedWithCode(0), "");
}

TEST(SoundEffects, EachIsAudibleUnclippedAndStartsAndEndsWithoutAClick) {
  for (std::size_t i = 0; i < kSoundEffects; ++i) {
    const std::vector<std::int16_t> samples = synthesise_effect(static_cast<Effect>(i));
    const auto [lowest, highest] = std::ranges::minmax(samples);
    EXPECT_GT(highest, 3000) << i;
    EXPECT_LT(std::max<int>(highest, -lowest), INT16_MAX) << i;
    EXPECT_EQ(samples.front(), 0) << i;
    EXPECT_EQ(samples.back(), 0) << i;
  }
}

}  // namespace
}  // namespace tutti
