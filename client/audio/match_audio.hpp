#pragma once

#include <memory>

#include "client/audio/effects.hpp"
#include "client/audio/output_watch.hpp"
#include "shared/core/result.hpp"
#include "shared/level/level.hpp"

// The game's sound. MatchAudio plays a level's song in step with the playhead, and the effects over
// it. SongReader gives a song's samples to the studio and to videos.
namespace tutti {

struct AudioSettings {
  float master_volume = 1;  // Each from 0 to 1.
  float music_volume = 1;
  float effects_volume = 1;
  // How much later the sound reaches the ear than the driver says, as with wireless headphones.
  // The music is played that much earlier.
  double offset_seconds = 0;
};

// All that the game sounds. Make one for the whole run, and use it from one thread. Without a
// device or a song every call is still fine, and does nothing.
class MatchAudio {
 public:
  explicit MatchAudio(const AudioSettings& settings = {});
  ~MatchAudio();

  // Says why nothing will be heard, if so.
  [[nodiscard]] Status device_status() const;
  void configure(const AudioSettings& settings);
  // Call it once a frame. If the system's output has changed, the sound goes on at the new one.
  void follow_output();

  // Replaces the song, which is silent until `follow`. A level without music is fine.
  Status load_music(const std::optional<Music>& music, std::shared_ptr<const MediaFiles> media);

  // Call each frame with the instant being drawn, in seconds of the level (negative in a
  // countdown), and Match::playhead_rate(), or 0 while paused. Between calls the music runs on.
  void follow(double playhead_seconds, float rate);
  // Fades out, until the next `follow`.
  void stop_music();

  void play(Effect effect);

 private:
  struct Output;
  void open_output();

  AudioSettings settings_;
  std::optional<Music> music_;
  std::shared_ptr<const MediaFiles> media_;
  std::unique_ptr<Output> output_;  // Null without a device.
  std::optional<OutputWatch> watch_;
};

}  // namespace tutti
