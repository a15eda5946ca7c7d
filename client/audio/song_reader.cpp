#include "client/audio/song_reader.hpp"

#include <cmath>

#include <fmt/core.h>

#include "shared/level_io/sound_file.hpp"

namespace tutti {
namespace {

constexpr int kMaxSongChannels = 8;
constexpr int kMaxSongSampleRate = 384'000;

// A file of floats can hold any bits.
float tamed(float sample) { return std::isnan(sample) ? 0 : std::clamp(sample, -1.0F, 1.0F); }

// Channels past the first two go to both sides.
Stereo folded(std::span<const float> channels) {
  if (channels.size() == 1) return {tamed(channels[0]), tamed(channels[0])};
  float others = 0;
  for (const float sample : channels.subspan(2)) others += tamed(sample) / 2;
  return Stereo{tamed(channels[0]) + others, tamed(channels[1]) + others} *
         (2 / static_cast<float>(channels.size()));
}

}  // namespace

struct SongReader::Decoder {
  explicit Decoder(ByteView file) : sound(file) {}

  SoundFile sound;
  const SF_INFO& info = sound.info();
  std::int64_t next_sample = 0;
  std::vector<float> interleaved;

  // Leaves alone whatever part of `out` the song does not cover.
  void decode(std::int64_t first, std::span<Stereo> out) {
    const std::int64_t from = std::max<std::int64_t>(first, 0);
    const std::int64_t until = std::min<std::int64_t>(first + std::ssize(out), info.frames);
    if (from >= until) return;
    if (from != next_sample && sf_seek(sound.handle(), from, SEEK_SET) != from) {
      next_sample = -1;
      return;
    }
    interleaved.resize((until - from) * info.channels);
    const sf_count_t count = sf_readf_float(sound.handle(), interleaved.data(), until - from);
    next_sample = from + count;
    for (sf_count_t i = 0; i < count; ++i) {
      out[from - first + i] =
          folded(std::span{interleaved}.subspan(i * info.channels, info.channels));
    }
  }
};

SongReader::SongReader(std::unique_ptr<Decoder> decoder) : decoder_(std::move(decoder)) {}
SongReader::SongReader(SongReader&&) noexcept = default;
SongReader::~SongReader() = default;

Result<SongReader> SongReader::open(ByteView file) {
  auto decoder = std::make_unique<Decoder>(file);
  const SF_INFO& info = decoder->info;
  if (decoder->sound.handle() == nullptr)
    return Error{"it is not an OGG, FLAC, WAV or MP3 file, or it is damaged"};
  if (info.frames <= 0 || info.samplerate <= 0) return Error{"it holds no sound"};
  if (info.channels > kMaxSongChannels || info.samplerate > kMaxSongSampleRate) {
    return Error{fmt::format("it has {} channels at {} Hz, and the limit is {} at {} Hz",
                             info.channels, info.samplerate, kMaxSongChannels, kMaxSongSampleRate)};
  }
  return SongReader{std::move(decoder)};
}

int SongReader::sample_rate() const { return decoder_->info.samplerate; }

std::span<const Stereo> SongReader::read(std::int64_t first, std::size_t count) {
  const std::int64_t passed = first - first_held_;
  const bool follows_on = passed >= 0 && passed <= std::ssize(held_);
  held_.erase(held_.begin(), follows_on ? held_.begin() + passed : held_.end());
  first_held_ = first;
  if (const std::size_t kept = held_.size(); kept < count) {
    held_.resize(count);
    decoder_->decode(first + static_cast<std::int64_t>(kept), std::span{held_}.subspan(kept));
  }
  return std::span{held_}.first(count);
}

}  // namespace tutti
