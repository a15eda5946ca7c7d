#pragma once

#include <limits>
#include <memory>
#include <span>

#include "shared/core/bytes.hpp"

namespace tutti {

struct SoundFormat {
  static constexpr std::int64_t kUnknownLength = std::numeric_limits<std::int64_t>::max();

  int sample_rate = 0;
  int channels = 0;
  // In samples of each channel. A file that was cut short states more than it holds.
  std::int64_t stated_length = 0;
};

// One stream of sound in memory, with its decoder.
class SoundStream {
 public:
  SoundStream() = default;
  SoundStream(const SoundStream&) = delete;
  SoundStream& operator=(const SoundStream&) = delete;
  virtual ~SoundStream() = default;

  [[nodiscard]] virtual SoundFormat format() const = 0;
  // Decodes from the sample `first` on, with the channels interleaved. Gives the number of samples,
  // which falls short where the stream ends or is damaged. Reading onwards is cheap; a jump seeks.
  virtual std::int64_t read(std::int64_t first, std::span<float> into) = 0;
};

// Null for a file that libsndfile cannot read. Here and below, `file` must outlive the streams.
[[nodiscard]] std::unique_ptr<SoundStream> open_with_sndfile(ByteView file);
// For MP3, of which libsndfile plays only as much as it estimates from the first frame. It gives no
// stream for a file of another kind, and a short second one where the sample rate changes.
[[nodiscard]] std::vector<std::unique_ptr<SoundStream>> open_with_mpg123(ByteView file);

}  // namespace tutti
