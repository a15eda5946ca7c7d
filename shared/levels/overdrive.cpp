#include "shared/levels/catalogue.hpp"
#include "shared/levels/direction.hpp"
#include "shared/levels/patterns.hpp"
#include "shared/levels/scenery.hpp"
#include "shared/levels/set_pieces.hpp"
#include "shared/levels/songs.hpp"

namespace tutti::staging {
namespace {

constexpr Palette kCircuit{rgb(0x05070f), rgb(0x0b1222), rgb(0x1f9fe0)};
constexpr Palette kUltraviolet{rgb(0x090514), rgb(0x140b29), rgb(0x7b4dff)};
constexpr Palette kSteel{rgb(0x07090d), rgb(0x10151d), rgb(0x7f9cc4)};
constexpr Palette kPhosphor{rgb(0x030b07), rgb(0x07170e), rgb(0x21b35b)};

// The jolt with which a loud section starts.
void power_surge(Stage& stage, Beats beat) {
  shake_camera(stage, beat, 0.25F);
  strike_effect(stage, beat, PostEffect::chromatic_aberration, {{"intensity", 0.6F}});
}

void ignition_section(Stage& stage) {
  stage.section(0, "Ignition", kCircuit);
  pulse_backdrop(stage, {0, 32}, 2, 6);
  title(stage, {0, 8}, "O V E R D R I V E", "01#/");
  strike_effect(stage, 4, PostEffect::digital_glitch, {{"intensity", 0.08F}});
  for (const Beats beat : Span{8, 26}.every(1)) volley(stage, beat, edge_gun(side_at(beat, 1)));
  for (const Beats beat : Span{16, 31}.every(2)) {
    laser(stage, beat, upright_between(0, 15 * side_at(beat, 2)), 3);
  }
}

void grid_section(Stage& stage) {
  stage.section(32, "Grid", kUltraviolet);
  pulse_backdrop(stage, {32, 64}, 1, 8);
  power_surge(stage, 32);
  int parity = 0;
  for (const Beats beat : Span{36, 64}.every(2)) {
    tiles(stage, beat, std::exchange(parity, 1 - parity));
    punch_camera(stage, beat);
  }
  for (const Beats beat : Span{45, 58}.every(kBar)) {
    volley(stage, beat, edge_gun(side_at(beat, kBar)));
  }
}

void sawmill_section(Stage& stage) {
  stage.section(64, "Sawmill", kSteel, /*heals=*/true);
  pulse_backdrop(stage, {64, 96}, 1, 12);
  power_surge(stage, 64);
  for (const Beats beat : Span{66, 93}.every(2)) saw(stage, beat, edge_lane(side_at(beat, 2)), 5);
  for (const Beats beat : Span{76, 92}.every(kBar)) piston_run(stage, beat, side_at(beat, kBar));
}

void searchlight_section(Stage& stage) {
  constexpr Span kBlackout{96, 128};
  stage.section(96, "Searchlights", kPhosphor);
  pulse_backdrop(stage, kBlackout, 2, 6);
  strike_effect(stage, 96, PostEffect::digital_glitch, {{"intensity", 0.08F}});
  swell_effect(stage, kBlackout, PostEffect::analog_glitch,
               {{"scan_line_jitter", 0.06F}, {"color_drift", 0.02F}});
  caption(stage, {96, 102}, "Dash through the beams", 6.5F);
  searchlight(stage, {100, 108}, {Vec2{0, kHalfHeight}, -0.15F}, 0.3F - kPi);
  searchlight(stage, {108, 116}, {Vec2{0, -kHalfHeight}, 0.15F}, kPi - 0.3F);
  searchlight(stage, {118, 127}, {Vec2{-kHalfWidth, 0}, 1.1F}, -2.2F);
  searchlight(stage, {118, 127}, {Vec2{kHalfWidth, 0}, kLeftward + 1.1F}, -2.2F);
  for (const Beats beat : Span{100, 124}.every(1)) {
    falling_block(stage, beat, 0, 15.5F * side_at(beat, 1));
  }
}

void fast_lane_section(Stage& stage) {
  constexpr Span kSprint{128, 160};
  stage.section(128, "Fast lane", kCircuit, /*heals=*/true);
  pulse_backdrop(stage, kSprint, 1, 6);
  power_surge(stage, 128);
  letterbox(stage, kSprint);
  alter_players(stage, kSprint, 1, 1.2F);
  swell_effect(stage, kSprint, PostEffect::motion_blur, {{"intensity", 0.3F}});
  cave(stage, {130, 152}, 4.6F, 3.6F);
  for (const Beats beat : Span{140, 158}.every(kBar)) {
    laser(stage, beat, upright_between(-13, 13), 3);
  }
}

void crossfire_section(Stage& stage) {
  stage.section(160, "Crossfire", kUltraviolet);
  pulse_backdrop(stage, {160, 192}, 1, 5);
  power_surge(stage, 160);
  for (const Beats beat : Span{164, 191}.every(2)) {
    crossed_lasers(stage, beat);
    punch_camera(stage, beat);
  }
  for (const Beats beat : Span{165, 182}.every(kBar)) {
    burst(stage, beat, RandomDisc{{11 * side_at(beat, kBar), 0}, 4}, 18);
  }
  wall(stage, 183, kLeftward, 4);
}

void reactor_section(Stage& stage) {
  stage.section(192, "Reactor", kSteel, /*heals=*/true);
  pulse_backdrop(stage, {192, 224}, 1, 12);
  power_surge(stage, 192);
  sway_camera(stage, {192, 224}, -0.06F);
  sun(stage, {194, 224});
  spiral(stage, {194, 206}, 6, 0.17F);
  windmill(stage, {200, 222}, 4, -0.75F);
  for (const Beats beat : {210.0, 218.0}) {
    shockwave(stage, beat);
    shake_camera(stage, beat, 0.2F);
  }
}

void meltdown_section(Stage& stage) {
  stage.section(224, "Meltdown", kUltraviolet, /*heals=*/true);
  pulse_backdrop(stage, {224, 256}, 1, 8);
  power_surge(stage, 224);
  const Curve contrast{{0, 0}, {0.25F, 0.22F}, {0.7F, 0.76F}, {1, 1}};
  swell_effect(stage, {224, 256}, PostEffect::color_curves, {{"master", contrast}});
  for (const Beats beat : Span{226, 256}.every(2)) punch_camera(stage, beat);
  for (const Beats beat : Span{228, 240}.every(kBar)) {
    tiles(stage, beat, side_at(beat, kBar) > 0 ? 0 : 1);
    saw(stage, beat + 1, edge_lane(side_at(beat, kBar)), 5);
    crossed_lasers(stage, beat + 2);
  }
  sun(stage, {240, 254});
  spiral(stage, {240, 250}, 6, -0.2F);
  for (const Beats beat : {242.0, 246.0}) iris(stage, beat, Vec2{});
  shockwave(stage, 250);
}

}  // namespace

Stage stage_overdrive() {
  Stage stage{"Overdrive", overdrive_score()};
  stage.level().description = "Saws, searchlights and no time to rest.";
  dress_backdrop(stage, kTriangle);
  running_grid(stage);
  soften_picture(stage);
  ignition_section(stage);
  grid_section(stage);
  sawmill_section(stage);
  searchlight_section(stage);
  fast_lane_section(stage);
  crossfire_section(stage);
  reactor_section(stage);
  meltdown_section(stage);
  curtain_call(stage, "S T I L L   R U N N I N G", 8);
  return stage;
}

}  // namespace tutti::staging
