#include "client/studio/model/track_value.hpp"

#include "shared/core/overloaded.hpp"
#include "shared/timeline/exact.hpp"

namespace tutti::studio {
namespace {

// The model lists tracks in the order of their ids.
TrackId id_of(TrackRef track) {
  const auto after = [&](TrackId first) {
    return static_cast<TrackId>(static_cast<std::size_t>(first) + track.index);
  };
  if (track.subject == Subject::camera) return after(TrackId::camera_position);
  if (track.subject == Subject::player) return after(TrackId::player_size);
  return is_object(track.subject) ? after(TrackId::position) : TrackId::background;
}

// Which of a paint's colours lies at each corner.
std::array<std::uint32_t, 4> corner_parts(PaintLayout layout) {
  if (layout == PaintLayout::flat) return {0, 0, 0, 0};
  if (layout == PaintLayout::vertical) return {0, 0, 1, 1};
  if (layout == PaintLayout::corners) return {0, 1, 2, 3};
  return {0, 1, 0, 1};
}

// Each call gives the value of one kind of track between two keys.
struct Blender {
  const Level& stage;
  TrackRef track;
  const AnyTrack& keys;
  Segment<KeyValue> segment;
  LevelTime time;
  const Dice& dice;

  template <class Value>
  [[nodiscard]] const Value& later() const {
    return std::get<Value>(segment.to->value);
  }

  template <class Value, class Field>
  [[nodiscard]] Field blend(Field Value::* field) const {
    return segment.blend([&](const AnyKey& key) { return std::get<Value>(key.value).*field; });
  }

  template <class Value, class Plain>
  [[nodiscard]] KeyValue rolled_and_blended(Plain zero) const {
    Track<Value> typed;
    for (const AnyKey& key : keys)
      typed.push_back({key.time, std::get<Value>(key.value), key.ease, key.relative});
    return Value{value_at(typed, id_of(track), dice, time, zero)};
  }

  [[nodiscard]] ColorValue blend_colors(const ColorValue& from, std::uint32_t from_part,
                                        const ColorValue& to, std::uint32_t to_part) const {
    const auto* first = std::get_if<ThemeColor>(&from);
    const auto* second = std::get_if<ThemeColor>(&to);
    if (first != nullptr && second != nullptr && first->slot == second->slot)
      return ThemeColor{first->slot,
                        clamp_to(mix(first->alpha, second->alpha, segment.share), 0, 1)};
    const Palette theme = theme_at(stage, dice.start + time);
    return in_gamut(mix(rolled(from, {dice, id_of(track), segment.from->time, from_part}, theme),
                        rolled(to, {dice, id_of(track), segment.to->time, to_part}, theme),
                        segment.share));
  }

  KeyValue operator()(const NumberValue& /*from*/) const {
    return rolled_and_blended<NumberValue>(0.0F);
  }
  KeyValue operator()(const VectorValue& /*from*/) const {
    return rolled_and_blended<VectorValue>(Vec2{});
  }
  KeyValue operator()(const ColorValue& from) const {
    return blend_colors(from, 0, later<ColorValue>(), 0);
  }

  KeyValue operator()(const Paint& from) const {
    const auto& to = later<Paint>();
    Paint paint = from.layout == PaintLayout::flat ? to : from;
    if (from.layout == to.layout) {
      paint.angle = blend(&Paint::angle);
      paint.length = max_of(blend(&Paint::length), 1e-4F);
    } else if (from.layout != PaintLayout::flat && to.layout != PaintLayout::flat) {
      const bool is_bilinear = std::max(from.layout, to.layout) <= PaintLayout::corners;
      paint = is_bilinear ? Paint{PaintLayout::corners} : segment.share < 0.5F ? from : to;
    }
    for (std::size_t corner = 0; corner < 4; ++corner) {
      const std::uint32_t from_part = corner_parts(from.layout)[corner];
      const std::uint32_t to_part = corner_parts(to.layout)[corner];
      paint.colors[corner_parts(paint.layout)[corner]] =
          blend_colors(from.colors[from_part], from_part, to.colors[to_part], to_part);
    }
    return paint;
  }

  KeyValue operator()(const FontSize& from) const {
    const Vec2 band = segment.blend([&](const AnyKey& key) {
      const auto& size = std::get<FontSize>(key.value);
      const float max = rolled(size.max, {dice, TrackId::font_size, key.time, 0});
      return Vec2{size.automatic ? rolled(size.min, {dice, TrackId::font_size, key.time, 1}) : max,
                  max};
    });
    if (!from.automatic && !later<FontSize>().automatic) return FontSize{band.y};
    return FontSize{band.y, band.x, true};
  }

  KeyValue operator()(const Uv& /*from*/) const {
    return Uv{blend(&Uv::tiling), blend(&Uv::offset)};
  }
  KeyValue operator()(const Fill& /*from*/) const {
    return Fill{clamp_to(blend(&Fill::share), 0, 1), later<Fill>().direction};
  }
  KeyValue operator()(const Appearing& /*from*/) const {
    return Appearing{clamp_to(blend(&Appearing::share), 0, 1), later<Appearing>().mode};
  }
  KeyValue operator()(const Shake& /*from*/) const {
    return Shake{blend(&Shake::intensity), blend(&Shake::speed), blend(&Shake::x),
                 blend(&Shake::y)};
  }
  KeyValue operator()(const ScreenLimit& /*from*/) const {
    return steady_camera_at(stage, dice.seed, time).screen_limit;
  }

  KeyValue operator()(const PostValue& from) const {
    Scene scene;
    set_level_tracks(scene, stage, dice.seed, time);
    const auto shown = std::ranges::find(scene.post, static_cast<PostEffect>(track.index),
                                         &ScenePostEffect::effect);
    if (shown == scene.post.end()) return from;
    PostValue value;
    for (const PostSetting& setting : shown->parameters) {
      value.parameters.push_back(
          std::visit(Overloaded{[](float plain) { return PostParameter{NumberValue{plain}}; },
                                [](Vec2 plain) { return PostParameter{VectorValue{plain}}; },
                                [](Color plain) { return PostParameter{ColorValue{plain}}; },
                                [](const auto& other) { return PostParameter{other}; }},
                     setting));
    }
    return value;
  }

  KeyValue operator()(const std::string& theme) const { return theme; }
  KeyValue operator()(bool on) const { return KeyValue{std::in_place_type<bool>, on}; }
  KeyValue operator()(const Checkpoint& /*from*/) const { return Checkpoint{}; }
};

}  // namespace

KeyValue track_value(const Draft& draft, TrackRef track, LevelTime time, const Dice& dice) {
  const AnyTrack keys = read_track(draft, track);
  if (keys.empty()) return info_of(track).fallback;
  const Blender blender{*draft.stage, track, keys, segment_at(keys, time), time, dice};
  return std::visit(blender, blender.segment.from->value);
}

}  // namespace tutti::studio
