#include "shared/level_io/import/afterbeat/level_events.hpp"

#include <algorithm>
#include <cassert>

#include "shared/core/text.hpp"
#include "shared/level/limits.hpp"
#include "shared/level_io/import/afterbeat/builtin_themes.hpp"
#include "shared/level_io/import/afterbeat/tracks.hpp"

namespace tutti::afterbeat {
namespace {

// That game's hitbox has a radius of 0.25 and walks 22 units a second; ours 0.15 and 15. Our
// `size` scales speeds too.
constexpr float kAvatarSize = 0.25F / 0.15F;
constexpr float kAvatarSpeed = 22 / (15 * kAvatarSize);
constexpr const char* kFirstTheme = "0";

// For events that do nothing while their first value is zero.
bool has_strength(const Keyframe& key) { return key.value(0) != 0; }

// Newer files add a speed and a weight for each axis; older ones may pad with zeros.
Shake shake_of(const Keyframe& key, Dialect dialect) {
  if (dialect == Dialect::legacy || key.value(1) == 0) return {.intensity = key.value(0)};
  return {key.value(0), key.value(1), key.value(2, 1), key.value(3, 1)};
}

void add_camera(CameraTracks& camera, const Source& source, Losses& losses) {
  camera.position = vector_track(source.keys_of(Event::position), losses);
  camera.rotation = angle_track(source.keys_of(Event::rotation), losses);
  camera.zoom = track_of(source.keys_of(Event::zoom), losses, [&](const Keyframe& key) {
    if (key.randomness != Randomness::none) losses.add("random zoom keys, made fixed");
    return NumberValue{has_strength(key) ? 2 * key.value(0) : kUsualViewHeight};
  });
  if (camera.zoom.empty()) camera.zoom = {{.value = kUsualViewHeight}};
  if (std::ranges::none_of(source.keys_of(Event::shake), has_strength)) return;
  camera.shake = track_of(source.keys_of(Event::shake), losses,
                          [&](const Keyframe& key) { return shake_of(key, source.dialect); });
}

// A short palette repeats its last colour.
void append_palette(std::vector<Color>& slots, const std::vector<Color>& palette, Color if_empty) {
  for (std::size_t i = 0; i < kPaletteSize; ++i) {
    slots.push_back(palette.empty() ? if_empty : palette[std::min(i, palette.size() - 1)]);
  }
}

std::vector<Color> slots_of(const SourceTheme& theme) {
  std::vector<Color> slots;
  const Color back = theme.background;
  const bool is_light = back.r + back.g + back.b > 2;
  append_palette(slots, theme.objects, is_light ? kBlack : kWhite);
  slots.push_back(theme.background);
  append_palette(slots, theme.effects.empty() ? theme.objects : theme.effects, kWhite);
  return slots;
}

// Gives the name that the theme has in the level.
std::string add_theme(Level& level, const std::string& id, const Source& source, Losses& losses) {
  if (id.empty()) return add_theme(level, kFirstTheme, source, losses);
  if (level.themes.contains(id)) return id;
  const auto own = source.themes.find(id);
  const std::optional<SourceTheme> theme =
      own == source.themes.end() ? builtin_theme(id) : own->second;
  if (!theme) {
    losses.add("keys of a theme that does not exist, given the first built-in one");
    return add_theme(level, kFirstTheme, source, losses);
  }
  level.themes[id] = slots_of(*theme);
  return id;
}

void add_themes(Level& level, const Source& source, Losses& losses) {
  level.theme = track_of(source.keys_of(Event::theme), losses, [&](const Keyframe& key) {
    return add_theme(level, key.theme, source, losses);
  });
  if (level.theme.empty()) level.theme = {{.value = add_theme(level, kFirstTheme, source, losses)}};
  level.background = {{.value = ThemeColor{kBackgroundSlot}}};
}

// One key of a post effect. Numbers are kept within the effect's range.
class PostKey {
 public:
  explicit PostKey(PostEffect effect) : spec_(spec_of(effect)), value_(default_value(effect)) {}

  void set(std::string_view name, float number) {
    const std::size_t i = place_of(name);
    value_.parameters[i] =
        NumberValue{clamp_to(number, spec_.parameters[i].min, spec_.parameters[i].max)};
  }
  void set(std::string_view name, Vec2 point) {
    value_.parameters[place_of(name)] =
        VectorValue{Vec2{clamp_to(point.x, 0, 1), clamp_to(point.y, 0, 1)}};
  }
  void set(std::string_view name, bool flag) { value_.parameters[place_of(name)] = flag; }

