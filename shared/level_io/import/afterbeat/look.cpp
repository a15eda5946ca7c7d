#include "shared/level_io/import/afterbeat/look.hpp"

#include <algorithm>

#include "shared/core/text.hpp"
#include "shared/level/limits.hpp"
#include "shared/level_io/import/afterbeat/tracks.hpp"

namespace tutti::afterbeat {
namespace {

constexpr float kHelperOpacity = 0.35F;
constexpr float kFontSize = 2;

float opacity_of(const Keyframe& key, Dialect dialect) {
  return dialect == Dialect::legacy ? 1 : clamp_to(key.value(1, 100) / 100, 0, 1);
}

Paint paint_of(const Keyframe& key, const SourceObject& source, float alpha, float box_size) {
  constexpr float kShortestGradient = 0.001F;
  Paint paint{.colors = {ThemeColor{palette_slot(key.value(0)), alpha}}};
  const GradientType type = source.gradient;
  if (type <= GradientType::none || type > GradientType::reversed_radial) return paint;
  paint.colors[1] = ThemeColor{palette_slot(key.value(2)), alpha};
  if (type == GradientType::reversed_linear || type == GradientType::reversed_radial) {
    std::swap(paint.colors[0], paint.colors[1]);
  }
  paint.layout = type >= GradientType::radial ? PaintLayout::radial : PaintLayout::angled;
  if (paint.layout == PaintLayout::angled) paint.angle = radians(source.gradient_angle);
  paint.length = max_of(source.gradient_length, kShortestGradient) / box_size;
  return paint;
}

Track<Paint> color_track(const SourceObject& source, Dialect dialect, float box_size,
                         Losses& losses) {
  static const Keyframes first_slot(1);
  const float faintness = source.type == ObjectType::helper ? kHelperOpacity : 1;
  return track_of(source.color.empty() ? first_slot : source.color, losses, [&](const auto& key) {
    return paint_of(key, source, faintness * opacity_of(key, dialect), box_size);
  });
}

// The length of the TextMeshPro tag that starts `text`, or 0: "a < b > c" and "<3" hold none.
std::size_t leading_tag_size(std::string_view text) {
  constexpr std::size_t kLongestTag = 128;
  if (text.size() < 3 || text[0] != '<') return 0;
  const char first = text[1];
  const bool is_letter = (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z');
  if (!is_letter && first != '/' && first != '#') return 0;
  const std::size_t end = text.substr(0, kLongestTag).find_first_of("<>", 1);
  return end != std::string_view::npos && text[end] == '>' ? end + 1 : 0;
}

std::string without_tags(std::string_view text, Losses& losses) {
  std::string plain;
  bool was_styled = false;
  while (!text.empty()) {
    const std::string_view tag = text.substr(0, leading_tag_size(text));
    if (tag.empty()) {
      plain += text.front();
    } else if (tag == "<br>") {
      plain += '\n';
    } else {
      was_styled = true;
    }
    text.remove_prefix(std::max<std::size_t>(tag.size(), 1));
  }
  if (was_styled) losses.add("texts that lost their style tags");
  return plain;
}

std::string within_text_limit(std::string text, Losses& losses) {
  if (text.size() <= kMaxTextCharacters) return text;
  const auto characters = graphemes(std::string_view{text}.substr(0, kMaxTextBytes));
  if (characters.size() <= kMaxTextCharacters) return text;
  losses.add("texts cut to the limit of characters");
  text.resize(characters[kMaxTextCharacters].data() - text.data());
  return text;
}

// A text's origin is its alignment: the edge that it is aligned to lies on its position.
Vec2 add_text(Object& object, const SourceObject& source, Losses& losses) {
  Text& text = object.text.emplace();
  text.content = within_text_limit(without_tags(source.text, losses), losses);
  text.wrap = false;
  object.font_size = {{.value = {kFontSize}}};
  const Vec2 origin = source.origin;
  if (origin.x != 0)
    text.horizontal = origin.x > 0 ? HorizontalAlign::right : HorizontalAlign::left;
  if (origin.y != 0) text.vertical = origin.y > 0 ? VerticalAlign::top : VerticalAlign::bottom;
  const auto edge = [](float side) { return side == 0 ? 0.5F : side > 0 ? 1.0F : 0.0F; };
  return {edge(origin.x), edge(origin.y)};
}

bool is_drawn(ObjectType type, Losses& losses) {
  if (type == ObjectType::particles) losses.add("particle emitters left out");
  if (type < ObjectType::normal || type > ObjectType::particles) {
    losses.add("objects of an unknown type, made harmless");
  }
  return type != ObjectType::empty && type != ObjectType::new_empty &&
         type != ObjectType::particles;
}

}  // namespace

void add_look(Object& object, const SourceObject& source, Dialect dialect, ShapeLibrary& shapes,
              Losses& losses) {
  if (!is_drawn(source.type, losses)) {
    object.shape = NoShape{};
    return;
  }
  constexpr Vec2 kMiddle{0.5F, 0.5F};
  Vec2 pivot;
  float size = 1;
  if (source.shape == ShapeFamily::text) {
    pivot = add_text(object, source, losses);
  } else {
    SizedShape sized = shapes.shape_of(source);
    object.shape = std::move(sized.shape);
    size = sized.size;
    pivot = kMiddle - source.origin / size;
  }
  if (size != 1) object.size = {{.value = Vec2{size, size}}};
  if (pivot != kMiddle) object.pivot = {{.value = pivot}};
  object.color = color_track(source, dialect, size, losses);

  if (object.text || (source.type != ObjectType::normal && source.type != ObjectType::hit)) return;
  object.collider = object.shape;
  const auto is_faded = [&](const Keyframe& key) { return opacity_of(key, dialect) < 1; };
  if (std::ranges::any_of(source.color, is_faded)) object.hurts_when = HurtsWhen::opaque;
}

}  // namespace tutti::afterbeat
