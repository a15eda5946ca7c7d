#include "shared/builtin/parts/level_builder.hpp"

#include <cassert>

#include "shared/core/hash.hpp"

namespace tutti::builtin {
namespace {

// These colours are the same in every theme, so that a player learns once what hurts.
constexpr Color kHazardPink = rgb(0xff2070);
// Below the middle, which big hazards like to take.
constexpr Vec2 kReturnPoint{0, -4.5F};

}  // namespace

std::vector<Beats> Span::every(Beats step) const {
  std::vector<Beats> beats;
  for (int i = 0; from + i * step < until; ++i) beats.push_back(from + i * step);
  return beats;
}

Object& Piece::object() { return builder_->level().objects[index_]; }

template <class Value>
Piece& Piece::key(Track<Value>& track, Beats beat, const Value& value, EaseKind ease) {
  const LevelTime time = builder_->time_of(beat) - object().start;
  assert(track.empty() || track.back().time < time);
  track.push_back({time, value, {ease}});
  return *this;
}

Piece Piece::child(Span life, const Shape& shape) {
  object().id = "piece-" + std::to_string(index_);
  Piece piece = builder_->add(life, shape);
  return piece.parent(object().id);
}

Piece& Piece::hurts() {
  object().collider = object().shape;
  return *this;
}

Piece& Piece::layer(int layer) {
  object().layer = layer;
  return *this;
}

Piece& Piece::parent(std::string_view id) {
  object().parent = id;
  return *this;
}

Piece& Piece::text(Text text, const FontSize& font_size) {
  object().text = std::move(text);
  object().shape = Object{}.shape;
  return key(object().font_size, life_.from, font_size, EaseKind::linear);
}

Piece& Piece::typed_by(Beats beat) {
  key(object().fill, life_.from, Fill{.share = 0}, EaseKind::linear);
  return key(object().fill, beat, Fill{.share = 1}, EaseKind::linear);
}

Piece& Piece::revealed_by(Beats beat) {
  key(object().appearing, life_.from, Appearing{.share = 1}, EaseKind::linear);
  return key(object().appearing, beat, Appearing{.share = 0}, EaseKind::linear);
}

Piece& Piece::scrolling(const Texture& texture, Vec2 repeats, Vec2 travel) {
  object().texture = texture.file;
  object().texture_wrap = TextureWrap::repeat;
  if (!builder_->media().contains(object().texture))
    builder_->attach(object().texture, texture.draw());
  key(object().uv, life_.from, Uv{repeats}, EaseKind::linear);
  return key(object().uv, life_.until, Uv{repeats, travel}, EaseKind::linear);
}

Piece& Piece::anchor(Vec2 point) { return anchors(point, point); }
Piece& Piece::stretch(Vec2 from, Vec2 to) { return anchors(from, to).size({}); }

Piece& Piece::anchors(Vec2 from, Vec2 to) {
  key(object().anchor_min, life_.from, VectorValue{from}, EaseKind::linear);
  return key(object().anchor_max, life_.from, VectorValue{to}, EaseKind::linear);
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

LevelBuilder::LevelBuilder(std::string name, const Score& score)
    : beats_per_minute_(score.bpm), length_(score.beats) {
  level_.name = std::move(name);
  level_.author = "Tutti";
  level_.license = "MIT";
  level_.length = time_of(length_);
  level_.music = Music{.file = "song.wav", .bpm = static_cast<float>(score.bpm)};
  attach(level_.music->file, record_song(score));
  level_.camera.zoom = {{.value = 2 * kHalfHeight}};
}

Piece LevelBuilder::add(Span life, const Shape& shape) {
  const std::size_t index = level_.objects.size();
  const LevelTime start = time_of(life.from);
  level_.objects.push_back({.start = start,
                            .duration = time_of(life.until) - start,
                            .salt = static_cast<std::int32_t>(index),
                            .shape = shape});
  return {*this, index, life};
}

void LevelBuilder::section(Beats beat, const std::string& name, const Palette& palette,
                           bool heals) {
  level_.themes[name] = {palette.backdrop, palette.pulse, palette.decor, kHazardPink, kWhite};
  if (!level_.theme.empty()) {
    level_.theme.push_back({time_of(beat - 1), level_.theme.back().value});
    level_.checkpoints.push_back({time_of(beat), name, kReturnPoint, heals});
  }
  level_.theme.push_back({time_of(beat), name});
}

void LevelBuilder::attach(const std::string& file, Bytes content) {
  level_.media[file] = sha256(content);
  media_[file] = std::move(content);
}

LevelTime LevelBuilder::time_of(Beats beat) const {
  return from_seconds(beat * 60 / beats_per_minute_, level_.fps);
}

}  // namespace tutti::builtin
