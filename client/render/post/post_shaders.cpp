#include "client/render/post/post_shaders.hpp"

namespace tutti {
namespace {

// Light is the square of a stored value: close to sRGB, and far cheaper.
constexpr std::string_view kPostHelpers = R"(
  varying vec2 place;
  float luminance(vec3 light) { return dot(light, vec3(0.2126, 0.7152, 0.0722)); }
  float noise(vec2 cell) {
    vec3 p = fract(cell.xyx * vec3(0.1031, 0.1130, 0.0973));
    p += dot(p, p.yzx + 33.33);
    return fract((p.x + p.y) * p.z);
  }
  // No channel is dimmed below 35% of its stored value, so that what hurts can still be seen.
  vec3 dimmed(vec3 light, vec3 factor) { return light * max(factor, 0.35 * 0.35); }
  vec3 light_at(sampler2D image, vec2 uv) {
    vec3 stored = texture2D(image, uv).rgb;
    return stored * stored;
  }
)";

constexpr std::string_view kBlurPass = R"(
  uniform sampler2D coarse, fine;
  uniform vec2 reach;
  uniform float scatter;
  void main() {
    vec2 across = vec2(reach.x, -reach.y);
    vec3 light = (light_at(coarse, place - reach) + light_at(coarse, place + reach) +
                  light_at(coarse, place - across) + light_at(coarse, place + across)) / 4.0;
  #ifdef MIXES
    light = mix(light_at(fine, place), light, scatter);
  #endif
    gl_FragColor = vec4(sqrt(light), 1.0);
  })";

// The effects that choose where the picture is read.
constexpr std::string_view kWarps = R"(
  uniform sampler2D picture;
  uniform float digital_share, digital_seed;
  uniform float analog_seed, jitter_threshold, jitter_reach, jump_share, jump_phase, shake;
  uniform float drift, drift_phase;
  uniform float lens_angle, lens_spread, lens_scale;
  uniform vec2 lens_multiplier, lens_center;
  uniform vec2 motion_x, motion_y, motion_origin;
  uniform float fringe;

  float block_noise(float salt) {
    float row = floor(place.y * 24.0);
    float column = floor(place.x * (3.0 + 14.0 * noise(vec2(row, digital_seed))));
    return noise(vec2(column + 31.0 * salt, row + 29.0 * digital_seed));
  }

  vec2 warped(vec2 uv) {
  #ifdef FX_digital_glitch
    if (block_noise(0.0) < digital_share) {
      uv = fract(uv + (vec2(block_noise(1.0), block_noise(2.0)) - 0.5) * vec2(0.3, 0.1));
    }
  #endif
  #ifdef FX_analog_glitch
    float jitter = noise(vec2(floor(uv.y * 360.0), analog_seed)) * 2.0 - 1.0;
    uv.x = fract(uv.x + jitter * step(jitter_threshold, abs(jitter)) * jitter_reach + shake);
    uv.y = mix(uv.y, fract(uv.y + jump_phase), jump_share);
  #endif
  #ifdef FX_lens_distortion
    uv = (uv - 0.5) / lens_scale + 0.5;
    vec2 offset = (uv - lens_center) * lens_multiplier;
    float radius = max(length(offset), 1e-4);
    float bent = lens_angle > 0.0 ? tan(min(radius * lens_angle, 1.55)) / lens_spread
                                  : atan(radius * lens_spread) / -lens_angle;
    if (lens_angle != 0.0) uv += offset * (bent / radius - 1.0);
  #endif
    return uv;
  }

  vec3 exposed(vec2 uv) {
  #ifdef FX_motion_blur
    vec2 path = clamp(motion_x * uv.x + motion_y * uv.y + motion_origin, -0.05, 0.05) / 4.0;
    uv += path * (noise(gl_FragCoord.xy) - 2.0);
    return (light_at(picture, uv) + light_at(picture, uv + path) +
            light_at(picture, uv + 2.0 * path) + light_at(picture, uv + 3.0 * path)) / 4.0;
  #elif defined(GIVES_FACTOR)
    return vec3(1.0);
  #else
    return light_at(picture, uv);
  #endif
  }

  vec3 split_into_colors(vec2 uv) {
    vec3 light = exposed(uv);
    vec2 green = uv;
  #ifdef FX_chromatic_aberration
    vec2 outward = 2.0 * place - 1.0;
    vec2 shift = -outward * dot(outward, outward) * fringe;
    green += shift;
    light.b = exposed(uv + 2.0 * shift).b;
  #endif
  #ifdef FX_analog_glitch
    green.x += sin(uv.y + drift_phase) * drift;
  #endif
  #if defined(FX_chromatic_aberration) || defined(FX_analog_glitch)
    light.g = exposed(green).g;
  #endif
    return light;
  }
)";

