#include "client/audio/song_reader.hpp"

#include <cmath>

#include "shared/level_io/song.hpp"

namespace tutti {
namespace {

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

SongReader::SongReader(std::unique_ptr<Song> song) : song_(std::move(song)) {}
SongReader::SongReader(SongReader&&) noexcept = default;
SongReader::~SongReader() = default;

Result<SongReader> SongReader::open(ByteView file) {
  Result<Song> song = Song::open(file);
  if (!song) return song.error();
  return SongReader{std::make_unique<Song>(*std::move(song))};
}

int SongReader::sample_rate() const { return song_->sample_rate(); }

void SongReader::decode(std::int64_t first, std::span<Stereo> out) {
  for (std::int64_t done = std::max<std::int64_t>(-first, 0); done < std::ssize(out);) {
    const Song::Piece piece = song_->read(first + done, std::ssize(out) - done);
    if (piece.samples() == 0) return;
    for (std::int64_t i = 0; i < piece.samples(); ++i) {
      out[done++] = folded(piece.interleaved.subspan(i * piece.channels, piece.channels));
    }
  }
}

std::span<const Stereo> SongReader::read(std::int64_t first, std::size_t count) {
  const std::int64_t passed = first - first_held_;
  const bool follows_on = passed >= 0 && passed <= std::ssize(held_);
  held_.erase(held_.begin(), follows_on ? held_.begin() + passed : held_.end());
  first_held_ = first;
  if (const std::size_t kept = held_.size(); kept < count) {
    held_.resize(count);
    decode(first + static_cast<std::int64_t>(kept), std::span{held_}.subspan(kept));
  }
  return std::span{held_}.first(count);
}

}  // namespace tutti
