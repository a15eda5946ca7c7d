#include "shared/levels/stage.hpp"

#include <cassert>

namespace tutti::staging {
namespace {

// The same in every theme, so that a player learns once what hurts.
constexpr Color kHazardPink = rgb(0xff2070);
// Below the middle, which big hazards like to take.
constexpr Vec2 kReturnPoint{0, -4.5F};

}  // namespace

std::vector<Beats> Span::every(Beats step) const {
  std::vector<Beats> beats;
  for (int i = 0; from + i * step < until; ++i) beats.push_back(from + i * step);
  return beats;
}

Object& Piece::object() { return stage_->level().objects[index_]; }

template <class Value>
Piece& Piece::key(Track<Value>& track, Beats beat, const Value& value, EaseKind ease) {
  const LevelTime time = stage_->time_of(beat) - object().start;
  assert(track.empty() || track.back().time < time);
  track.push_back({time, value, {ease}});
  return *this;
}

Piece Piece::child(Span life, const Shape& shape) {
  object().id = "piece-" + std::to_string(index_);
  Piece piece = stage_->add(life, shape);
  piece.object().parent = object().id;
  return piece;
}

Piece& Piece::hurts() {
  object().collider = object().shape;
  return *this;
}

Piece& Piece::layer(int layer) {
  object().layer = layer;
  return *this;
}

Piece& Piece::text(std::string content, float font_size) {
  object().text = Text{.content = std::move(content)};
  object().shape = Object{}.shape;
  return key(object().font_size, life_.from, FontSize{.max = font_size}, EaseKind::linear);
}

Piece& Piece::typed_by(Beats beat) {
  key(object().fill, life_.from, Fill{.share = 0}, EaseKind::linear);
  return key(object().fill, beat, Fill{.share = 1}, EaseKind::linear);
}

Piece& Piece::pivot(Vec2 pivot) {
  return key(object().pivot, life_.from, VectorValue{pivot}, EaseKind::linear);
}

Piece& Piece::paint(const Paint& paint) {
  return key(object().color, life_.from, paint, EaseKind::linear);
}

Piece& Piece::position(Beats beat, const VectorValue& value, EaseKind ease) {
  return key(object().position, beat, value, ease);
}

Piece& Piece::rotation(Beats beat, const NumberValue& value, EaseKind ease) {
  return key(object().rotation, beat, value, ease);
}

Piece& Piece::size(Beats beat, Vec2 value, EaseKind ease) {
  return key(object().size, beat, VectorValue{value}, ease);
}

Piece& Piece::scale(Beats beat, float value, EaseKind ease) {
  return key(object().scale, beat, VectorValue{Vec2{value, value}}, ease);
}

Piece& Piece::color(Beats beat, ThemeColor value, EaseKind ease) {
  return key(object().color, beat, Paint{.colors = {value}}, ease);
}

Stage::Stage(std::string name, int beats_per_minute, Beats length)
    : beats_per_minute_(beats_per_minute) {
  level_.name = std::move(name);
  level_.author = "Tutti";
  level_.license = "MIT";
  level_.length = time_of(length);
  level_.camera.zoom = {{.value = 2 * kHalfHeight}};
}

Piece Stage::add(Span life, const Shape& shape) {
  const std::size_t index = level_.objects.size();
  const LevelTime start = time_of(life.from);
  level_.objects.push_back({.start = start,
                            .duration = time_of(life.until) - start,
                            .salt = static_cast<std::int32_t>(index),
                            .shape = shape});
  return {*this, index, life};
}

void Stage::section(Beats beat, const std::string& name, const Palette& palette, bool heals) {
  level_.themes[name] = {palette.backdrop, palette.pulse, palette.decor, kHazardPink, kWhite};
  if (!level_.theme.empty()) {
    level_.theme.push_back({time_of(beat - 1), level_.theme.back().value});
    level_.checkpoints.push_back({time_of(beat), name, kReturnPoint, heals});
  }
  level_.theme.push_back({time_of(beat), name});
}

LevelTime Stage::time_of(Beats beat) const {
  return from_seconds(beat * 60 / beats_per_minute_, level_.fps);
}

}  // namespace tutti::staging