// The effects that change a colour whatever its place.
constexpr std::string_view kGrades = R"(
  uniform vec3 balance, shadows, midtones, highlights, lift, inverse_gamma, gain;
  uniform vec2 shadow_limits, highlight_limits;
  uniform sampler2D curves;

  // The first row holds the curves of red, green and blue, and the second those of hue and
  // saturation.
  vec4 curve(float x, float row) {
    return texture2D(curves, vec2((x * 255.0 + 0.5) / 256.0, 0.25 + 0.5 * row));
  }

  vec3 along_curves(vec3 c) {
    float high = max(c.r, max(c.g, c.b));
    float range = max(high - min(c.r, min(c.g, c.b)), 1e-5);
    float hue = fract((high == c.r ? (c.g - c.b) / range
                     : high == c.g ? (c.b - c.r) / range + 2.0
                                   : (c.r - c.g) / range + 4.0) / 6.0);
    vec4 by_hue = curve(hue, 1.0);
    vec3 pure = abs(fract(hue + by_hue.r - 0.5 + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0;
    float saturation = 8.0 * by_hue.g * curve(range / max(high, 1e-5), 1.0).b *
                       curve(luminance(c), 1.0).a;
    c = high - range * (1.0 - clamp(pure, 0.0, 1.0));
    c = clamp(mix(vec3(luminance(c)), c, saturation), 0.0, 1.0);
    return vec3(curve(c.r, 0.0).r, curve(c.g, 0.0).g, curve(c.b, 0.0).b);
  }

  vec3 graded(vec3 light) {
  #ifdef FX_white_balance
    light *= balance;
  #endif
  #ifdef FX_shadows_midtones_highlights
    float dark = 1.0 - smoothstep(shadow_limits.x, shadow_limits.y, luminance(light));
    float bright = smoothstep(highlight_limits.x, highlight_limits.y, luminance(light));
    light = dimmed(light, shadows * dark + midtones * (1.0 - dark - bright) + highlights * bright);
  #endif
  #ifdef FX_lift_gamma_gain
    light = pow(max(light * gain + lift, 1e-8), inverse_gamma);
  #endif
    vec3 stored = sqrt(clamp(light, 0.0, 1.0));
  #ifdef FX_color_curves
    stored = along_curves(stored);
  #endif
    return stored;
  }
)";

constexpr std::string_view kPostPass = R"(
  uniform sampler2D glow;
  uniform vec3 glow_tint, vignette_color;
  uniform vec2 vignette_center, vignette_reach, grain_cells, grain_offset;
  uniform float vignette_power, grain;
  uniform vec3 background;

  vec3 toned(vec3 light, vec2 uv) {
  #ifdef FX_bloom
    // A pixel goes at most halfway to white, so the strongest glow keeps half of all contrast.
    vec3 halfway = 0.5 + 0.5 * sqrt(light);
    light = min(light + light_at(glow, uv) * glow_tint, halfway * halfway);
  #endif
  #ifdef FX_vignette
    vec2 away = (uv - vignette_center) * vignette_reach;
    float clear = pow(max(1.0 - dot(away, away), 1e-8), vignette_power);
    light = dimmed(light, mix(vignette_color, vec3(1.0), clear));
  #endif
    return graded(light);
  }

  float strongest(vec3 difference) {
    vec3 size = abs(difference);
    return max(size.r, max(size.g, size.b));
  }

  // Whatever the effects do together, a pixel keeps 30% of its difference from the background.
  vec3 kept_apart(vec3 stored, vec3 light, vec2 uv) {
    vec3 least = 0.3 * (sqrt(light) - background);
    vec3 behind = toned(background * background, uv);
    if (strongest(stored - behind) >= strongest(least)) return stored;
    vec3 overflows = step(0.5, abs(behind + least - 0.5));
    return behind + least * (1.0 - 2.0 * overflows);
  }

  void main() {
    vec2 uv = warped(place);
    vec3 light = split_into_colors(uv);
    vec3 stored = toned(light, uv);
  #ifdef GRADES
    stored = kept_apart(stored, light, uv);
  #endif
  #ifdef FX_film_grain
    float speck = noise(floor(place * grain_cells) + grain_offset) - 0.5;
    stored *= 1.0 + speck * grain * (1.0 - 0.8 * luminance(stored));
  #endif
  #ifdef FX_digital_glitch
    if (block_noise(0.0) < 0.25 * digital_share) stored = stored.gbr;
  #endif
    gl_FragColor = vec4(stored, 1.0);
  })";

}  // namespace

std::string post_vertex_shader() {
  return R"(#version 120
    varying vec2 place;
    void main() {
      gl_Position = gl_Vertex;
      place = gl_Vertex.xy * 0.5 + 0.5;
    })";
}

std::string post_fragment_shader(PostEffects effects) {
  std::string source = "#version 120\n";
  if (effects == kOnlyVignette) source += "#define GIVES_FACTOR\n";
  if ((effects & kGradingEffects).any()) source += "#define GRADES\n";
  for (std::size_t effect = 0; effect < kPostEffects; ++effect) {
    if (!effects[effect]) continue;
    source.append("#define FX_").append(spec_of(static_cast<PostEffect>(effect)).name) += '\n';
  }
  for (const std::string_view part : {kPostHelpers, kWarps, kGrades, kPostPass}) source += part;
  return source;
}

std::string blur_fragment_shader(bool mixes) {
  std::string source = mixes ? "#version 120\n#define MIXES\n" : "#version 120\n";
  return source.append(kPostHelpers).append(kBlurPass);
}

}  // namespace tutti
