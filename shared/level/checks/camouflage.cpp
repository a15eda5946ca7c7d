#include "shared/level/checks/camouflage.hpp"

#include <algorithm>
#include <cmath>

namespace tutti {
namespace {

// The two keys that a track blends at some time, and the second one's share.
template <class Value>
struct KeyBlend {
  const Value& from;
  const Value& to;
  float share = 0;
};

template <class Value>
KeyBlend<Value> blend_at(const Track<Value>& track, LevelTime time, const Value& fallback) {
  if (track.empty()) return {fallback, fallback};
  const auto next = std::ranges::upper_bound(track, time, {}, &Key<Value>::time);
  if (next == track.begin()) return {next->value, next->value};
  const Key<Value>& last = *std::prev(next);
  if (next == track.end()) return {last.value, last.value};
  const float passed = static_cast<float>((time - last.time).units) /
                       static_cast<float>((next->time - last.time).units);
  return {last.value, next->value, eased(next->ease, passed)};
}

Color slot_color(const Level& level, const std::string& theme, std::size_t slot) {
  const auto found = level.themes.find(theme);
  return found != level.themes.end() && slot < found->second.size() ? found->second[slot] : kWhite;
}

// Nothing for a random colour.
std::optional<Color> fixed_color(const Level& level, const ColorValue& value, LevelTime time) {
  if (const auto* const plain = std::get_if<Color>(&value)) return *plain;
  const auto* const themed = std::get_if<ThemeColor>(&value);
  if (themed == nullptr) return std::nullopt;
  const std::string no_theme;
  const KeyBlend<std::string> themes = blend_at(level.theme, time, no_theme);
  Color color = mix(slot_color(level, themes.from, themed->slot),
                    slot_color(level, themes.to, themed->slot), themes.share);
  color.a *= themed->alpha;
  return color;
}

std::optional<Color> blended_color(const Level& level, const KeyBlend<ColorValue>& blend,
                                   LevelTime time) {
  const std::optional<Color> from = fixed_color(level, blend.from, time);
  const std::optional<Color> to = fixed_color(level, blend.to, time);
  if (!from || !to) return std::nullopt;
  return mix(*from, *to, blend.share);
}

const ColorValue& paint_color(const Paint& paint, std::size_t corner) {
  if (paint.layout == PaintLayout::flat) return paint.colors[0];
  return paint.colors.at(paint.layout == PaintLayout::corners ? corner : corner % 2);
}

bool look_alike(Color one, Color other) {
  constexpr float kUnnoticed = 8.0F / 255;
  return std::abs(one.r - other.r) <= kUnnoticed && std::abs(one.g - other.g) <= kUnnoticed &&
         std::abs(one.b - other.b) <= kUnnoticed;
}

bool is_camouflaged(const Level& level, const Instance& hazard, LevelTime time) {
  const ColorValue black = kBlack;
  const std::optional<Color> background =
      blended_color(level, blend_at(level.background, time, black), time);
  if (!background) return false;
  const Paint white;
  const KeyBlend<Paint> paints = blend_at(hazard.object->color, time - hazard.start, white);
  for (std::size_t corner = 0; corner < white.colors.size(); ++corner) {
    const std::optional<Color> color = blended_color(
        level, {paint_color(paints.from, corner), paint_color(paints.to, corner), paints.share},
        time);
    if (!color || !look_alike(*color, *background)) return false;
    // What is quite clear is a hitbox, and what is faded may be harmless.
    const bool is_harmless = hazard.object->hurts_when == HurtsWhen::opaque && color->a < 1;
    if (color->a <= 0 || is_harmless) return false;
  }
  return true;
}

// Adds the times of the track's first `limit` keys within the hazard's life.
template <class Value>
void add_key_times(std::vector<LevelTime>& times, const Track<Value>& track, LevelTime origin,
                   const Instance& hazard, std::size_t limit) {
  auto key = std::ranges::upper_bound(track, hazard.alive_from - origin, {}, &Key<Value>::time);
  for (; key != track.end() && origin + key->time < hazard.alive_until && limit > 0; ++key) {
    times.push_back(origin + key->time);
    --limit;
  }
}

}  // namespace

std::optional<LevelTime> first_time_camouflaged(const Level& level, const Instance& hazard) {
  constexpr std::size_t kMostStageKeys = 64;
  const Object& object = *hazard.object;
  if (std::holds_alternative<NoShape>(object.shape) || !object.texture.empty()) return {};
  if (hazard.alive_from >= hazard.alive_until) return {};
  std::vector<LevelTime> times{hazard.alive_from, hazard.alive_until};
  add_key_times(times, object.color, hazard.start, hazard, object.color.size());
  add_key_times(times, level.background, {}, hazard, kMostStageKeys);
  add_key_times(times, level.theme, {}, hazard, kMostStageKeys);
  std::ranges::sort(times);

  const LevelTime shortest{level.fps * kUnitsPerFrame / 10};
  std::optional<LevelTime> since;
  for (std::size_t i = 0; i + 1 < times.size(); ++i) {
    if (times[i] == times[i + 1]) continue;
    const bool holds = is_camouflaged(level, hazard, times[i]) &&
                       is_camouflaged(level, hazard, times[i + 1] - LevelTime{1});
    since = holds ? std::optional{since.value_or(times[i])} : std::nullopt;
    if (since && times[i + 1] - *since >= shortest) return since;
  }
  return std::nullopt;
}

}  // namespace tutti
