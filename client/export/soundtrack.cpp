#include "client/export/soundtrack.hpp"

#include <cmath>

namespace tutti {

Result<std::optional<SongReader>> open_song_of(const Subject& subject) {
  const std::optional<Music>& music = subject.loaded.level->music;
  if (!music || music->file.empty()) return std::optional<SongReader>{};
  const auto file = subject.loaded.media->find(music->file);
  if (file == subject.loaded.media->end()) return Error{"the song did not come with the level"};
  Result<SongReader> song = SongReader::open(file->second);
  if (!song) return song.error();
  return std::optional{*std::move(song)};
}

Soundtrack::Soundtrack(const Subject& subject, std::optional<SongReader> song,
                       std::optional<Slot> followed, double from_seconds, double until_seconds)
    : level_(*subject.loaded.level),
      footage_(subject),
      song_(std::move(song)),
      followed_(followed),
      seconds_(from_seconds),
      until_seconds_(until_seconds) {
  footage_.run_to(seconds_);
  if (const Match* match = footage_.match()) start_effects(*match);
}

double Soundtrack::song_sample_at(LevelTime playhead) const {
  return (to_seconds(playhead, level_.fps) + level_.music->offset) * song_->sample_rate();
}

void Soundtrack::add_song(Block& block, LevelTime from, LevelTime until) {
  const double start = song_sample_at(from);
  // A rewind jumps back while the playhead stands still, so that tick holds one sample.
  const double span = std::max(song_sample_at(until) - start, 0.0);
  const double first = std::floor(start);
  const std::span<const Stereo> song =
      song_->read(static_cast<std::int64_t>(first), static_cast<std::size_t>(span) + 3);
  for (std::size_t i = 0; i < block.size(); ++i) {
    const double place = start - first + span * static_cast<double>(i) / kTickSamples;
    const auto before = static_cast<std::size_t>(place);
    const auto share = static_cast<float>(place - std::floor(place));
    block.at(i) = song[before] * (1 - share) + song[before + 1] * share;
  }
}

void Soundtrack::start_effects(const Match& match) {
  std::vector<Slot> heard;
  if (followed_ && followed_->index < match.avatars.size()) heard.push_back(*followed_);
  for (const EffectCue& cue : cues_.follow(match, heard)) {
    const std::vector<float> sound = effect_samples(cue.effect, kSampleRate);
    effects_ahead_.resize(std::max(effects_ahead_.size(), sound.size()));
    for (std::size_t i = 0; i < sound.size(); ++i) effects_ahead_[i] += sound[i];
  }
}

ByteView Soundtrack::next() {
  constexpr double kTickSeconds = 1.0 / kTicksPerSecond;
  if (seconds_ + kTickSeconds / 2 > until_seconds_) return {};
  const LevelTime from = footage_.playhead();
  seconds_ += kTickSeconds;
  footage_.run_to(seconds_);
  Block block{};
  if (song_) add_song(block, from, footage_.playhead());
  effects_ahead_.resize(std::max(effects_ahead_.size(), kTickSamples));
  for (std::size_t i = 0; i < kTickSamples; ++i, effects_ahead_.pop_front()) {
    samples_.at(2 * i) = to_pcm16(block.at(i).left + effects_ahead_.front());
    samples_.at(2 * i + 1) = to_pcm16(block.at(i).right + effects_ahead_.front());
  }
  if (const Match* match = footage_.match()) start_effects(*match);
  return {reinterpret_cast<const std::uint8_t*>(samples_.data()), sizeof samples_};
}

}  // namespace tutti
