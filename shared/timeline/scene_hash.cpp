#include "shared/timeline/scene_hash.hpp"

// With the length known at compile time, each hash is a few multiplications.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace tutti {
namespace {

// Gathers values as the 32-bit words that stand for them.
template <std::size_t Capacity>
class HashWords {
 public:
  HashWords() = default;
  template <class... Values>
  explicit HashWords(const Values&... values) {
    (add(values), ...);
    assert(count_ == Capacity);
  }

  [[nodiscard]] std::uint64_t hash(std::uint64_t seed) const {
    return XXH3_64bits_withSeed(words_.data(), sizeof words_, seed);
  }

 private:
  static constexpr std::uint32_t kAnyNan = 0x7fc0'0000;

  template <class Whole>
    requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
  void add(Whole whole) {
    words_[count_++] = static_cast<std::uint32_t>(whole);
  }
  void add(float number) { add(std::isnan(number) ? kAnyNan : word_of(number)); }
  void add(Vec2 v) { add_each(v.x, v.y); }
  void add(Ratio ratio) { add_each(ratio.width, ratio.height); }
  void add(Color color) { add_each(color.r, color.g, color.b, color.a); }
  void add(const Affine& matrix) { add_each(matrix.x_axis, matrix.y_axis, matrix.origin); }
  template <std::size_t Count>
  void add(const std::array<Color, Count>& colors) {
    for (const Color color : colors) add(color);
  }
  template <class... Values>
  void add_each(Values... values) {
    (add(values), ...);
  }

  std::array<std::uint32_t, Capacity> words_{};
  std::size_t count_ = 0;
};

// It is a stage of its own because it seldom changes, and so can be kept from frame to frame.
[[gnu::flatten, gnu::noinline]] std::uint64_t hash_look(const SceneObject& object,
                                                        const Scene& scene) {
  const auto& [colors, gradient, uv] = scene.look_of(object);
  const std::uint64_t paint =
      HashWords<23>(colors, gradient.kind, gradient.angle, gradient.length, uv.tiling, uv.offset)
          .hash(0);
  if (object.text == kNoText) return paint;
  const SceneText& text = scene.texts[object.text];
  return HashWords<14>(text.size, text.frame, text.min_font_size, text.max_font_size,
                       text.fill.share, text.fill.direction, text.appearing.share,
                       text.appearing.mode)
      .hash(paint);
}

std::uint32_t flags_of(const SceneObject& object) {
  return (object.drawn ? 1 : 0) | (object.hurts ? 2 : 0);
}

// They are hashed with the look's hash as the seed.
HashWords<9> words_of_object(const SceneObject& object, std::int32_t layer) {
  return HashWords<9>(object.instance, layer, flags_of(object), object.box);
}

// Gives those words more quickly, for a box that holds no NaN, as no evaluated one does.
struct ObjectWords {
  InstanceIndex instance;
  std::int32_t layer;
  std::uint32_t flags;
  std::array<float, 6> box;
};
static_assert(sizeof(ObjectWords) == 9 * sizeof(std::uint32_t));

ObjectWords words_of_finite_object(const SceneObject& object, std::int32_t layer) {
  const auto& [x, y, origin] = object.box;
  // Adding zero turns -0 into +0.
  return {object.instance,
          layer,
          flags_of(object),
          {x.x + 0, x.y + 0, y.x + 0, y.y + 0, origin.x + 0, origin.y + 0}};
}

std::uint64_t hash_setting(const PostSetting& setting, std::uint64_t hash) {
  if (const auto* number = std::get_if<float>(&setting)) return HashWords<1>(*number).hash(hash);
  if (const auto* vector = std::get_if<Vec2>(&setting)) return HashWords<2>(*vector).hash(hash);
  if (const auto* color = std::get_if<Color>(&setting)) return HashWords<4>(*color).hash(hash);
  if (const auto* on = std::get_if<bool>(&setting)) return HashWords<1>(*on).hash(hash);
  const auto& curve = std::get<Curve>(setting);
  for (const Vec2 point : curve) hash = HashWords<2>(point).hash(hash);
  return HashWords<1>(curve.size()).hash(hash);
}

[[gnu::noinline]] std::uint64_t hash_stage(const Scene& scene) {
  const Camera& camera = scene.camera;
  const ScreenLimit& limit = camera.screen_limit;
  const PlayerRules& player = scene.player;
  std::uint64_t hash = HashWords<13>(camera.position, camera.rotation, camera.zoom, camera.pivot,
                                     camera.shake, limit.limited, limit.min, limit.max)
                           .hash(0);
  hash = HashWords<5>(player.size, player.speed, player.visible, player.control, player.collision)
             .hash(hash);
  hash = HashWords<4 + 4 * kThemeSlots>(scene.background, scene.theme).hash(hash);
  for (const ScenePostEffect& post : scene.post) {
    hash = HashWords<1>(post.effect).hash(hash);
    for (const PostSetting& setting : post.parameters) hash = hash_setting(setting, hash);
  }
  return hash;
}

}  // namespace

Hash64 hash_scene(const Scene& scene, std::span<const Instance> instances) {
  std::uint64_t sum = hash_stage(scene);
  for (const SceneObject& object : scene.objects) {
    const Instance& instance = instances[object.instance];
    if (instance.root == Root::player) continue;
    sum += words_of_object(object, instance.layer).hash(hash_look(object, scene));
  }
  return {sum};
}

// In batches, because XXH3 stalls if it reads in pairs words that were written singly just before.
[[gnu::flatten]] Hash64 hash_scene(const Scene& scene, std::span<LookHash> looks) {
  std::uint64_t sum = hash_stage(scene);
  std::array<ObjectWords, 32> words;
  for (std::size_t first = 0; first < looks.size(); first += words.size()) {
    const std::size_t count = std::min(words.size(), looks.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      const SceneObject& object = scene.objects[first + i];
      LookHash& look = looks[first + i];
      if (!look.is_known) look.value = hash_look(object, scene);
      look.is_known = true;
      words[i] = words_of_finite_object(object, look.layer);
    }
    for (std::size_t i = 0; i < count; ++i) {
      const LookHash& look = looks[first + i];
      if (look.counts) sum += XXH3_64bits_withSeed(&words[i], sizeof words[i], look.value);
    }
  }
  return {sum};
}

}  // namespace tutti
