#pragma once

#include <memory>

#include "client/audio/stereo.hpp"
#include "shared/core/bytes.hpp"
#include "shared/core/result.hpp"

namespace tutti {

class Song;

// Decodes a song into stereo, piece by piece. Reading onwards is cheap; a jump seeks.
class SongReader {
 public:
  // `file` must outlive the reader.
  static Result<SongReader> open(ByteView file);
  SongReader(SongReader&&) noexcept;
  ~SongReader();

  [[nodiscard]] int sample_rate() const;

  // Valid until the next call. Silence lies before and after the song, and where it is damaged.
  std::span<const Stereo> read(std::int64_t first, std::size_t count);

 private:
  explicit SongReader(std::unique_ptr<Song> song);
  // Leaves alone whatever part of `out` the song does not cover.
  void decode(std::int64_t first, std::span<Stereo> out);

  std::unique_ptr<Song> song_;
  std::int64_t first_held_ = 0;
  std::vector<Stereo> held_;
};

}  // namespace tutti
