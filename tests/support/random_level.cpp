#include "tests/support/random_level.hpp"

#include <algorithm>

#include "shared/core/overloaded.hpp"
#include "shared/core/random.hpp"
#include "shared/level/limits.hpp"

namespace tutti {
namespace {

// Draws stand in braces or in statements of their own, where their order is the same for every
// compiler; among a call's arguments it is not.
class LevelDice {
 public:
  LevelDice(std::uint64_t seed, const RandomLevelOptions& options)
      : random_(seed), repeats_(~seed), options_(options) {}

  Level make() && {
    add_heading();
    add_definitions();
    add_level_tracks();
    add_post();
    level_.objects = objects(options_.objects, true);
    return std::move(level_);
  }

 private:
  bool sometimes() { return random_.chance(0.25F); }
  int below(std::size_t count) { return random_.whole(0, static_cast<int>(count) - 1); }

  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

  template <class Enum>
  Enum up_to(Enum last) {
    return static_cast<Enum>(random_.whole(0, static_cast<int>(last)));
  }

  template <class T>
  std::string name_in(const std::map<std::string, T>& defined) {
    return std::next(defined.begin(), below(defined.size()))->first;
  }

  std::string words() {
    return one_of({"Hello", "two\nlines", "\"q\" \\ //", "e\u0301t\u00e9 \u6f22\u5b57 \U0001F3B5"});
  }

  // Up to that share of the level's length: whole frames, and sometimes a part of one more.
  LevelTime span(double share) {
    const int whole = random_.whole(0, static_cast<int>(to_frames(level_.length) * share));
    return frames(whole) + LevelTime{sometimes() ? below(kUnitsPerFrame) : 0};
  }

  Vec2 point(float low, float high) {
    return {random_.between(low, high), random_.between(low, high)};
  }
  float step(float low, float high) { return sometimes() ? (high - low) / 8 : 0; }

  NumberValue number(float low, float high) {
    const Vec2 ends = point(low, high);
    switch (below(6)) {
      case 0: return RandomNumber{min_of(ends.x, ends.y), max_of(ends.x, ends.y), step(low, high)};
      case 1: return Either<float>{ends.x, ends.y};
      default: return ends.x;
    }
  }

  VectorValue vector(float low, float high) {
    const Vec2 first = point(low, high);
    const Vec2 second = point(low, high);
    const float middle = (low + high) / 2;
    switch (below(10)) {
      case 0: return RandomRect{first, second, step(low, high)};
      case 1: return RandomLine{first, second, step(low, high)};
      case 2: return RandomDisc{mix(first, Vec2{middle, middle}, 0.5F), (high - low) / 5};
      case 3: return Either<Vec2>{first, second};
      default: return first;
    }
  }

