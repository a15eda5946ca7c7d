#pragma once

#include <array>
#include <deque>
#include <memory>

#include "client/audio/effect_cues.hpp"
#include "client/audio/song_reader.hpp"
#include "client/export/footage.hpp"

namespace tutti {

// Gives the subject's song, or nothing if it has none.
Result<std::optional<SongReader>> open_song_of(const Subject& subject);

// A subject's music as its playhead plays it, at the match's speed and through its rewinds, and
// over that the sound effects of a replay.
class Soundtrack {
 public:
  static constexpr int kSampleRate = 48'000;

  // `subject` must outlive it. Dashes and hits sound for the avatar that is `followed`.
  Soundtrack(const Subject& subject, std::optional<SongReader> song, std::optional<Slot> followed,
             double from_seconds, double until_seconds);

  // The next tick's sound, as 16-bit stereo; nothing at the end.
  ByteView next();

 private:
  static constexpr std::size_t kTickSamples = kSampleRate / kTicksPerSecond;
  using Block = std::array<Stereo, kTickSamples>;

  [[nodiscard]] double song_sample_at(LevelTime playhead) const;
  void add_song(Block& block, LevelTime from, LevelTime until);
  void start_effects(const Match& match);

  const Level& level_;
  Footage footage_;
  std::optional<SongReader> song_;
  std::optional<Slot> followed_;
  double seconds_;
  double until_seconds_;
  EffectCues cues_;
  std::deque<float> effects_ahead_;  // What has started and is yet to be heard.
  std::array<std::int16_t, 2 * kTickSamples> samples_{};
};

}  // namespace tutti
