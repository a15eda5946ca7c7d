#include "client/studio/model/starters.hpp"

#include "shared/math/trig.hpp"
#include "shared/timeline/exact.hpp"

namespace tutti::studio {
namespace {

struct StarterKit {
  double beat = 30;
  ColorValue danger = ThemeColor{1};
  ColorValue faint = ThemeColor{1, 0.25F};
  ColorValue ink = ThemeColor{2};

  [[nodiscard]] LevelTime beats(double count) const { return frames(count * beat); }

  [[nodiscard]] Object hazard(std::string id, const CatalogueShape& shape, Vec2 size) const {
    return {.id = std::move(id),
            .duration = beats(8),
            .shape = shape,
            .collider = shape,
            .position = {{.value = Vec2{}}},
            .size = {{.value = size}},
            .color = {{.value = {.colors = {danger}}}}};
  }

  [[nodiscard]] Object text(std::string content) const {
    return {.id = "text",
            .duration = beats(8),
            .text = Text{std::move(content)},
            .position = {{.value = Vec2{0, 3}}},
            .size = {{.value = Vec2{12, 2}}},
            .color = {{.value = {.colors = {ink}}}}};
  }

  [[nodiscard]] Object bullet() const {
    Object object = hazard("bullet", {ShapeForm::circle}, {0.8F, 0.8F});
    object.duration = beats(4);
    object.position = {{{}, RandomLine{{10, -4}, {10, 4}}},
                       {beats(4), RandomLine{{-10, -4}, {-10, 4}}}};
    return object;
  }

  [[nodiscard]] Object shot() const {
    Object object = hazard("shot", {ShapeForm::circle}, {0.5F, 0.5F});
    object.duration = beats(4);
    object.position = {{{}, Vec2{}}, {beats(4), Vec2{11, 0}}};
    return object;
  }

  [[nodiscard]] Object wall() const {
    Object object = hazard("wall", {}, {1, 6});
    object.position = {{{}, Vec2{10, -2}}, {beats(8), Vec2{-10, -2}, {EaseKind::in_out_sine}}};
    return object;
  }

  [[nodiscard]] Object spinner() const {
    Object object = hazard("spinner", {}, {9, 0.5F});
    object.rotation = {{{}, 0.0F}, {beats(8), 2 * kPi, {EaseKind::in_out_sine}}};
    object.scale = {{{}, Vec2{0, 1}}, {beats(2), Vec2{1, 1}, {EaseKind::out_cubic}}};
    return object;
  }

  // It hurts only once it is opaque, so its faint first two beats are the warning.
  [[nodiscard]] Object laser() const {
    Object object = hazard("laser", {}, {20, 1});
    object.duration = beats(4);
    object.hurts_when = HurtsWhen::opaque;
    object.color = {{{}, {.colors = {faint}}},
                    {beats(2), {.colors = {danger}}, {EaseKind::constant}}};
    return object;
  }
};

}  // namespace

Level starter_level(std::string name) {
  const StarterKit kit;
  Level level{.name = std::move(name), .length = kit.beats(32), .music = Music{.bpm = 120}};
  level.themes["night"] = {rgb(0x14142b), rgb(0xff3366), rgb(0xf0f0ff), rgb(0x2ee6ff),
                           rgb(0xffc94d)};
  level.theme = {{.value = "night"}};
  level.background = {{.value = ThemeColor{0}}};
  level.objects = {kit.text("Dodge the pink"), kit.wall(), kit.bullet(), kit.laser(),
                   kit.spinner()};
  constexpr std::array kFirstBeats{0, 4, 12, 16, 20};
  for (std::size_t i = 0; i < kFirstBeats.size(); ++i)
    level.objects[i].start = kit.beats(kFirstBeats.at(i));
  level.objects[0].id = "title";
  return level;
}

std::vector<Starter> starters_for(const Level& stage, LevelTime time, double frames_per_beat) {
  StarterKit kit{frames_per_beat};
  const bool has_theme =
      !stage.theme.empty() && stage.themes.at(segment_at(stage.theme, time).from->value).size() > 2;
  if (!has_theme) kit = {frames_per_beat, rgb(0xff3366), Color{1, 0.2F, 0.4F, 0.2F}, kWhite};
  return {
      {"Square", "A square that hurts", kit.hazard("square", {}, {2, 2})},
      {"Circle", "A circle that hurts", kit.hazard("circle", {ShapeForm::circle}, {2, 2})},
      {"Triangle", "A triangle that hurts", kit.hazard("triangle", {ShapeForm::triangle}, {2, 2})},
      {"Ring", "A ring that hurts",
       kit.hazard("ring", {.form = ShapeForm::circle, .thickness = 0.2F}, {4, 4})},
      {"Bullet", "Crosses the view in a bar, at a random height", kit.bullet()},
      {"Shot", "Flies out from the middle. Repeat it in a circle for a ring.", kit.shot()},
      {"Wall", "Sweeps across the view", kit.wall()},
      {"Laser", "Warns for two beats, then hurts for two", kit.laser()},
      {"Spinner", "A bar that grows and turns once", kit.spinner()},
      {"Text", "Words, which never hurt", kit.text("Text")},
      {"Group",
       "Nothing is drawn: objects that hang on it move together",
       {.id = "group",
        .duration = kit.beats(8),
        .shape = NoShape{},
        .position = {{.value = Vec2{}}}}},
  };
}

}  // namespace tutti::studio
