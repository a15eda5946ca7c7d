#include "shared/levels/catalogue.hpp"
#include "shared/levels/direction.hpp"
#include "shared/levels/patterns.hpp"
#include "shared/levels/scenery.hpp"
#include "shared/levels/set_pieces.hpp"
#include "shared/levels/songs.hpp"

namespace tutti::staging {
namespace {

constexpr Palette kShallowWater{rgb(0x04141c), rgb(0x08222e), rgb(0x22b8cf)};
constexpr Palette kOpenSea{rgb(0x040d1f), rgb(0x091934), rgb(0x2f7de1)};
constexpr Palette kKelp{rgb(0x03130f), rgb(0x07221b), rgb(0x1fb98a)};
constexpr Palette kAbyss{rgb(0x02040c), rgb(0x070b1c), rgb(0x4650c8)};

void shallows_section(Stage& stage) {
  stage.section(0, "Shallows", kShallowWater);
  pulse_backdrop(stage, {0, 32}, 2, 32);
  title(stage, {0, 8}, "U N D E R T O W", "~");
  for (const Beats beat : Span{8, 27}.every(1)) bubble(stage, beat, 0, 15 * side_at(beat, 1));
  for (const Beats beat : {14.0, 18.0, 22.0}) eel(stage, beat, edge_lane(side_at(beat, kBar)));
}

void tide_section(Stage& stage) {
  stage.section(32, "Tides", kOpenSea);
  pulse_backdrop(stage, {32, 64}, 2, 32);
  caption(stage, {32, 38}, "Head for high ground", 6.5F);
  flood(stage, {36, 43}, kUpward, 9);
  for (const Beats beat : Span{37, 42}.every(1)) falling_block(stage, beat, -15, 15);
  flood(stage, {45, 51}, kDownward, 9);
  for (const Beats beat : Span{45, 50}.every(1)) bubble(stage, beat, -15, 15);
  flood(stage, {53, 57}, kRightward, 17);
  flood(stage, {60, 64}, kLeftward, 17);
  volley(stage, 54, edge_gun(1));
  for (const Beats beat : {36.0, 45.0, 53.0, 60.0}) shake_camera(stage, beat, 0.15F);
}

void eel_section(Stage& stage) {
  stage.section(64, "Eels", kKelp, /*heals=*/true);
  pulse_backdrop(stage, {64, 96}, 1, 32);
  for (const Beats beat : Span{66, 88}.every(2)) eel(stage, beat, edge_lane(side_at(beat, 2)));
  for (const Beats beat : Span{76, 94}.every(kBar)) {
    laser(stage, beat, upright_between(-14, 14), 2.4F);
    punch_camera(stage, beat);
  }
}

void deep_section(Stage& stage) {
  constexpr Span kDive{96, 128};
  stage.section(96, "The deep", kAbyss);
  pulse_backdrop(stage, kDive, kBar, 32);
  caption(stage, {96, 102}, "The pressure makes you small", 6.5F);
  alter_players(stage, kDive, 0.7F, 1 / 0.7F);
  swing_camera(stage, kDive, 0.1F);
  swell_effect(stage, kDive, PostEffect::white_balance, {{"temperature", -20.0F}});
  swell_effect(stage, kDive, PostEffect::film_grain, {{"intensity", 0.25F}});
  swell_effect(stage, kDive, PostEffect::shadows_midtones_highlights, {{"shadows", rgb(0xb0c0ff)}});
  for (const Beats beat : Span{100, 124}.every(kBar)) iris(stage, beat, RandomDisc{{}, 3});
  for (const Beats beat : Span{106, 119}.every(kBar)) {
    burst(stage, beat, RandomDisc{{10 * side_at(beat, kBar), 0}, 3}, 12);
  }
}

void cavern_section(Stage& stage) {
  stage.section(128, "Cavern", kKelp, /*heals=*/true);
  pulse_backdrop(stage, {128, 160}, 1, 5);
  letterbox(stage, {128, 160});
  cave(stage, {130, 152}, 6, 3);
}

void whirlpool_section(Stage& stage) {
  constexpr Span kWhirl{160, 192};
  stage.section(160, "Whirlpool", kOpenSea);
  pulse_backdrop(stage, kWhirl, 1, 32);
  swell_effect(stage, kWhirl, PostEffect::lens_distortion, {{"intensity", 0.15F}});
  sway_camera(stage, kWhirl, 0.05F);
  sun(stage, {162, 192});
  spiral(stage, {162, 174}, 5, 0.19F);
  windmill(stage, {176, 190}, 3, 0.6F);
  for (const Beats beat : Span{176, 186}.every(2)) bubble(stage, beat, -15, 15);
  for (const Beats beat : Span{162, 192}.every(2)) punch_camera(stage, beat);
}

void breaker_section(Stage& stage) {
  stage.section(192, "Breakers", kShallowWater, /*heals=*/true);
  pulse_backdrop(stage, {192, 224}, 1, 32);
  swell_effect(stage, {192, 224}, PostEffect::lift_gamma_gain, {{"gain", rgb(0xfff0e0)}});
  flood(stage, {196, 210}, kUpward, 4.5F);
  flood(stage, {196, 210}, kDownward, 4.5F);
  for (const Beats beat : Span{196, 208}.every(kBar)) {
    eel(stage, beat, edge_lane(side_at(beat, kBar), 3));
    laser(stage, beat + 2, upright_between(-14, 14), 3);
  }
  flood(stage, {212, 222}, kRightward, 8);
  flood(stage, {212, 222}, kLeftward, 8);
  for (const Beats beat : Span{212, 218}.every(1)) bubble(stage, beat, -8, 8);
  shockwave(stage, 218);
  for (const Beats beat : {196.0, 212.0, 218.0}) shake_camera(stage, beat, 0.2F);
}

}  // namespace

Stage stage_undertow() {
  Stage stage{"Undertow", undertow_score()};
  stage.level().description = "Tides, eels and a dive into the deep.";
  dress_backdrop(stage, kDisc);
  light_shafts(stage);
  soften_picture(stage);
  shallows_section(stage);
  tide_section(stage);
  eel_section(stage);
  deep_section(stage);
  cavern_section(stage);
  whirlpool_section(stage);
  breaker_section(stage);
  curtain_call(stage, "S U R F A C E D", 32);
  return stage;
}

}  // namespace tutti::staging
