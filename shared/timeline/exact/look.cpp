#include "shared/timeline/exact/look.hpp"

#include "shared/timeline/exact/track.hpp"

namespace tutti {
namespace {

CornerColors corners_of_key(const Key<Paint>& key, const Dice& dice, const Palette& theme) {
  const auto color = [&](std::uint32_t part) {
    return rolled(key.value.colors[part], {dice, TrackId::color, key.time, part}, theme);
  };
  const Color first = color(0);
  if (key.value.layout == PaintLayout::flat) return {first, first, first, first};
  const Color second = color(1);
  if (key.value.layout == PaintLayout::vertical) return {first, first, second, second};
  if (key.value.layout == PaintLayout::corners) return {first, second, color(2), color(3)};
  return {first, second, first, second};
}

Gradient gradient_of(const Paint& paint) {
  if (paint.layout == PaintLayout::angled)
    return {Gradient::Kind::angled, paint.angle, paint.length};
  if (paint.layout == PaintLayout::radial)
    return {Gradient::Kind::radial, paint.angle, paint.length};
  return {};
}

// Two gradients that read their corners in different ways can only meet in one flat colour.
bool passes_through_flat(const Paint& from, const Paint& to) {
  return from.layout != PaintLayout::flat && to.layout != PaintLayout::flat &&
         gradient_of(from).kind != gradient_of(to).kind;
}

Color mean_of(const CornerColors& colors) {
  return mix(mix(colors[0], colors[1], 0.5F), mix(colors[2], colors[3], 0.5F), 0.5F);
}

CornerColors blend_corners(const Segment<Paint>& segment, const Dice& dice, const Palette& theme) {
  CornerColors colors = corners_of_key(*segment.from, dice, theme);
  if (segment.from == segment.to) return colors;
  CornerColors arriving = corners_of_key(*segment.to, dice, theme);
  float share = segment.share;
  if (passes_through_flat(segment.from->value, segment.to->value)) {
    const bool is_leaving = share < 0.5F;
    const Color middle = mix(mean_of(colors), mean_of(arriving), 0.5F);
    (is_leaving ? arriving : colors).fill(middle);
    share = is_leaving ? 2 * share : 2 * share - 1;
  }
  for (std::size_t corner = 0; corner < colors.size(); ++corner) {
    colors[corner] = in_gamut(mix(colors[corner], arriving[corner], share));
  }
  return colors;
}

Gradient blend_gradient(const Segment<Paint>& segment) {
  const Gradient from = gradient_of(segment.from->value);
  const Gradient to = gradient_of(segment.to->value);
  if (segment.from == segment.to || segment.to->value.layout == PaintLayout::flat) return from;
  if (segment.from->value.layout == PaintLayout::flat) return to;
  if (from.kind != to.kind) return segment.share < 0.5F ? from : to;
  return {to.kind, mix(from.angle, to.angle, segment.share),
          mix(from.length, to.length, segment.share)};
}

bool is_opaque(const CornerColors& colors) {
  return std::ranges::all_of(colors, [](Color color) { return color.a >= 1; });
}

Uv blend_uv(const Segment<Uv>& segment) {
  return {segment.blend([](const auto& key) { return key.value.tiling; }),
          segment.blend([](const auto& key) { return key.value.offset; })};
}

// The smallest and the largest size, as x and y.
Vec2 font_band_of_key(const Key<FontSize>& key, const Dice& dice) {
  const float max = rolled(key.value.max, {dice, TrackId::font_size, key.time, 0});
  if (!key.value.automatic) return {max, max};
  return {rolled(key.value.min, {dice, TrackId::font_size, key.time, 1}), max};
}

// For `fill` and `appearing`: the share blends, and the rest is the later key's.
template <class Value>
Value share_at(const Track<Value>& track, LevelTime time) {
  if (track.empty()) return {};
  const Segment segment = segment_at(track, time);
  Value value = segment.to->value;
  value.share = clamp_to(segment.blend([](const auto& key) { return key.value.share; }), 0, 1);
  return value;
}

SceneText text_at(const Object& object, const Dice& dice, LevelTime time) {
  SceneText text{.fill = share_at(object.fill, time),
                 .appearing = share_at(object.appearing, time)};
  if (!object.font_size.empty()) {
    const Vec2 band = segment_at(object.font_size, time).blend([&](const auto& key) {
      return font_band_of_key(key, dice);
    });
    text.max_font_size = max_of(band.y, 0);
    text.min_font_size = clamp_to(band.x, 0, text.max_font_size);
  }
  return text;
}

constexpr Affine kNowhere{{0, 0}, {0, 0}, {0, 0}};

bool uses_theme(const Key<Paint>& key) {
  return std::ranges::any_of(key.value.colors, [](const ColorValue& color) {
    return std::holds_alternative<ThemeColor>(color);
  });
}

// A track stands still before its first key and after its last.
template <class Value>
void cut_to_track(Stillness& still, const Track<Value>& track, LevelTime start, LevelTime time) {
  if (track.size() < 2) return;
  const LevelTime first = start + track.front().time;
  const LevelTime last = start + track.back().time;
  if (time >= first) still.from = std::max(still.from, std::min(time, last));
  if (time < last) still.until = std::min(still.until, std::max(time + LevelTime{1}, first));
}

}  // namespace

bool is_armed(const Instance& instance, const Moment& moment, const Palette& theme) {
  const Object& object = *instance.object;
  if (object.hurts_when == HurtsWhen::always || object.color.empty()) return true;
  const Segment segment = segment_at(object.color, moment.time - instance.start);
  return is_opaque(blend_corners(segment, dice_of(instance, moment.seed), theme));
}

void paint(SceneObject& entry, SceneLook& look, const BakedLevel& baked, bool is_finite,
           const Moment& moment, const Palette& theme) {
  const Instance& instance = moment.instances[entry.instance];
  const Object& object = *instance.object;
  const LevelTime time = moment.time - instance.start;
  if (!object.color.empty()) {
    const Segment segment = segment_at(object.color, time);
    look.colors = blend_corners(segment, dice_of(instance, moment.seed), theme);
    look.gradient = blend_gradient(segment);
  }
  if (!object.uv.empty()) look.uv = blend_uv(segment_at(object.uv, time));
  entry.drawn = is_finite && (is_text(object) || baked.shape(entry.instance) != nullptr);
  entry.hurts = is_finite && baked.collider(entry.instance) != nullptr &&
                (object.hurts_when == HurtsWhen::always || is_opaque(look.colors));
}

void add_text(Scene& scene, SceneObject& entry, const Pose& pose, const Moment& moment) {
  const Instance& instance = moment.instances[entry.instance];
  entry.text = static_cast<std::uint32_t>(scene.texts.size());
  SceneText& text = scene.texts.emplace_back(
      text_at(*instance.object, dice_of(instance, moment.seed), moment.time - instance.start));
  text.instance = entry.instance;
  text.size = entry.drawn ? pose.size : Vec2{};
  text.frame =
      entry.drawn ? Affine{pose.frame.x_axis, pose.frame.y_axis, entry.box.origin} : kNowhere;
}

void add_to_scene(Scene& scene, const BakedLevel& baked, InstanceIndex index, const Pose& pose,
                  const Moment& moment) {
  const std::optional<Affine> box = box_of(pose);
  SceneObject& entry = scene.objects.emplace_back();
  entry.instance = index;
  entry.look = static_cast<std::uint32_t>(scene.looks.size());
  entry.box = box.value_or(kNowhere);
  paint(entry, scene.looks.emplace_back(), baked, box.has_value(), moment, scene.theme);
  if (is_text(*moment.instances[index].object)) add_text(scene, entry, pose, moment);
}

Stillness stillness_at(const Instance& instance, LevelTime time) {
  const Object& object = *instance.object;
  if (is_text(object)) return {};
  Stillness still{instance.alive_from, instance.alive_until};
  cut_to_track(still, object.color, instance.start, time);
  cut_to_track(still, object.uv, instance.start, time);
  still.is_themed =
      !object.color.empty() && (object.color.size() > 2 || uses_theme(object.color.front()) ||
                                uses_theme(object.color.back()));
  return still;
}

}  // namespace tutti
