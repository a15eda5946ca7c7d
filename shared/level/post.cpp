#include "shared/level/post.hpp"

namespace tutti {
namespace {

PostParameterSpec number_spec(std::string_view name, float fallback, float min = 0, float max = 1) {
  return {name, NumberValue{fallback}, min, max};
}
PostParameterSpec vector_spec(std::string_view name, Vec2 fallback) {
  return {name, VectorValue{fallback}};
}
PostParameterSpec color_spec(std::string_view name, Color fallback = kWhite) {
  return {name, ColorValue{fallback}};
}
PostParameterSpec curve_spec(std::string_view name) { return {name, Curve{}}; }

std::array<PostEffectSpec, kPostEffects> make_post_specs() {
  constexpr Vec2 kMiddle{0.5F, 0.5F};
  return {{
      {"bloom",
       {number_spec("intensity", 0.5F, 0, 50), number_spec("scatter", 0.5F),
        color_spec("color", {1, 0, 0, 1})}},
      {"chromatic_aberration", {number_spec("intensity", 1)}},
      {"vignette",
       {color_spec("color", kBlack),
        vector_spec("center", kMiddle),
        number_spec("intensity", 0.3F),
        number_spec("smoothness", 0.5F, 0.01F, 1),
        {"rounded", false}}},
      {"lens_distortion",
       {number_spec("intensity", 0.5F, -1, 1), vector_spec("multiplier", {1, 1}),
        vector_spec("center", kMiddle), number_spec("scale", 1, 0.01F, 5)}},
      {"film_grain", {number_spec("type", 3, 0, 10), number_spec("intensity", 1)}},
      {"motion_blur", {number_spec("intensity", 1)}},
      {"color_curves",
       {curve_spec("master"), curve_spec("red"), curve_spec("green"), curve_spec("blue"),
        curve_spec("hue_vs_hue"), curve_spec("hue_vs_sat"), curve_spec("sat_vs_sat"),
        curve_spec("lum_vs_sat")}},
      {"lift_gamma_gain", {color_spec("lift"), color_spec("gamma"), color_spec("gain")}},
      {"shadows_midtones_highlights",
       {color_spec("shadows"), color_spec("midtones"), color_spec("highlights"),
        vector_spec("shadow_limits", {0, 0.3F}), vector_spec("highlight_limits", {0.55F, 1})}},
      {"white_balance",
       {number_spec("temperature", 0, -100, 100), number_spec("tint", 0, -100, 100)}},
      {"analog_glitch",
       {number_spec("scan_line_jitter", 0.5F), number_spec("vertical_jump", 0),
        number_spec("horizontal_shake", 0), number_spec("color_drift", 0)}},
      {"digital_glitch", {number_spec("intensity", 0.1F)}},
  }};
}

}  // namespace

const PostEffectSpec& spec_of(PostEffect effect) {
  static const std::array<PostEffectSpec, kPostEffects> specs = make_post_specs();
  return specs.at(static_cast<std::size_t>(effect));
}

PostValue default_value(PostEffect effect) {
  PostValue value;
  for (const PostParameterSpec& spec : spec_of(effect).parameters) {
    value.parameters.push_back(spec.fallback);
  }
  return value;
}

}  // namespace tutti
