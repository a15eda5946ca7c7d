#include "client/export/soundtrack.hpp"

namespace tutti {

Result<std::unique_ptr<Soundtrack>> Soundtrack::open(const Subject& subject, double from_seconds,
                                                     double until_seconds) {
  const std::optional<Music>& music = subject.loaded.level->music;
  if (!music || music->file.empty()) return std::unique_ptr<Soundtrack>{};
  const auto file = subject.loaded.media->find(music->file);
  if (file == subject.loaded.media->end()) return Error{"the song did not come with the level"};
  Result<SongReader> song = SongReader::open(file->second);
  if (!song) return song.error();
  return std::make_unique<Soundtrack>(subject, *std::move(song), from_seconds, until_seconds);
}

Soundtrack::Soundtrack(const Subject& subject, SongReader song, double from_seconds,
                       double until_seconds)
    : level_(*subject.loaded.level),
      footage_(subject),
      song_(std::move(song)),
      seconds_(from_seconds),
      until_seconds_(until_seconds) {}

double Soundtrack::song_sample_at(double seconds) {
  footage_.run_to(seconds);
  return (to_seconds(footage_.playhead(), level_.fps) + level_.music->offset) * song_.sample_rate();
}

ByteView Soundtrack::next() {
  constexpr double kTickSeconds = 1.0 / kTicksPerSecond;
  if (seconds_ + kTickSeconds / 2 > until_seconds_) return {};
  const double from = song_sample_at(seconds_);
  seconds_ += kTickSeconds;
  // A rewind jumps back while the playhead stands still, so that tick holds one sample.
  const double span = std::max(song_sample_at(seconds_) - from, 0.0);

  const double first = std::floor(from);
  const std::span<const Stereo> song =
      song_.read(static_cast<std::int64_t>(first), static_cast<std::size_t>(span) + 3);
  for (std::size_t i = 0; i < samples_.size(); i += 2) {
    const double place =
        from - first + span * static_cast<double>(i) / static_cast<double>(samples_.size());
    const auto before = static_cast<std::size_t>(place);
    const auto share = static_cast<float>(place - std::floor(place));
    const Stereo sample = song[before] * (1 - share) + song[before + 1] * share;
    samples_.at(i) = to_pcm16(sample.left);
    samples_.at(i + 1) = to_pcm16(sample.right);
  }
  return {reinterpret_cast<const std::uint8_t*>(samples_.data()), sizeof samples_};
}

}  // namespace tutti
