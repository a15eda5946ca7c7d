#pragma once

#include <span>

#include "shared/level/level.hpp"

namespace tutti::studio {

// From fine to coarse. Beats and bars follow the metre; the others are note values.
enum class Snap : std::uint8_t {
  off,
  frame,
  thirty_second,
  sixteenth_triplet,
  sixteenth,
  eighth_triplet,
  eighth,
  beat,
  bar
};

// Both count from 1. What lies before the first beat is in bar 0 and below.
struct BarAndBeat {
  std::int64_t bar = 1;
  double beat = 1;
};

// A level's grid of bars and beats. Without tempo changes it is 4/4 from frame 0, at the music's
// tempo or else at 120. The first change also holds before its own instant.
class TempoMap {
 public:
  struct Cell {
    LevelTime from;
    LevelTime until;
  };

  explicit TempoMap(const Level& stage);

  // There is always one.
  [[nodiscard]] const std::vector<TempoChange>& changes() const { return changes_; }
  [[nodiscard]] const TempoChange& change_at(LevelTime time) const {
    return changes_[index_at(time)];
  }
  [[nodiscard]] double frames_per_quarter(LevelTime time) const;
  [[nodiscard]] double frames_per_beat(LevelTime time) const;

  [[nodiscard]] BarAndBeat bar_at(LevelTime time) const;
  [[nodiscard]] LevelTime time_of(BarAndBeat place) const;

  // The lines of the grid on either side of an instant. One that is on a line begins its cell.
  [[nodiscard]] Cell cell_at(LevelTime time, Snap snap) const;
  [[nodiscard]] LevelTime snapped(LevelTime time, Snap snap) const;
  [[nodiscard]] LevelTime line_before(LevelTime time, Snap snap) const;

  // Where an instant of the `earlier` grid lies on this one, and how much longer a beat is there.
  [[nodiscard]] LevelTime carried_from(const TempoMap& earlier, LevelTime time) const;
  [[nodiscard]] double slowing_from(const TempoMap& earlier, LevelTime time) const;

  friend bool operator==(const TempoMap&, const TempoMap&) = default;

 private:
  [[nodiscard]] std::size_t index_at(LevelTime time) const;
  [[nodiscard]] std::size_t index_matching(const TempoMap& earlier, LevelTime time) const;
  [[nodiscard]] double quarter_of(const TempoChange& change) const;
  [[nodiscard]] double beat_of(const TempoChange& change) const;
  [[nodiscard]] double bar_of(const TempoChange& change) const;

  int fps_;
  std::vector<TempoChange> changes_;
  std::vector<std::int64_t> first_bars_;  // For each change.
};

// "24.1", or "24.1.3" on the beat's third sixteenth.
[[nodiscard]] std::string bar_and_beat_text(const TempoMap& tempo, LevelTime time);

}  // namespace tutti::studio
