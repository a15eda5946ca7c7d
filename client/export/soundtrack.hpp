#pragma once

#include "client/audio/song_reader.hpp"
#include "client/export/footage.hpp"

namespace tutti {

// A subject's music as its playhead plays it, at the match's speed and through its rewinds.
class Soundtrack {
 public:
  // Null if the level has no music. `subject` must outlive it.
  static Result<std::unique_ptr<Soundtrack>> open(const Subject& subject, double from_seconds,
                                                  double until_seconds);
  Soundtrack(const Subject& subject, SongReader song, double from_seconds, double until_seconds);

  static constexpr int kSampleRate = 48'000;
  // The next tick's sound, as 16-bit stereo; nothing at the end.
  ByteView next();

 private:
  double song_sample_at(double seconds);

  const Level& level_;
  Footage footage_;
  SongReader song_;
  double seconds_;
  double until_seconds_;
  std::array<std::int16_t, 2 * kSampleRate / kTicksPerSecond> samples_{};
};

}  // namespace tutti
