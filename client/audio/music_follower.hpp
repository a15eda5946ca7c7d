#pragma once

#include <optional>

#include "client/audio/song_reader.hpp"

namespace tutti {

// Where the song should stand. Instants are seconds of any one steady clock.
struct SongCue {
  double given_at = 0;
  double song_seconds = 0;
  double rate = 0;  // Seconds of the song in one of the clock.
};

// Turns a song into the sound that keeps time with its cues. It has no device, thread or clock.
// A small error is worked off by playing slightly faster or slower, a large one by a crossfade.
class MusicFollower {
 public:
  MusicFollower(SongReader song, int output_rate);

  // The next block of sound, 10 to 25 ms long. `heard_at` is when its first sample will be heard,
  // and may be off by a driver's period either way.
  void render(const SongCue& cue, double heard_at, std::span<Stereo> out);

  // How often it has had to skip while it could be heard.
  [[nodiscard]] int skips() const { return skips_; }

 private:
  struct Needle {
    double seconds = 0;
    double speed = 0;
    float gain = 0;
  };

  double steadied(double heard_at, double duration);
  void skip_to(const Needle& fresh, std::span<Stereo> out);
  // Adds to `out` and moves the needle on, while its gain goes to `end_gain`.
  void mix(Needle& needle, float end_gain, std::span<Stereo> out);

  SongReader song_;
  double output_rate_;
  Needle needle_;
  std::optional<double> next_heard_at_;
  double rate_ = 0;
  double slowing_left_ = 0;  // Seconds for which a rewind's slowing down counts as going on.
  double smooth_error_ = 0;
  int skips_ = 0;
};

}  // namespace tutti
