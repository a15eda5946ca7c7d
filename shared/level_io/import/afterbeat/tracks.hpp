#pragma once

#include "shared/level/values.hpp"
#include "shared/level_io/import/afterbeat/source.hpp"
#include "shared/level_io/losses.hpp"

// Turns keyframes into our tracks.
namespace tutti::afterbeat {

inline constexpr int kFps = 60;

// Our themes hold that game's object colours first, then its background, then its effect colours.
inline constexpr std::uint8_t kPaletteSize = 9;
inline constexpr std::uint8_t kBackgroundSlot = kPaletteSize;
inline constexpr std::uint8_t kFirstEffectSlot = kBackgroundSlot + 1;

// Times far beyond any level are cut to one that our model takes.
[[nodiscard]] LevelTime level_time(double seconds);
[[nodiscard]] float radians(float degrees);
[[nodiscard]] std::uint8_t palette_slot(float index);
[[nodiscard]] Ease ease_of(const Keyframe& key, Losses& losses);

// `value_of` makes each key's value. Keys that share a time are parted by one unit.
template <class ValueOf, class Value = std::invoke_result_t<ValueOf, const Keyframe&>>
Track<Value> track_of(const Keyframes& keys, Losses& losses, ValueOf value_of) {
  Track<Value> track;
  track.reserve(keys.size());
  for (const Keyframe& key : keys) {
    LevelTime time = level_time(key.time);
    if (!track.empty() && time <= track.back().time) time = track.back().time + LevelTime{1};
    track.push_back({time, value_of(key), ease_of(key, losses)});
  }
  return track;
}

[[nodiscard]] Track<VectorValue> vector_track(const Keyframes& keys, Losses& losses);
// Each key holds an angle, as the camera's do.
[[nodiscard]] Track<NumberValue> angle_track(const Keyframes& keys, Losses& losses);
// Each key adds to the one before, as an object's do.
[[nodiscard]] Track<NumberValue> turn_track(const Keyframes& keys, Dialect dialect, Losses& losses);

}  // namespace tutti::afterbeat
