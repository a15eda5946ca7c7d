#include "client/render/post/post_uniforms.hpp"

#include <algorithm>

#include <SFML/Graphics/Shader.hpp>
#include <SFML/Graphics/Texture.hpp>

#include "shared/core/overloaded.hpp"
#include "shared/math/trig.hpp"

namespace tutti {
namespace {

using Light = sf::Glsl::Vec3;

constexpr std::size_t kCurveSteps = 256;
constexpr float kWidestLensAngle = 160 * kPi / 180;

// These keep an effect from hiding what hurts, however strong the level makes it.
// This is a share of the light between the background and white.
constexpr float kMostBloomOfHeadroom = 0.45F;
// Colour curves keep this share of a channel's range.
constexpr float kLeastKeptContrast = 0.35F;
constexpr float kMostGlitchedShare = 0.5F;
constexpr float kLeastLensScale = 0.5F;
constexpr float kMostLensScale = 1.1F;  // More would push hazards out of the picture.

template <class Value = float>
const Value& setting(const ScenePostEffect& effect, std::string_view name) {
  const auto& specs = spec_of(effect.effect).parameters;
  const auto spec = std::ranges::find(specs, name, &PostParameterSpec::name);
  return std::get<Value>(effect.parameters.at(spec - specs.begin()));
}

sf::Glsl::Vec2 glsl(Vec2 v) { return {v.x, v.y}; }
Light grey(float level) { return {level, level, level}; }
float strongest_channel(Light light) { return max_of(light.x, max_of(light.y, light.z)); }
float luminance(Light light) { return 0.2126F * light.x + 0.7152F * light.y + 0.0722F * light.z; }

Light light_setting(const ScenePostEffect& effect, std::string_view name) {
  const auto& color = setting<Color>(effect, name);
  return {color.r * color.r, color.g * color.g, color.b * color.b};
}

Light as_bright_as_white(Light light) {
  return luminance(light) > 0 ? light / luminance(light) : grey(1);
}

// Counts at `rate` a second, and wraps before a shader's noise runs out of precision.
float noise_seed(const PostFrame& frame, double rate) {
  return static_cast<float>(std::fmod(std::floor(frame.seconds * rate * frame.agitation), 251));
}

float phase_of(const PostFrame& frame, double turns_a_second) {
  return static_cast<float>(std::fmod(frame.seconds * turns_a_second, 1));
}

// A light background glows too, and would drown everything on it.
float strongest_bloom(Light tint, Color background) {
  const float stored = strongest_channel({background.r, background.g, background.b});
  const float light = stored * stored;
  return kMostBloomOfHeadroom * (1 - light) / max_of(light * strongest_channel(tint), 1e-6F);
}

void set_bloom(sf::Shader& shader, const ScenePostEffect& effect, const PostFrame& frame) {
  const float intensity = setting(effect, "intensity");
  const float kept = min_of(intensity, 1) + max_of(intensity - 1, 0) * frame.agitation;
  const Light tint = as_bright_as_white(light_setting(effect, "color"));
  shader.setUniform("glow_tint", tint * min_of(kept, strongest_bloom(tint, frame.background)));
}

void set_vignette(sf::Shader& shader, const ScenePostEffect& effect, const PostFrame& frame) {
  const float ratio =
      setting<bool>(effect, "rounded") ? frame.frame.size.x / frame.frame.size.y : 1;
  shader.setUniform("vignette_color", light_setting(effect, "color"));
  shader.setUniform("vignette_center", glsl(setting<Vec2>(effect, "center")));
  shader.setUniform("vignette_reach", glsl(Vec2{ratio, 1} * 3 * setting(effect, "intensity")));
  shader.setUniform("vignette_power", 5 * setting(effect, "smoothness"));
}

void set_lens(sf::Shader& shader, const Lens& lens) {
  shader.setUniform("lens_angle", lens.angle);
  shader.setUniform("lens_spread", lens.spread());
  shader.setUniform("lens_scale", lens.scale);
  shader.setUniform("lens_multiplier", glsl(lens.multiplier));
  shader.setUniform("lens_center", glsl(lens.center));
}

void set_grain(sf::Shader& shader, const ScenePostEffect& effect, const PostFrame& frame) {
  const float type = std::round(setting(effect, "type"));
  const float rows = type <= 2 ? 1080.0F : type <= 8 ? 540.0F : 270.0F;
  shader.setUniform("grain", setting(effect, "intensity") * frame.agitation);
  shader.setUniform("grain_cells", glsl(frame.frame.size * (rows / frame.frame.size.y)));
  shader.setUniform("grain_offset", glsl(Vec2{17, 7} * noise_seed(frame, 60)));
}

void set_motion(sf::Shader& shader, const Affine& motion, float intensity) {
  shader.setUniform("motion_x", glsl(motion.x_axis * intensity));
  shader.setUniform("motion_y", glsl(motion.y_axis * intensity));
  shader.setUniform("motion_origin", glsl(motion.origin * intensity));
}

float along_curve(const Curve& curve, float x, float unused) {
  if (curve.empty()) return unused;
  const auto after = std::ranges::upper_bound(curve, x, {}, &Vec2::x);
  if (after == curve.begin()) return after->y;
  const Vec2 before = *(after - 1);
  if (after == curve.end()) return before.y;
  return mix(before.y, after->y, (x - before.x) / (after->x - before.x));
}

// The red, green or blue that a stored value becomes.
float toned(const ScenePostEffect& effect, std::string_view channel, float stored) {
  const float value = along_curve(setting<Curve>(effect, "master"), stored, stored);
  return along_curve(setting<Curve>(effect, channel), value, value);
}

// How much of the plain channel to mix in, where the curves squeeze it nearly flat.
float plain_share_of(const ScenePostEffect& effect, std::string_view channel) {
  constexpr int kSamples = 16;
  std::array<float, kSamples + 1> tones{};
  for (int i = 0; i <= kSamples; ++i) {
    tones.at(i) = toned(effect, channel, static_cast<float>(i) / kSamples);
  }
  const float range = std::ranges::max(tones) - std::ranges::min(tones);
  return kLeastKeptContrast * clamp_to(2 - 2 * range / kLeastKeptContrast, 0, 1);
}

void set_curves(sf::Shader& shader, const ScenePostEffect& effect, sf::Texture& texture) {
  std::array<std::uint8_t, kCurveSteps * 4 * 2> table{};
  const auto fill = [&](std::size_t first, const auto& value_at) {
    for (std::size_t step = 0; step < kCurveSteps; ++step) {
      const float value = value_at(static_cast<float>(step) / (kCurveSteps - 1));
      table.at(first + 4 * step) =
          static_cast<std::uint8_t>(std::lrint(clamp_to(value, 0, 1) * 255));
    }
  };
  std::size_t first = 0;
  for (const char* name : {"red", "green", "blue"}) {
    const float plain_share = plain_share_of(effect, name);
    fill(first++, [&](float x) { return mix(toned(effect, name, x), x, plain_share); });
  }
  first = 4 * kCurveSteps;
  for (const char* name : {"hue_vs_hue", "hue_vs_sat", "sat_vs_sat", "lum_vs_sat"}) {
    const auto& curve = setting<Curve>(effect, name);
    fill(first++, [&](float x) { return along_curve(curve, x, 0.5F); });
  }
  if (texture.getSize().x == 0) texture.create(kCurveSteps, 2);
  texture.update(table.data());
  shader.setUniform("curves", texture);
}

// As on a colourist's wheels, each colour tints its range, and any grey leaves it alone.
void set_lift_gamma_gain(sf::Shader& shader, const ScenePostEffect& effect) {
  const auto tint = [&](std::string_view name, float strength) {
    const Light light = light_setting(effect, name);
    return (light - grey(luminance(light))) * strength;
  };
  const Light gamma = grey(1) + tint("gamma", 0.8F);
  shader.setUniform("lift", tint("lift", 0.15F));
  shader.setUniform("inverse_gamma", Light{1 / gamma.x, 1 / gamma.y, 1 / gamma.z});
  shader.setUniform("gain", grey(1) + tint("gain", 0.8F));
}

void set_tonal_ranges(sf::Shader& shader, const ScenePostEffect& effect) {
  for (const char* name : {"shadows", "midtones", "highlights"}) {
    shader.setUniform(name, light_setting(effect, name));
  }
  for (const char* name : {"shadow_limits", "highlight_limits"}) {
    const Vec2 limits = setting<Vec2>(effect, name);
    shader.setUniform(name, glsl({limits.x, max_of(limits.y, limits.x + 1e-4F)}));
  }
}

void set_white_balance(sf::Shader& shader, const ScenePostEffect& effect) {
  const Light stops = Light{0.5F, 0, -1} * (setting(effect, "temperature") / 100) +
                      Light{0.4F, -0.3F, 0.5F} * (setting(effect, "tint") / 100);
  shader.setUniform(
      "balance", as_bright_as_white({std::exp2(stops.x), std::exp2(stops.y), std::exp2(stops.z)}));
}

void set_analog_glitch(sf::Shader& shader, const ScenePostEffect& effect, const PostFrame& frame) {
  const auto amount = [&](std::string_view name) {
    return setting(effect, name) * frame.agitation;
  };
  const float jitter = amount("scan_line_jitter");
  const float seed = noise_seed(frame, 60);
  shader.setUniform("analog_seed", seed);
  shader.setUniform("jitter_threshold", 1 - 1.2F * jitter);
  shader.setUniform("jitter_reach", 0.002F + 0.05F * jitter * jitter * jitter);
  shader.setUniform("jump_share", amount("vertical_jump"));
  shader.setUniform("jump_phase", phase_of(frame, 11.3 * amount("vertical_jump")));
  shader.setUniform("shake", 0.1F * std::cos(seed * seed) * amount("horizontal_shake"));
  shader.setUniform("drift", 0.04F * amount("color_drift"));
  shader.setUniform("drift_phase", 2 * kPi * phase_of(frame, 23 * frame.agitation));
}

bool are_all_neutral(const ScenePostEffect& effect) {
  return std::ranges::all_of(effect.parameters, [](const PostSetting& parameter) {
    return std::visit(Overloaded{[](float number) { return number == 0; },
                                 [](Color color) { return color == kWhite; },
                                 [](const Curve& curve) { return curve.empty(); },
                                 [](const auto&) { return true; }},
                      parameter);
  });
}

}  // namespace

bool shows(const ScenePostEffect& effect, const PostFrame& frame) {
  switch (effect.effect) {
    case PostEffect::bloom:
    case PostEffect::vignette: return setting(effect, "intensity") > 0;
    case PostEffect::lens_distortion: return lens_of(effect, frame.frame).bends();
    case PostEffect::film_grain:
      return setting(effect, "intensity") > 0 && setting(effect, "type") >= 0.5F;
    case PostEffect::motion_blur: return frame.motion && setting(effect, "intensity") > 0;
    default: return !are_all_neutral(effect);
  }
}

void set_uniforms(sf::Shader& shader, const ScenePostEffect& effect, const PostFrame& frame,
                  sf::Texture& curves) {
  switch (effect.effect) {
    case PostEffect::bloom: return set_bloom(shader, effect, frame);
    case PostEffect::chromatic_aberration:
      return shader.setUniform("fringe", setting(effect, "intensity") * frame.agitation / 60);
    case PostEffect::vignette: return set_vignette(shader, effect, frame);
    case PostEffect::lens_distortion: return set_lens(shader, lens_of(effect, frame.frame));
    case PostEffect::film_grain: return set_grain(shader, effect, frame);
    case PostEffect::motion_blur:
      return set_motion(shader, frame.motion.value(), setting(effect, "intensity"));
    case PostEffect::color_curves: return set_curves(shader, effect, curves);
    case PostEffect::lift_gamma_gain: return set_lift_gamma_gain(shader, effect);
    case PostEffect::shadows_midtones_highlights: return set_tonal_ranges(shader, effect);
    case PostEffect::white_balance: return set_white_balance(shader, effect);
    case PostEffect::analog_glitch: return set_analog_glitch(shader, effect, frame);
    case PostEffect::digital_glitch:
      shader.setUniform("digital_seed", noise_seed(frame, 12));
      return shader.setUniform(
          "digital_share",
          min_of(setting(effect, "intensity") * frame.agitation, kMostGlitchedShare));
  }
}

Lens lens_of(const ScenePostEffect& lens_distortion, const Rect& frame) {
  // Below a hundredth the bend cannot be seen, and a shader's tangent is too coarse for it.
  const float intensity = setting(lens_distortion, "intensity");
  return {.frame = frame,
          .angle = std::abs(intensity) < 0.01F ? 0 : intensity * kWidestLensAngle,
          .multiplier = setting<Vec2>(lens_distortion, "multiplier"),
          .center = setting<Vec2>(lens_distortion, "center"),
          .scale = clamp_to(setting(lens_distortion, "scale"), kLeastLensScale, kMostLensScale)};
}

float scatter_of(const ScenePostEffect& bloom) {
  return mix(0.05F, 0.95F, setting(bloom, "scatter"));
}

}  // namespace tutti
