#include "client/audio/music_follower.hpp"

#include <cmath>

#include <gmock/gmock.h>

#include "shared/core/random.hpp"
#include "tests/support/songs.hpp"

namespace tutti {
namespace {

constexpr int kClockSongSeconds = 1400;
constexpr int kCardRate = 4410;
constexpr std::size_t kCardBlock = 102;
constexpr double kTickSeconds = 1.0 / 60;

// A match as the music meets it, on a sound card with faults of its own.
struct Performance {
  double seconds = 600;
  double starts_at = -3;
  double speed = 1;
  double card_drift = 0;
  // The match's clock slews by this in every other 10 s, which its rate does not tell.
  double clock_slew = 0;
  bool stalls = false;
  std::vector<double> wipes;  // Each goes back 12 s.
};

struct Hearing {
  double worst_error = 0;  // In seconds of the listener's time.
  double silent_seconds = 0;
  int skips = 0;
};

// The playhead and its rate at each tick, with a rewind's ramps as the rules have them.
std::vector<SongCue> ticks_of(const Performance& match) {
  std::vector<SongCue> ticks;
  double playhead = match.starts_at;
  for (int tick = 0; tick < (match.seconds + 2) * 60; ++tick) {
    int pace = 30;
    for (const double wipe : match.wipes) {
      const int from_turn = tick - static_cast<int>(wipe * 60) - 30;
      pace = std::min(pace, std::abs(from_turn));
      if (from_turn == 0) playhead -= 12;
    }
    const double rate = match.speed * pace / 30;
    ticks.push_back({tick * kTickSeconds, playhead, rate});
    playhead += rate * kTickSeconds * (1 + (tick / 600 % 2 == 1 ? match.clock_slew : 0));
  }
  return ticks;
}

SongCue cue_at(const std::vector<SongCue>& ticks, double instant) {
  const SongCue& tick = ticks.at(static_cast<std::size_t>(instant * 60));
  return {instant, tick.song_seconds + tick.rate * (instant - tick.given_at), tick.rate};
}

// A stall lasts up to 2 s. None hides a rewind, which no follower could guess.
double next_frame(const Performance& match, double frame, Random& random) {
  const bool is_near_wipe =
      std::ranges::any_of(match.wipes, [frame](double at) { return std::abs(frame - at) < 3; });
  const bool stalls = match.stalls && !is_near_wipe && random.chance(0.01F);
  return frame + (stalls ? random.between(0.1F, 2) : random.between(0.012F, 0.022F));
}

Hearing listen_to(const Performance& match) {
  constexpr double kQueued = 0.08;
  static const Bytes song = clock_song(kClockSongSeconds);
  MusicFollower follower{*SongReader::open(song), kCardRate};
  const std::vector<SongCue> ticks = ticks_of(match);
  const double sample_seconds = 1 / (kCardRate * (1 + match.card_drift));
  Random random{7};
  Hearing hearing;
  SongCue cue;
  std::array<Stereo, kCardBlock> block;
  double frame = 0;
  const double block_seconds = kCardBlock * sample_seconds;
  for (int blocks = 0; blocks * block_seconds < match.seconds; ++blocks) {
    const double now = blocks * block_seconds;
    while (frame <= now) {
      cue = cue_at(ticks, frame);
      cue.given_at += random.between(0, 0.002F);  // The call comes a little after the clock's read.
      frame = next_frame(match, frame, random);
    }
    follower.render(cue, now + kQueued + random.between(-0.01F, 0.01F), block);
    for (std::size_t i = 0; i < kCardBlock; i += 17) {
      const double heard_at = now + kQueued + static_cast<double>(i) * sample_seconds;
      const double due = cue_at(ticks, heard_at).song_seconds;
      if (block[i].right < 0.05F) {
        if (due > 0) hearing.silent_seconds += 17 * sample_seconds;
        continue;
      }
      const double heard = double{block[i].left} / block[i].right * kClockSongSeconds;
      hearing.worst_error = std::max(hearing.worst_error, std::abs(heard - due) / match.speed);
    }
  }
  hearing.skips = follower.skips();
  return hearing;
}

TEST(MusicFollower, KeepsTimeForTenMinutesOfStalledFramesOnADriftingCardWithoutASkip) {
  for (const double drift : {-0.001, 0.001}) {
    const Hearing hearing = listen_to({.card_drift = drift, .stalls = true});
    EXPECT_LT(hearing.worst_error, 0.02) << drift;
    EXPECT_LT(hearing.silent_seconds, 0.01) << drift;
    EXPECT_EQ(hearing.skips, 0) << drift;
  }
}

TEST(MusicFollower, KeepsTimeForTenMinutesAfterALateJoinThroughRewindsAtEachSpeed) {
  for (const double speed : {0.5, 1.0, 1.37, 2.0}) {
    const Hearing hearing = listen_to({.starts_at = 71.3,
                                       .speed = speed,
                                       .card_drift = 0.0003,
                                       .stalls = true,
                                       .wipes = {20, 23.4, 100.1, 333.3, 590}});
    EXPECT_LT(hearing.worst_error, 0.02) << speed;
    EXPECT_GT(hearing.silent_seconds, 5 * 0.05) << speed;
    EXPECT_LT(hearing.silent_seconds, 5 * 0.7) << speed;
  }
}

TEST(MusicFollower, KeepsUpWithAMatchClockThatSlewsWithoutASkip) {
  for (const double slew : {-0.03, 0.03}) {
    const Hearing hearing = listen_to({.seconds = 60, .clock_slew = slew});
    EXPECT_LT(hearing.worst_error, 0.02) << slew;
    EXPECT_EQ(hearing.skips, 0) << slew;
  }
}

class FollowedSong : public testing::Test {
 protected:
  // The second of the song that is heard at the end of the next block, if any is.
  std::optional<double> next_block(const SongCue& cue) {
    follower.render(cue, now, block);
    now += double{kCardBlock} / kCardRate;
    for (const Stereo sample : block) {
      largest_step = std::max(largest_step, std::abs(sample.left - last_left));
      last_left = sample.left;
    }
    if (block.back().right == 0) return std::nullopt;
    return block.back().left / block.back().right * 10;
  }

