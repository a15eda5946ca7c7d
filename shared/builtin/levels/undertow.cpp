#include "shared/builtin/levels/builders.hpp"
#include "shared/builtin/music/songs.hpp"
#include "shared/builtin/parts/direction.hpp"
#include "shared/builtin/parts/patterns.hpp"
#include "shared/builtin/parts/scenery.hpp"
#include "shared/builtin/parts/set_pieces.hpp"

namespace tutti::builtin {
namespace {

constexpr Palette kShallowWater{rgb(0x04141c), rgb(0x08222e), rgb(0x22b8cf)};
constexpr Palette kOpenSea{rgb(0x040d1f), rgb(0x091934), rgb(0x2f7de1)};
constexpr Palette kKelp{rgb(0x03130f), rgb(0x07221b), rgb(0x1fb98a)};
constexpr Palette kAbyss{rgb(0x02040c), rgb(0x070b1c), rgb(0x4650c8)};

void shallows_section(LevelBuilder& builder) {
  builder.section(0, "Shallows", kShallowWater);
  pulse_backdrop(builder, {0, 32}, 2, 32);
  title(builder, {0, 8}, "U N D E R T O W", "~");
  for (const Beats beat : Span{8, 27}.every(1)) bubble(builder, beat, 0, 15 * side_at(beat, 1));
  for (const Beats beat : {14.0, 18.0, 22.0}) eel(builder, beat, edge_lane(side_at(beat, kBar)));
}

void tide_section(LevelBuilder& builder) {
  builder.section(32, "Tides", kOpenSea);
  pulse_backdrop(builder, {32, 64}, 2, 32);
  caption(builder, {32, 38}, "Head for high ground", 6.5F);
  flood(builder, {36, 43}, kUpward, 9);
  for (const Beats beat : Span{37, 42}.every(1)) falling_block(builder, beat, -15, 15);
  flood(builder, {45, 51}, kDownward, 9);
  for (const Beats beat : Span{45, 50}.every(1)) bubble(builder, beat, -15, 15);
  flood(builder, {53, 57}, kRightward, 17);
  flood(builder, {60, 64}, kLeftward, 17);
  volley(builder, 54, edge_gun(1));
  for (const Beats beat : {36.0, 45.0, 53.0, 60.0}) shake_camera(builder, beat, 0.15F);
}

void eel_section(LevelBuilder& builder) {
  builder.section(64, "Eels", kKelp, /*heals=*/true);
  pulse_backdrop(builder, {64, 96}, 1, 32);
  for (const Beats beat : Span{66, 88}.every(2)) eel(builder, beat, edge_lane(side_at(beat, 2)));
  for (const Beats beat : Span{76, 94}.every(kBar)) {
    laser(builder, beat, upright_between(-14, 14), 2.4F);
    punch_camera(builder, beat);
  }
}

void deep_section(LevelBuilder& builder) {
  constexpr Span kDive{96, 128};
  builder.section(96, "The deep", kAbyss);
  pulse_backdrop(builder, kDive, kBar, 32);
  caption(builder, {96, 102}, "The pressure makes you small", 6.5F);
  alter_players(builder, kDive, 0.7F, 1 / 0.7F);
  swing_camera(builder, kDive, 0.1F);
  swell_effect(builder, kDive, PostEffect::white_balance, {{"temperature", -20.0F}});
  swell_effect(builder, kDive, PostEffect::film_grain, {{"intensity", 0.25F}});
  swell_effect(builder, kDive, PostEffect::shadows_midtones_highlights,
               {{"shadows", rgb(0xb0c0ff)}});
  for (const Beats beat : Span{100, 124}.every(kBar)) iris(builder, beat, RandomDisc{{}, 3});
  for (const Beats beat : Span{106, 119}.every(kBar)) {
    burst(builder, beat, RandomDisc{{10 * side_at(beat, kBar), 0}, 3}, 12);
  }
}

void cavern_section(LevelBuilder& builder) {
  builder.section(128, "Cavern", kKelp, /*heals=*/true);
  pulse_backdrop(builder, {128, 160}, 1, 5);
  letterbox(builder, {128, 160});
  cave(builder, {130, 152}, 6, 3);
}

void whirlpool_section(LevelBuilder& builder) {
  constexpr Span kWhirl{160, 192};
  builder.section(160, "Whirlpool", kOpenSea);
  pulse_backdrop(builder, kWhirl, 1, 32);
  swell_effect(builder, kWhirl, PostEffect::lens_distortion, {{"intensity", 0.15F}});
  sway_camera(builder, kWhirl, 0.05F);
  sun(builder, {162, 192});
  spiral(builder, {162, 174}, 5, 0.19F);
  windmill(builder, {176, 190}, 3, 0.6F);
  for (const Beats beat : Span{176, 186}.every(2)) bubble(builder, beat, -15, 15);
  for (const Beats beat : Span{162, 192}.every(2)) punch_camera(builder, beat);
}

void breaker_section(LevelBuilder& builder) {
  builder.section(192, "Breakers", kShallowWater, /*heals=*/true);
  pulse_backdrop(builder, {192, 224}, 1, 32);
  swell_effect(builder, {192, 224}, PostEffect::lift_gamma_gain, {{"gain", rgb(0xfff0e0)}});
  flood(builder, {196, 210}, kUpward, 4.5F);
  flood(builder, {196, 210}, kDownward, 4.5F);
  for (const Beats beat : Span{196, 208}.every(kBar)) {
    eel(builder, beat, edge_lane(side_at(beat, kBar), 3));
    laser(builder, beat + 2, upright_between(-14, 14), 3);
  }
  flood(builder, {212, 222}, kRightward, 8);
  flood(builder, {212, 222}, kLeftward, 8);
  for (const Beats beat : Span{212, 218}.every(1)) bubble(builder, beat, -8, 8);
  shockwave(builder, 218);
  for (const Beats beat : {196.0, 212.0, 218.0}) shake_camera(builder, beat, 0.2F);
}

}  // namespace

LevelBuilder build_undertow() {
  LevelBuilder builder{"Undertow", undertow_score()};
  builder.level().description = "Tides, eels and a dive into the deep.";
  dress_backdrop(builder, kDisc);
  light_shafts(builder);
  soften_picture(builder);
  shallows_section(builder);
  tide_section(builder);
  eel_section(builder);
  deep_section(builder);
  cavern_section(builder);
  whirlpool_section(builder);
  breaker_section(builder);
  curtain_call(builder, "S U R F A C E D", 32);
  return builder;
}

}  // namespace tutti::builtin
