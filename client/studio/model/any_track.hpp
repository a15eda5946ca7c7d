#pragma once

#include "client/studio/model/edit.hpp"

// Every track of the level in one form, so that commands and panels treat them all alike.
namespace tutti::studio {

// A text names a theme. The checkpoints count as a track, whose keys give them their times.
using KeyValue =
    std::variant<NumberValue, VectorValue, ColorValue, Paint, Uv, FontSize, Fill, Appearing, Shake,
                 ScreenLimit, std::string, bool, PostValue, Checkpoint>;
using AnyKey = Key<KeyValue>;
using AnyTrack = Track<KeyValue>;

struct TrackRef {
  Subject subject{};
  std::size_t index = 0;  // In tracks_of(subject).

  friend auto operator<=>(const TrackRef&, const TrackRef&) = default;
};

struct KeyRef {
  TrackRef track;
  LevelTime time;  // In the track's own time.

  friend auto operator<=>(const KeyRef&, const KeyRef&) = default;
};

struct TrackInfo {
  // Switches and checkpoints hold until the next.
  [[nodiscard]] bool has_ease() const {
    return !std::holds_alternative<bool>(fallback) && !std::holds_alternative<Checkpoint>(fallback);
  }

  std::string_view name;  // As in the file.
  KeyValue fallback;
};

[[nodiscard]] std::span<const TrackInfo> tracks_of(Subject subject);
[[nodiscard]] inline const TrackInfo& info_of(TrackRef track) {
  return tracks_of(track.subject)[track.index];
}
[[nodiscard]] std::optional<TrackRef> find_track(Subject subject, std::string_view name);
// Whether the track has any effect on that object: a shape has no font size.
[[nodiscard]] bool applies_to(TrackRef track, const Draft& draft);

[[nodiscard]] AnyTrack read_track(const Draft& draft, TrackRef track);
[[nodiscard]] AnyTrack read_track(Edit& edit, TrackRef track);
// The keys must be in order, and hold the track's kind of value.
void write_track(Edit& edit, TrackRef track, const AnyTrack& keys);
[[nodiscard]] std::optional<AnyKey> find_key(const Draft& draft, KeyRef key);

}  // namespace tutti::studio
