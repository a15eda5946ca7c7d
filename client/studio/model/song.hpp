#pragma once

#include "client/studio/model/project.hpp"

namespace tutti::studio {

struct Waveform {
  static constexpr int kBinsPerSecond = 200;

  // Empty if the file is no song.
  static Waveform of(ByteView song);
  // The loudest between two instants of the song, from 0 to 1.
  [[nodiscard]] float peak(double from_seconds, double to_seconds) const;

  std::vector<float> bins;  // Root mean squares, over the greatest of them.
};

struct Tempo {
  float bpm = 0;
  float first_beat = 0;  // In seconds.
};

// From 80 to 180 beats a minute, so a song outside that gets half or twice its own. Nothing where
// no steady beat stands out.
[[nodiscard]] std::optional<Tempo> guess_tempo(const Waveform& waveform);

// Copies the song into the level, and sets the grid and the length from it. The objects that a new
// level starts with move onto that grid; for any others the editor offers it.
Status choose_song(Project& project, const fs::path& path);

// The level's length at which its song ends, if it has one.
[[nodiscard]] std::optional<LevelTime> end_of_song(const Level& stage, const MediaFiles& media);

}  // namespace tutti::studio
