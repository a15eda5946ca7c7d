// Songs as taggers, converters and broken downloads leave them.
#include <cmath>

#include <gmock/gmock.h>

#include "client/audio/song_reader.hpp"
#include "shared/level_io/song.hpp"
#include "shared/system/files.hpp"
#include "tests/support/process.hpp"

namespace tutti {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

constexpr std::array kSongEndings{"ogg", "opus", "mp3", "flac", "wav"};

class AwkwardSong : public testing::Test {
 protected:
  // Four seconds, each with a beep that starts in its middle.
  [[nodiscard]] std::string beeping(const std::string& ending,
                                    const std::vector<std::string>& flags = {}) const {
    const std::filesystem::path file = scratch.path() / ("song." + ending);
    std::vector<std::string> command{
        "ffmpeg",    "-y",    "-nostdin",
        "-loglevel", "error", "-f",
        "lavfi",     "-i",    "aevalsrc='cos(8000*t)/2*between(mod(t,1),0.5,0.6)':d=4"};
    command.insert(command.end(), flags.begin(), flags.end());
    command.push_back(file);
    const Finished run = Process{command}.await_exit();
    EXPECT_EQ(run.status, 0) << run.err;
    return std::string{text_of(*read_file(file, std::size_t{1} << 24))};
  }

  static double seconds_of(const std::string& file) {
    const Result<LevelTime> length = song_length(bytes_of(file), 60);
    return length ? to_seconds(*length, 60) : 0;
  }

  static double beep_within(SongReader& song, std::int64_t second) {
    const int rate = song.sample_rate();
    const std::span<const Stereo> sound = song.read(second * rate, rate);
    const auto beep = std::ranges::find_if(sound, [](Stereo at) { return at.right > 0.2F; });
    return static_cast<double>(beep - sound.begin()) / rate;
  }

  // It seeks backwards through every second, after a seek past the end.
  static void expect_whole(const std::string& file, int seconds, double slack = 0.002) {
    EXPECT_NEAR(seconds_of(file), seconds, slack);
    Result<SongReader> song = SongReader::open(bytes_of(file));
    ASSERT_TRUE(song) << song.error().message;
    EXPECT_EQ(beep_within(*song, seconds + 1), 1);
    for (int second = seconds - 1; second >= 0; --second) {
      EXPECT_NEAR(beep_within(*song, second), 0.5, slack) << "in second " << second;
    }
  }

  static std::string warning_of(const std::string& file) {
    Diagnostics found;
    const Level level{.music = Music{"song"}};
    const MediaFiles media{{"song", Bytes(file.begin(), file.end())}};
    check_song(level, media, found);
    check_song_throughout(level, media, found);
    return found.warnings.empty() ? "" : found.warnings[0].message;
  }