  const Bytes song = clock_song(10);
  MusicFollower follower{*SongReader::open(song), kCardRate};
  std::array<Stereo, kCardBlock> block;
  double now = 0;
  float last_left = 0;
  float largest_step = 0;
};

TEST_F(FollowedSong, ASeekAPauseAndAResumptionEachTakeOneBlockAndDoNotClick) {
  EXPECT_NEAR(next_block({now, 1, 1}).value(), 1.023, 0.001);
  EXPECT_NEAR(next_block({now, 9, 1}).value(), 9.023, 0.001);
  EXPECT_EQ(next_block({now, 9.023, 0}), std::nullopt);
  EXPECT_NEAR(next_block({now, 9.023, 1}).value(), 9.046, 0.001);
  EXPECT_LT(largest_step, 0.03F);
}

TEST_F(FollowedSong, AGapInTheDevicesPlayingIsMadeUpAtOnce) {
  next_block({0, 1, 1});
  now = 0.5;
  EXPECT_NEAR(next_block({0, 1, 1}).value(), 1.523, 0.001);
}

TEST_F(FollowedSong, IsSilentOutsideTheSongAndForCuesThatMakeNoSense) {
  for (const double seconds : {-2.0, 11.0, 1e300, double{NAN}}) {
    EXPECT_EQ(next_block({now, seconds, 1}), std::nullopt) << seconds;
  }
  for (const double rate : {-1.0, double{NAN}}) {
    EXPECT_EQ(next_block({now, 5, rate}), std::nullopt) << rate;
  }
  EXPECT_NEAR(next_block({now, 5, 1}).value(), 5.023, 0.001);
}

}  // namespace
}  // namespace tutti