  Color plain_color() {
    Color color = rgb(static_cast<unsigned>(below(0x100'0000)));
    if (sometimes()) color.a = static_cast<float>(below(256)) / 255;
    return color;
  }

  ColorValue color() {
    switch (below(8)) {
      case 0: return ThemeColor{static_cast<std::uint8_t>(below(10))};
      case 1: return ThemeColor{static_cast<std::uint8_t>(below(kThemeSlots)), random_.unit()};
      case 2: return RandomChannels{plain_color(), plain_color()};
      case 3: return RandomBlend{plain_color(), plain_color()};
      case 4: return Either<Color>{plain_color(), plain_color()};
      default: return plain_color();
    }
  }

  Paint paint() {
    Paint made{.layout = random_.chance(0.5F) ? PaintLayout::flat : up_to(PaintLayout::radial)};
    const int used = made.layout == PaintLayout::flat      ? 1
                     : made.layout == PaintLayout::corners ? 4
                                                           : 2;
    for (int i = 0; i < used; ++i) made.colors[i] = color();
    if (made.layout == PaintLayout::angled) made.angle = random_.between(-4, 4);
    if (made.layout >= PaintLayout::angled) made.length = random_.between(0.25F, 2);
    return made;
  }

  Ease ease() {
    if (sometimes()) return {};
    if (!random_.chance(0.1F)) return {up_to(EaseKind::in_out_bounce)};
    return {EaseKind::bezier,
            {random_.unit(), random_.between(-1, 2), random_.unit(), random_.between(-1, 2)}};
  }

  // Empty, a bare value, or keys.
  template <class Draw, class Value = std::invoke_result_t<Draw>>
  Track<Value> track(float chance, Draw draw) {
    if (!random_.chance(chance)) return {};
    if (sometimes()) return {{.value = draw()}};
    Track<Value> keys(random_.whole(1, options_.most_keys));
    LevelTime time = span(0.1);
    for (Key<Value>& key : keys) {
      key = {time, draw(), std::is_same_v<Value, bool> ? Ease{} : ease()};
      time = time + span(1.0 / options_.most_keys) + frames(1);
    }
    return keys;
  }

  template <class Value>
  Track<Value> partly_relative(Track<Value> keys) {
    for (Key<Value>& key : keys) key.relative = random_.chance(0.15F);
    return keys;
  }

  Track<NumberValue> numbers(float chance, float low, float high) {
    return partly_relative(track(chance, [&] { return number(low, high); }));
  }
  Track<VectorValue> vectors(float chance, float low, float high) {
    return partly_relative(track(chance, [&] { return vector(low, high); }));
  }
  Track<bool> switches() {
    return track(0.3F, [&] { return !sometimes(); });
  }

  Shape shape() {
    if (random_.chance(0.15F)) return NoShape{};
    if (random_.chance(0.15F)) return CustomShape{name_in(level_.shapes)};
    CatalogueShape made{.form = up_to(ShapeForm::polygon)};
    if (made.form == ShapeForm::polygon) {
      made.sides = static_cast<std::uint8_t>(random_.whole(kMinPolygonSides, kMaxPolygonSides));
    }
    if (sometimes()) made.sector = one_of({0.125F, 0.25F, 0.5F, 0.7F});
    if (made.sector < 1 && sometimes()) made.sector_start = one_of({0.25F, 0.6F});
    if (sometimes()) made.thickness = one_of({0.125F, 0.3F, 0.5F});
    made.inverted = random_.chance(0.1F);
    return made;
  }

  void make_text(Object& object) {
    object.text = Text{words(),
                       sometimes() ? "DejaVu Serif" : "",
                       sometimes() ? "#?\u00e9" : "X",
                       up_to(HorizontalAlign::right),
                       up_to(VerticalAlign::bottom),
                       !sometimes()};
    object.font_size = track(0.6F, [&] {
      return sometimes() ? FontSize{number(1, 2), number(0.25F, 1), true}
                         : FontSize{number(0.5F, 2)};
    });
    object.fill =
        track(0.6F, [&] { return Fill{random_.unit(), up_to(FillDirection::to_center)}; });
    object.appearing =
        track(0.6F, [&] { return Appearing{random_.unit(), up_to(AppearingMode::backward)}; });
  }

  void add_look(Object& object) {
    if (!level_.prefabs.empty() && random_.chance(0.15F)) {
      object.prefab = name_in(level_.prefabs);
      while (object.repeat.size() < 2 && repeats_.chance(0.3F)) {
        object.repeat.push_back({repeats_.whole(1, 3),
                                 frames(repeats_.whole(-10, 60) / 4.0),
                                 {repeats_.between(-2, 2), repeats_.between(-2, 2)},
                                 repeats_.between(-1, 1),
                                 {repeats_.between(0.7F, 1.3F), 1}});
      }
      return;
    }
    object.color = track(0.7F, [&] { return paint(); });
    if (random_.chance(0.15F)) {
      make_text(object);
      return;
    }
    object.shape = shape();
    if (!sometimes()) object.collider = sometimes() ? shape() : object.shape;
    if (sometimes()) object.hurts_when = HurtsWhen::opaque;
    object.uv = track(0.15F, [&] { return Uv{point(0.5F, 3), point(-1, 1)}; });
  }

  void add_motion(Object& object) {
    object.position = vectors(0.9F, -6, 6);
    object.rotation = numbers(0.6F, -7, 7);
    object.scale = vectors(0.4F, -0.5F, 1.5F);
    object.size = vectors(0.6F, 0.25F, 3);
    object.anchor_min = vectors(0.2F, 0, 0.5F);
    object.anchor_max = vectors(0.2F, 0.5F, 1);
    object.pivot = vectors(0.25F, 0, 1);
    if (level_.hierarchy != Hierarchy::affine || object.parent.empty()) return;
    if (sometimes()) object.inherit = {!sometimes(), !sometimes(), !sometimes()};
    if (sometimes()) object.delay = {span(0.05), span(0.05), span(0.05) - frames(1)};
  }

  // Each hangs from one made before it. Shuffling then lets parents come later in the list too.
  std::vector<Object> objects(int count, bool is_levels_own) {
    std::vector<Object> made(count);
    for (int i = 0; i < count; ++i) {
      Object& object = made[i];
      if (!sometimes()) object.id = (sometimes() ? "\u00f6bject " : "o") + std::to_string(i);
      if (i > 0 && random_.chance(0.55F)) object.parent = made[below(i)].id;
      if (is_levels_own && random_.chance(0.1F)) {
        object.parent = one_of({kCameraParent, kPlayerParent});
      }
      if (!sometimes()) object.start = span(is_levels_own ? 0.5 : 0.1);
      if (!sometimes()) object.duration = span(0.8) + frames(1);
      if (random_.chance(0.5F)) object.layer = random_.whole(-5, 5);
      if (sometimes()) object.salt = random_.whole(-1000, 1000);
      object.active = !random_.chance(0.04F);
      object.outlive_parent = !object.parent.empty() && sometimes();
      add_look(object);
      add_motion(object);
    }
    for (int i = count - 1; i > 0; --i) std::swap(made[i], made[random_.whole(0, i)]);
    return made;
  }

  void add_heading() {
    for (std::string* field :
         {&level_.name, &level_.author, &level_.description, &level_.license}) {
      if (!sometimes()) *field = words();
    }
    level_.fps = one_of({60, 60, 24, 144, 1000});
    level_.length = from_seconds(options_.seconds, level_.fps);
    if (sometimes()) level_.seed = {static_cast<std::uint32_t>(random_.whole(1, kMaxSeed))};
    level_.hierarchy = options_.hierarchy.value_or(up_to(Hierarchy::affine));
    LevelTime time;
    for (int i = below(4); i > 0; --i) {
      time = time + span(0.25) + LevelTime{1};
      level_.checkpoints.push_back({time, sometimes() ? "" : words(), vector(-3, 3), sometimes()});
    }
  }

  void add_definitions() {
    for (const char* name : {"day", "night", "d\u00e4mmerung"}) {
      std::vector<Color>& colors = level_.themes[name];
      colors.resize(sometimes() ? kThemeSlots : random_.whole(1, 9));
      std::ranges::generate(colors, [&] { return plain_color(); });
    }
    for (const char* name : {"shard", "kite"}) {
      Mesh& mesh = level_.shapes[name];
      mesh.vertices.resize(5);
      std::ranges::generate(mesh.vertices, [&] { return point(-0.5F, 0.5F); });
      mesh.triangles = {{0, 1, 2}, {2, 3, 4}};
    }
    // Each may place those made before it.
    for (const char* name : {"spark", "arm", "wheel"}) {
      Prefab prefab{objects(random_.whole(1, 4), false)};
      level_.prefabs.emplace(name, std::move(prefab));
    }
  }

  void add_level_tracks() {
    level_.background = track(0.7F, [&] { return color(); });
    level_.theme = track(0.8F, [&] { return name_in(level_.themes); });
    level_.screen_limit = track(0.5F, [&] {
      return one_of<ScreenLimit>({{}, {false}, {true, {4, 3}, {4, 3}}, {true, {1, 1}, {21, 9}}});
    });
    level_.camera = {vectors(0.6F, -2, 2), numbers(0.5F, -1, 1), numbers(0.6F, 8, 20),
                     vectors(0.3F, 0.25F, 0.75F), track(0.4F, [&] {
                       return Shake{random_.unit(), random_.between(0, 20), random_.unit(),
                                    random_.unit()};
                     })};
    level_.player = {numbers(0.4F, 0.5F, 2), numbers(0.4F, 0.5F, 2), switches(), switches(),
                     switches()};
  }

  PostParameter parameter(const PostParameterSpec& spec) {
    using P = PostParameter;
    return std::visit(
        Overloaded{[&](const NumberValue& /*kind*/) -> P { return number(spec.min, spec.max); },
                   [&](const VectorValue& /*kind*/) -> P { return vector(spec.min, spec.max); },
                   [&](const ColorValue& /*kind*/) -> P { return color(); },
                   [&](bool /*kind*/) -> P { return sometimes(); },
                   [&](const Curve& /*kind*/) -> P {
                     return Curve{point(0, 0.3F), point(0.4F, 0.6F), point(0.7F, 1)};
                   }},
        spec.fallback);
  }

  void add_post() {
    for (std::size_t i = 0; i < kPostEffects; ++i) {
      level_.post[i] = track(0.25F, [&] {
        PostValue value{.enabled = !sometimes()};
        for (const PostParameterSpec& spec : spec_of(static_cast<PostEffect>(i)).parameters) {
          value.parameters.push_back(sometimes() ? spec.fallback : parameter(spec));
        }
        return value;
      });
    }
  }

  Random random_;
  Random repeats_;
  RandomLevelOptions options_;
  Level level_;
};

}  // namespace

Level random_level(std::uint64_t seed, RandomLevelOptions options) {
  return LevelDice{seed, options}.make();
}

}  // namespace tutti
