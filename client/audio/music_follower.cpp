#include "client/audio/music_follower.hpp"

#include <cmath>
#include <utility>

namespace tutti {
namespace {

constexpr double kFastestRate = 16;
constexpr double kFurthestSeconds = 1e6;
constexpr double kCrossfadeSeconds = 0.008;

// A larger step in the device's timing is a gap in its playing, and no noise.
constexpr double kLargestTimingNoise = 0.03;
constexpr double kTimingSmoothingSeconds = 0.4;
constexpr double kErrorSmoothingSeconds = 0.08;

constexpr double kSkipAtOnce = 0.025;
constexpr double kSkipIfLasting = 0.013;
constexpr double kLargestRateStep = 0.4;  // Larger than any in a rewind's ramps.
constexpr double kSlowingSeconds = 0.07;

// By how much to play faster. A millisecond bends the pitch by 3 cents, which nobody hears, yet
// the curve is steep enough to keep up with a match clock that is itself catching up.
double trim_for(double error) {
  constexpr double kSemitone = 0.06;
  return std::clamp(error * (1 + 700 * std::abs(error)), -kSemitone, kSemitone);
}

// A song that stands still is a constant pressure, and one that crawls is a rumble.
float gain_at(double speed) { return static_cast<float>(std::clamp(speed * 5 - 1.25, 0.0, 1.0)); }

// Catmull-Rom, between the middle two.
Stereo between(const Stereo* four, float t) {
  const float tt = t * t;
  return four[0] * (t * (t * (1 - 0.5F * t) - 0.5F)) + four[1] * (1 + tt * (1.5F * t - 2.5F)) +
         four[2] * (t * (0.5F + t * (2 - 1.5F * t))) + four[3] * (0.5F * tt * (t - 1));
}

}  // namespace

MusicFollower::MusicFollower(SongReader song, int output_rate)
    : song_(std::move(song)), output_rate_(output_rate) {}

void MusicFollower::render(const SongCue& cue, double heard_at, std::span<Stereo> out) {
  std::ranges::fill(out, Stereo{});
  const double duration = static_cast<double>(out.size()) / output_rate_;
  const double lead = steadied(heard_at, duration) - cue.given_at;
  const double rate = cue.rate > 0 ? std::min(cue.rate, kFastestRate) : 0;
  const double wanted = cue.song_seconds + rate * lead;
  if (!(std::abs(wanted) < kFurthestSeconds)) return;

  const double rate_step = rate - std::exchange(rate_, rate);
  const bool is_ramp = std::abs(rate_step) < kLargestRateStep;
  slowing_left_ = is_ramp && rate_step < 0 ? kSlowingSeconds : slowing_left_ - duration;
  // What has faded while slowing stays silent: the playhead jumps sooner than we could follow.
  const float loudest = slowing_left_ > 0 ? needle_.gain : 1;

  // The sound already queued runs at the old rate, and this block makes up for that. The change
  // came at some time since the last block.
  const double owed = rate_step * (lead + duration / 2);
  const double error = (wanted - needle_.seconds - owed) / std::max(rate, 1.0);
  smooth_error_ += (error - smooth_error_) * duration / kErrorSmoothingSeconds;
  if (needle_.gain == 0 || !is_ramp || std::abs(error) > kSkipAtOnce ||
      std::abs(smooth_error_) > kSkipIfLasting) {
    skip_to({wanted, rate, std::min(gain_at(rate), loudest)}, out);
    return;
  }
  needle_.speed = std::max(rate * (1 + trim_for(smooth_error_)) + owed / duration, 0.0);
  mix(needle_, std::min(gain_at(std::min(rate, needle_.speed)), loudest), out);
}

double MusicFollower::steadied(double heard_at, double duration) {
  double instant = next_heard_at_.value_or(heard_at);
  const double surprise = heard_at - instant;
  const bool is_noise = std::abs(surprise) < kLargestTimingNoise;
  instant += is_noise ? surprise * duration / kTimingSmoothingSeconds : surprise;
  next_heard_at_ = instant + duration;
  return instant;
}

void MusicFollower::skip_to(const Needle& fresh, std::span<Stereo> out) {
  const auto fade =
      std::min(out.size(), static_cast<std::size_t>(kCrossfadeSeconds * output_rate_));
  if (needle_.gain > 0) ++skips_;
  mix(needle_, 0, out.first(fade));
  needle_ = {fresh.seconds, fresh.speed};
  smooth_error_ = 0;
  mix(needle_, fresh.gain, out.first(fade));
  mix(needle_, needle_.gain, out.subspan(fade));
}

void MusicFollower::mix(Needle& needle, float end_gain, std::span<Stereo> out) {
  const auto count = static_cast<double>(out.size());
  if (needle.gain > 0 || end_gain > 0) {
    const double start = needle.seconds * song_.sample_rate();
    const double stride = needle.speed * song_.sample_rate() / output_rate_;
    const double whole = std::floor(start);
    const std::span<const Stereo> samples = song_.read(
        static_cast<std::int64_t>(whole) - 1, static_cast<std::size_t>(stride * count) + 5);
    for (std::size_t i = 0; i < out.size(); ++i) {
      const double place = start - whole + stride * static_cast<double>(i);
      const auto index = static_cast<std::size_t>(place);
      const auto share = static_cast<float>(static_cast<double>(i) / count);
      const auto fraction = static_cast<float>(place - static_cast<double>(index));
      out[i] = out[i] + between(&samples[index], fraction) *
                            (needle.gain + (end_gain - needle.gain) * share);
    }
  }
  needle.seconds += needle.speed * count / output_rate_;
  needle.gain = end_gain;
}

}  // namespace tutti
