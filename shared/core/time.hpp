#pragma once

#include <compare>
#include <cstdint>

namespace tutti {

inline constexpr std::int32_t kTicksPerSecond = 60;

struct TickCount {
  std::int32_t value = 0;

  friend constexpr auto operator<=>(TickCount, TickCount) = default;
};

// One step of a match, counted from 0.
struct Tick {
  std::int32_t index = 0;

  friend constexpr auto operator<=>(Tick, Tick) = default;
  friend constexpr Tick operator+(Tick from, TickCount n) { return {from.index + n.value}; }
  friend constexpr Tick operator-(Tick from, TickCount n) { return {from.index - n.value}; }
  friend constexpr TickCount operator-(Tick to, Tick from) { return {to.index - from.index}; }
  constexpr Tick& operator++() {
    ++index;
    return *this;
  }
};

// Every tick advances the playhead by a whole number of these, at any fps, speed and rewind ramp.
inline constexpr std::int64_t kUnitsPerFrame = 180'000;

// An instant or a span of a level. It is whole, so that hour three is as exact as second one.
struct LevelTime {
  std::int64_t units = 0;

  friend constexpr auto operator<=>(LevelTime, LevelTime) = default;
  friend constexpr LevelTime operator+(LevelTime a, LevelTime b) { return {a.units + b.units}; }
  friend constexpr LevelTime operator-(LevelTime a, LevelTime b) { return {a.units - b.units}; }
};

// Rounds to the nearest unit. `count` must be finite and within ±1e13.
constexpr LevelTime frames(double count) {
  const double units = count * kUnitsPerFrame;
  return {static_cast<std::int64_t>(units < 0 ? units - 0.5 : units + 0.5)};
}

constexpr double to_frames(LevelTime time) {
  return static_cast<double>(time.units) / kUnitsPerFrame;
}

constexpr LevelTime from_seconds(double seconds, int fps) { return frames(seconds * fps); }
constexpr double to_seconds(LevelTime time, int fps) { return to_frames(time) / fps; }

}  // namespace tutti