  ScratchFolder scratch;
};

TEST_F(AwkwardSong, PlaysWholeBetweenTags) {
  const std::string id3v2 = "ID3\3\0\0\0\0\x10\0"s + std::string(2048, '\0');
  const std::string ape = "APETAGEX\xd0\7\0\0\x20\0\0\0"s + std::string(16, '\0');
  const std::string id3v1 = "TAG" + std::string(125, 'x');
  for (const char* ending : kSongEndings) {
    SCOPED_TRACE(ending);
    const std::string tagged = (id3v2 + id3v2).append(beeping(ending)).append(ape).append(id3v1);
    expect_whole(tagged, 4);
    EXPECT_EQ(warning_of(tagged), "");
  }
}

TEST_F(AwkwardSong, PlaysWholeBesideACover) {
  const auto with_cover = [](std::vector<std::string> flags) {
    flags.insert(flags.begin(),
                 {"-f", "lavfi", "-i", "color=s=64x64:d=1:r=1", "-map", "1", "-map", "0"});
    return flags;
  };
  for (const char* ending : {"mp3", "flac"}) {
    SCOPED_TRACE(ending);
    expect_whole(beeping(ending, with_cover({"-c:v", "png", "-disposition:v", "attached_pic"})), 4);
  }
  for (const char* codec : {"libvorbis", "libopus"}) {
    SCOPED_TRACE(codec);
    expect_whole(beeping("ogg", with_cover({"-c:a", codec})), 4);
  }
}

TEST_F(AwkwardSong, PlaysWholeWithoutAStatedLength) {
  expect_whole(beeping("flac", {"-seekable", "0"}), 4);
  // Nothing says how much silence the encoder added at either end.
  expect_whole(beeping("mp3", {"-q:a", "2", "-write_xing", "0"}), 4, 0.06);
}

TEST_F(AwkwardSong, PlaysAllOfFilesThatWereJoined) {
  expect_whole(beeping("ogg") + beeping("ogg", {"-af", "pan=stereo|c0=c0|c1=c0"}), 8);
  const std::string opus = beeping("opus");
  expect_whole(opus + opus, 8);
  const std::string mp3 = beeping("mp3");
  expect_whole(mp3 + mp3, 8, 0.12);
}

TEST_F(AwkwardSong, EndsWithAWarningWhereAJoinedStreamChangesItsRate) {
  for (const char* ending : {"ogg", "mp3"}) {
    const std::string joined = beeping(ending) + beeping(ending, {"-ar", "48000"});
    expect_whole(joined, 4);
    EXPECT_THAT(warning_of(joined), HasSubstr("past 4.0 s: it goes from 44100 Hz to 48000 Hz"));
  }
}

TEST_F(AwkwardSong, PlaysOnAfterAGapInAnMp3) {
  std::string file = beeping("mp3");
  const std::size_t frame_near_the_middle = file.find("\xff\xfb", file.size() / 2);
  file.insert(frame_near_the_middle, 5000, '\0');
  expect_whole(file, 4);
}

TEST_F(AwkwardSong, ThatWasCutShortLastsAsLongAsItDecodes) {
  for (const char* ending : kSongEndings) {
    SCOPED_TRACE(ending);
    std::string file = beeping(ending);
    file.resize(file.size() * 9 / 10);
    EXPECT_THAT(seconds_of(file), testing::AllOf(testing::Gt(2.0), testing::Lt(3.8)));
    SongReader song = *SongReader::open(bytes_of(file));
    for (const Stereo sample : song.read(song.sample_rate() * 39 / 10, 100)) {
      ASSERT_EQ(sample.left, 0);
    }
    // An MP3 whose header is wrong about its length keeps the encoder's 25 ms of silence.
    EXPECT_NEAR(beep_within(song, 1), 0.5, ending == "mp3"s ? 0.03 : 0.002)
        << "a failed seek must not silence the rest";
    if (ending == "flac"s || ending == "ogg"s) {
      EXPECT_THAT(warning_of(file), HasSubstr("missing or damaged"));
    }
  }
}

TEST_F(AwkwardSong, ThatIsDamagedInItsMiddleGetsAWarning) {
  for (const char* ending : {"ogg", "flac"}) {
    std::string file = beeping(ending);
    std::fill_n(file.begin() + std::ssize(file) * 6 / 10, file.size() / 8, '\0');
    EXPECT_THAT(warning_of(file), HasSubstr("damaged")) << ending;
  }
}

TEST_F(AwkwardSong, OfAKindThatWeCannotDecodeIsRefusedWithItsCause) {
  EXPECT_THAT(warning_of(beeping("m4a")), HasSubstr("not an OGG, FLAC, WAV or MP3"));
  EXPECT_THAT(warning_of(beeping("aac")), HasSubstr("not an OGG, FLAC, WAV or MP3"));
  EXPECT_THAT(warning_of(beeping("ogg", {"-c:a", "flac"})), HasSubstr("no Vorbis or Opus"));
  std::string endless;
  const std::string link = beeping("ogg");
  for (int i = 0; i < 257; ++i) endless += link;
  EXPECT_THAT(warning_of(endless), HasSubstr("the limit of 256"));
}

}  // namespace
}  // namespace tutti
