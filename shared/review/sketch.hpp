#pragma once

// A sketch is a few samples of a run's gestures: about 160 bytes that tell whether another run may
// be a copy of it. Databases store sketches, so a change here needs a migration.

#include <array>
#include <span>
#include <vector>

#include "shared/review/gesture_reader.hpp"

namespace tutti {

// It is empty for a run that is too short to be compared.
[[nodiscard]] Bytes sketch_of(const InputSignature& signature);

// Holds a few runs against one sketch after another.
class SketchScreen {
 public:
  struct Likeness {
    std::size_t run = 0;  // It counts the runs in the order of their adding.
    double share = 0;     // How many of the samples match at the best shift: at least a half.
  };

  void add(const InputSignature& run);
  // Gives the runs that look like the sketch, until the next call. Any bytes are a sketch.
  [[nodiscard]] std::span<const Likeness> runs_like(ByteView sketch);

 private:
  // Eight runs are probed at once, one in each bit of a byte.
  struct Panel {
    // The first gesture that each run is too short to be held against.
    std::vector<std::uint32_t> ends;
    // For each kind of gesture, it has a byte for each tick, with the runs that made one near it.
    std::array<Bytes, kGestureKinds> near;
  };
  struct Samples;

  bool probe(std::size_t panel, const Samples& samples);

  std::vector<Panel> panels_;
  std::vector<Likeness> found_;
};

}  // namespace tutti
