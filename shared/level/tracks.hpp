#pragma once

#include <string_view>

#include "shared/level/level.hpp"

namespace tutti {

using PostTracks = decltype(Level::post);

inline constexpr Vec2 kBoxCentre{0.5F, 0.5F};
inline constexpr Shake kNoShake{.intensity = 0};

// `list` calls `visit(name, member, fallback)` for each track that the record holds directly. An
// empty track stands for its `fallback`.
template <class Record>
struct TracksOf {
  static void list(auto&& /*visit*/) {}
};

template <>
struct TracksOf<Object> {
  static void list(auto&& visit) {
    visit("position", &Object::position, Vec2{});
    visit("rotation", &Object::rotation, 0.0F);
    visit("scale", &Object::scale, Vec2{1, 1});
    visit("size", &Object::size, Vec2{1, 1});
    visit("anchor_min", &Object::anchor_min, kBoxCentre);
    visit("anchor_max", &Object::anchor_max, kBoxCentre);
    visit("pivot", &Object::pivot, kBoxCentre);
    visit("color", &Object::color, Paint{});
    visit("uv", &Object::uv, Uv{});
    visit("font_size", &Object::font_size, FontSize{});
    visit("fill", &Object::fill, Fill{});
    visit("appearing", &Object::appearing, Appearing{});
  }
};

template <>
struct TracksOf<CameraTracks> {
  static void list(auto&& visit) {
    visit("position", &CameraTracks::position, Vec2{});
    visit("rotation", &CameraTracks::rotation, 0.0F);
    visit("zoom", &CameraTracks::zoom, 10.0F);
    visit("pivot", &CameraTracks::pivot, kBoxCentre);
    visit("shake", &CameraTracks::shake, kNoShake);
  }
};

template <>
struct TracksOf<PlayerTracks> {
  static void list(auto&& visit) {
    visit("size", &PlayerTracks::size, 1.0F);
    visit("speed", &PlayerTracks::speed, 1.0F);
    visit("visible", &PlayerTracks::visible, true);
    visit("control", &PlayerTracks::control, true);
    visit("collision", &PlayerTracks::collision, true);
  }
};

template <>
struct TracksOf<Level> {
  static void list(auto&& visit) {
    visit("background", &Level::background, kBlack);
    visit("theme", &Level::theme, std::string{});
    visit("screen_limit", &Level::screen_limit, ScreenLimit{});
  }
};

// Calls `visit(name, track)` for each of them.
template <class Record>
void for_each_track(const Record& record, auto&& visit) {
  TracksOf<Record>::list([&](std::string_view name, auto member, const auto& /*fallback*/) {
    visit(name, record.*member);
  });
}

// Whether the track can be written as its one value alone.
template <class Value>
bool is_bare(const Track<Value>& track) {
  return track.size() == 1 && track[0].time == LevelTime{} && track[0].ease == Ease{} &&
         !track[0].relative;
}

template <class Value>
bool is_default(const Track<Value>& track, const std::type_identity_t<Value>& fallback) {
  return track.empty() || (is_bare(track) && track[0].value == fallback);
}

inline PostValue switched_off(PostEffect effect) {
  return {.enabled = false, .parameters = default_value(effect).parameters};
}

}  // namespace tutti
