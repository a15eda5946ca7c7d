#pragma once

#include <array>
#include <string_view>

#include "shared/builtin/music/synth.hpp"
#include "shared/core/bytes.hpp"

namespace tutti::builtin {

// What one voice plays, over and over. Each character is a step: '.' rests, '-' holds, and a hex
// digit strikes. Spaces only help the eye. For a drum the digit is its force, up to 9; for the lead
// and the bell a degree of the key's scale; for the others a degree counted from the chord's root.
struct Part {
  Voice voice = Voice::lead;
  std::string_view steps;
  int steps_per_beat = 4;
};

// It lasts until the next one starts, and each but the first is led in by a riser and a crash.
struct Passage {
  int first_beat = 0;
  std::string_view chords;  // One a bar, over and over: the degree of each triad's root.
  std::vector<Part> parts;
};

// A song in four-four time.
struct Score {
  int bpm = 0;    // A sixteenth note must be a whole number of samples.
  int tonic = 0;  // The MIDI number of the melody's degree 0.
  int beats = 0;
  std::vector<Passage> passages;
  std::array<int, 7> scale{0, 2, 3, 5, 7, 8, 10};  // Semitones above the tonic: a natural minor.
};

// A WAV file of one 16-bit channel.
[[nodiscard]] Bytes record_song(const Score& score);

}  // namespace tutti::builtin
