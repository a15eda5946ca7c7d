#pragma once

#include "shared/sim/match.hpp"

// Every number that a build computed for one instant, labelled, so that two builds can be compared.
namespace tutti {

// From causes to effects, so that the first one that differs is the one to look at. The numbers are
// stored in desync reports.
// clang-format off
enum class ReadingTrack : std::uint8_t {
  playhead, theme, background, camera, player, post,
  alive, position, rotation, scale, size, anchor_min, anchor_max, pivot,
  color, uv, text, box, flags,
  avatar_position, avatar_counts, avatar_timers, avatar_directions,
};
// clang-format on

struct Reading {
  ReadingTrack track = ReadingTrack::playhead;
  std::uint32_t subject = 0;  // An instance or a slot, where the track has one.
  float value = 0;
};

// Ordered by track, then by subject.
[[nodiscard]] std::vector<Reading> take_readings(const Match& match, Timeline& timeline);

struct Difference {
  std::string subject;  // "object 'ball'", "avatar 2" or "the level".
  std::string track;
  std::vector<float> theirs;
  std::vector<float> ours;
};

// `ours` must come from take_readings, on a level with these `instances`.
[[nodiscard]] std::optional<Difference> first_difference(std::span<const Reading> theirs,
                                                         std::span<const Reading> ours,
                                                         std::span<const Instance> instances);

}  // namespace tutti
