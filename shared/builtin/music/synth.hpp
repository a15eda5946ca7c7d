#pragma once

#include <cstdint>
#include <vector>

// The instruments of the built-in songs. A song's digest is part of its level's id, so all here is
// plain arithmetic that gives the same bits everywhere.
namespace tutti::builtin {

inline constexpr int kSongRate = 24'000;

using Samples = std::vector<float>;

enum class Voice : std::uint8_t {
  lead,
  bell,
  pluck,
  pad,
  bass,
  // From here on they have no pitch.
  kick,
  snare,
  hat,
  open_hat,
  crash,
  riser,
};

// One note, held for `held` samples and then left to die away. `pitch` is a MIDI number.
[[nodiscard]] Samples play_note(Voice voice, int pitch, int held);

}  // namespace tutti::builtin
