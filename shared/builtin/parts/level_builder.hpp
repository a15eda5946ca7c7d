#pragma once

#include "shared/builtin/music/score.hpp"
#include "shared/builtin/parts/textures.hpp"
#include "shared/level/level.hpp"

// Writes a level in musical time. Every instant here is a beat counted from the level's start.
namespace tutti::builtin {

using Beats = double;

inline constexpr Beats kBar = 4;

// The view is 32 by 18 units about the origin.
inline constexpr float kHalfWidth = 16;
inline constexpr float kHalfHeight = 9;

// The slots of every built-in theme.
enum class Ink : std::uint8_t { backdrop, pulse, decor, hazard, flash };

struct Palette {
  Color backdrop;
  Color pulse;  // The backdrop on a beat.
  Color decor;
};

constexpr ThemeColor slot_of(Ink ink, float alpha = 1) {
  return {static_cast<std::uint8_t>(ink), alpha};
}

struct Span {
  Beats from = 0;
  Beats until = 0;

  // `from` and each `step` after it, short of `until`.
  [[nodiscard]] std::vector<Beats> every(Beats step) const;
};

inline constexpr CatalogueShape kSquare{};
inline constexpr CatalogueShape kDisc{.form = ShapeForm::circle};
inline constexpr CatalogueShape kTriangle{.form = ShapeForm::triangle};

constexpr CatalogueShape outline(CatalogueShape shape, float thickness) {
  shape.thickness = thickness;
  return shape;
}

class LevelBuilder;

// One object of the level. A value without a beat is the one it starts with. Each track's keys
// must be given in order of time.
class Piece {
 public:
  Piece child(Span life, const Shape& shape = NoShape{});
  Piece child(const Shape& shape = NoShape{}) { return child(life_, shape); }

  Piece& hurts();
  Piece& layer(int layer);
  Piece& parent(std::string_view id);
  Piece& text(Text text, const FontSize& font_size);
  Piece& typed_by(Beats beat);
  Piece& revealed_by(Beats beat);
  // Repeats the texture, which over the piece's life moves on by `travel` repeats.
  Piece& scrolling(const Texture& texture, Vec2 repeats, Vec2 travel);
  // Both take points of the parent's box. A stretched piece has no size of its own.
  Piece& anchor(Vec2 point);
  Piece& stretch(Vec2 from, Vec2 to);
  Piece& pivot(Vec2 pivot);
  Piece& paint(const Paint& paint);

  Piece& position(const VectorValue& value) { return position(life_.from, value); }
  Piece& rotation(const NumberValue& value) { return rotation(life_.from, value); }
  Piece& size(Vec2 value) { return size(life_.from, value); }
  Piece& color(ThemeColor value) { return color(life_.from, value); }

  Piece& position(Beats beat, const VectorValue& value, EaseKind ease = EaseKind::linear);
  Piece& rotation(Beats beat, const NumberValue& value, EaseKind ease = EaseKind::linear);
  Piece& size(Beats beat, Vec2 value, EaseKind ease = EaseKind::linear);
  Piece& scale(Beats beat, float value, EaseKind ease = EaseKind::linear);
  Piece& color(Beats beat, ThemeColor value, EaseKind ease = EaseKind::linear);

 private:
  friend class LevelBuilder;
  Piece(LevelBuilder& builder, std::size_t index, Span life)
      : builder_(&builder), index_(index), life_(life) {}

  Object& object();
  Piece& anchors(Vec2 from, Vec2 to);
  template <class Value>
  Piece& key(Track<Value>& track, Beats beat, const Value& value, EaseKind ease);

  LevelBuilder* builder_;
  std::size_t index_;
  Span life_;
};

class LevelBuilder {
 public:
  // The score gives the level its tempo, its length and its song.
  LevelBuilder(std::string name, const Score& score);

  // Each piece rolls its random values apart from all others.
  Piece add(Span life, const Shape& shape = NoShape{});

  // Starts a section: a checkpoint, unless at the very start, and a blend into its colours.
  void section(Beats beat, const std::string& name, const Palette& palette, bool heals = false);

  void attach(const std::string& file, Bytes content);

  [[nodiscard]] Span whole() const { return {0, length_}; }
  [[nodiscard]] LevelTime time_of(Beats beat) const;
  [[nodiscard]] Level& level() { return level_; }
  [[nodiscard]] MediaFiles& media() { return media_; }

 private:
  int beats_per_minute_;
  Beats length_;
  Level level_;
  MediaFiles media_;
};

}  // namespace tutti::builtin