  // An index past the palette means the effect's usual colour.
  void set_color(float index, Color usual) {
    const auto slot = static_cast<std::uint8_t>(kFirstEffectSlot + palette_slot(index));
    value_.parameters[place_of("color")] =
        index < kPaletteSize ? ColorValue{ThemeColor{slot}} : ColorValue{usual};
  }

  PostValue take() { return std::move(value_); }

 private:
  [[nodiscard]] std::size_t place_of(std::string_view name) const {
    const auto found = std::ranges::find(spec_.parameters, name, &PostParameterSpec::name);
    assert(found != spec_.parameters.end());
    return found - spec_.parameters.begin();
  }

  const PostEffectSpec& spec_;
  PostValue value_;
};

void fill_chroma(PostKey& out, const Keyframe& key) { out.set("intensity", key.value(0) * 3 / 8); }

void fill_bloom(PostKey& out, const Keyframe& key) {
  out.set("intensity", key.value(0));
  out.set("scatter", (key.value(1, 7) - 5) / 25);
  out.set_color(key.value(2, kPaletteSize), kWhite);
}

void fill_vignette(PostKey& out, const Keyframe& key) {
  out.set("intensity", key.value(0));
  out.set("smoothness", key.value(1));
  out.set("rounded", key.value(2) != 0);
  out.set("center", Vec2{key.value(4, 0.5F), key.value(5, 0.5F)});
  out.set_color(key.value(6, kPaletteSize), kBlack);
}

void fill_lens(PostKey& out, const Keyframe& key) {
  out.set("intensity", key.value(0) / 80);
  out.set("center", Vec2{0.5F + key.value(1), 0.5F + key.value(2)});
}

void fill_intensity(PostKey& out, const Keyframe& key) { out.set("intensity", key.value(0)); }

void fill_grain(PostKey& out, const Keyframe& key) {
  fill_intensity(out, key);
  out.set("type", key.value(2));
}

void add_post(Level& level, const Source& source, Losses& losses) {
  const auto add = [&](Event event, PostEffect effect, void (*fill)(PostKey&, const Keyframe&)) {
    if (std::ranges::none_of(source.keys_of(event), has_strength)) return;
    level.post.at(static_cast<std::size_t>(effect)) =
        track_of(source.keys_of(event), losses, [&](const Keyframe& key) {
          PostKey out{effect};
          fill(out, key);
          return out.take();
        });
  };
  add(Event::chroma, PostEffect::chromatic_aberration, fill_chroma);
  add(Event::bloom, PostEffect::bloom, fill_bloom);
  add(Event::vignette, PostEffect::vignette, fill_vignette);
  add(Event::lens, PostEffect::lens_distortion, fill_lens);
  add(Event::grain, PostEffect::film_grain,
      source.dialect == Dialect::legacy ? fill_intensity : fill_grain);
  add(Event::glitch, PostEffect::digital_glitch, fill_intensity);
}

void count_what_has_no_counterpart(const Source& source, Losses& losses) {
  const auto pushes = [](const Keyframe& key) { return has_strength(key) || key.value(1) != 0; };
  losses.add("screen gradient keys left out",
             std::ranges::count_if(source.keys_of(Event::gradient), has_strength));
  losses.add("hue shift keys left out",
             std::ranges::count_if(source.keys_of(Event::hue), has_strength));
  losses.add("player force keys left out, which changes play",
             std::ranges::count_if(source.keys_of(Event::force), pushes));
  losses.add("triggers left out, which may change play", source.triggers);
  losses.add("backdrop objects left out", source.backdrop_objects);
}

}  // namespace

void add_level_events(Level& level, const Source& source, Losses& losses) {
  add_camera(level.camera, source, losses);
  add_themes(level, source, losses);
  add_post(level, source, losses);
  count_what_has_no_counterpart(source, losses);
  level.player.size = {{.value = kAvatarSize}};
  level.player.speed = {{.value = kAvatarSpeed}};
  for (const SourceCheckpoint& checkpoint : source.checkpoints) {
    level.checkpoints.push_back({level_time(std::max(checkpoint.time, 0.0)),
                                 printable(checkpoint.name, kMaxLevelNameBytes),
                                 checkpoint.position});
  }
  std::ranges::stable_sort(level.checkpoints, {}, &Checkpoint::time);
}

}  // namespace tutti::afterbeat
