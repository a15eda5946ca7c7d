#include "shared/builtin/levels/builders.hpp"
#include "shared/builtin/music/songs.hpp"
#include "shared/builtin/parts/direction.hpp"
#include "shared/builtin/parts/patterns.hpp"
#include "shared/builtin/parts/scenery.hpp"
#include "shared/builtin/parts/set_pieces.hpp"

namespace tutti::builtin {
namespace {

constexpr Palette kCircuit{rgb(0x05070f), rgb(0x0b1222), rgb(0x1f9fe0)};
constexpr Palette kUltraviolet{rgb(0x090514), rgb(0x140b29), rgb(0x7b4dff)};
constexpr Palette kSteel{rgb(0x07090d), rgb(0x10151d), rgb(0x7f9cc4)};
constexpr Palette kPhosphor{rgb(0x030b07), rgb(0x07170e), rgb(0x21b35b)};

// The jolt with which a loud section starts.
void power_surge(LevelBuilder& builder, Beats beat) {
  shake_camera(builder, beat, 0.25F);
  strike_effect(builder, beat, PostEffect::chromatic_aberration, {{"intensity", 0.6F}});
}

void ignition_section(LevelBuilder& builder) {
  builder.section(0, "Ignition", kCircuit);
  pulse_backdrop(builder, {0, 32}, 2, 6);
  title(builder, {0, 8}, "O V E R D R I V E", "01#/");
  strike_effect(builder, 4, PostEffect::digital_glitch, {{"intensity", 0.08F}});
  for (const Beats beat : Span{8, 26}.every(1)) volley(builder, beat, edge_gun(side_at(beat, 1)));
  for (const Beats beat : Span{16, 31}.every(2)) {
    laser(builder, beat, upright_between(0, 15 * side_at(beat, 2)), 3);
  }
}

void grid_section(LevelBuilder& builder) {
  builder.section(32, "Grid", kUltraviolet);
  pulse_backdrop(builder, {32, 64}, 1, 8);
  power_surge(builder, 32);
  int parity = 0;
  for (const Beats beat : Span{36, 64}.every(2)) {
    tiles(builder, beat, std::exchange(parity, 1 - parity));
    punch_camera(builder, beat);
  }
  for (const Beats beat : Span{45, 58}.every(kBar)) {
    volley(builder, beat, edge_gun(side_at(beat, kBar)));
  }
}

void sawmill_section(LevelBuilder& builder) {
  builder.section(64, "Sawmill", kSteel, /*heals=*/true);
  pulse_backdrop(builder, {64, 96}, 1, 12);
  power_surge(builder, 64);
  for (const Beats beat : Span{66, 93}.every(2)) saw(builder, beat, edge_lane(side_at(beat, 2)), 5);
  for (const Beats beat : Span{76, 92}.every(kBar)) piston_run(builder, beat, side_at(beat, kBar));
}

void searchlight_section(LevelBuilder& builder) {
  constexpr Span kBlackout{96, 128};
  builder.section(96, "Searchlights", kPhosphor);
  pulse_backdrop(builder, kBlackout, 2, 6);
  strike_effect(builder, 96, PostEffect::digital_glitch, {{"intensity", 0.08F}});
  swell_effect(builder, kBlackout, PostEffect::analog_glitch,
               {{"scan_line_jitter", 0.06F}, {"color_drift", 0.02F}});
  caption(builder, {96, 102}, "Dash through the beams", 6.5F);
  searchlight(builder, {100, 108}, {Vec2{0, kHalfHeight}, -0.15F}, 0.3F - kPi);
  searchlight(builder, {108, 116}, {Vec2{0, -kHalfHeight}, 0.15F}, kPi - 0.3F);
  searchlight(builder, {118, 127}, {Vec2{-kHalfWidth, 0}, 1.1F}, -2.2F);
  searchlight(builder, {118, 127}, {Vec2{kHalfWidth, 0}, kLeftward + 1.1F}, -2.2F);
  for (const Beats beat : Span{100, 124}.every(1)) {
    falling_block(builder, beat, 0, 15.5F * side_at(beat, 1));
  }
}

void fast_lane_section(LevelBuilder& builder) {
  constexpr Span kSprint{128, 160};
  builder.section(128, "Fast lane", kCircuit, /*heals=*/true);
  pulse_backdrop(builder, kSprint, 1, 6);
  power_surge(builder, 128);
  letterbox(builder, kSprint);
  alter_players(builder, kSprint, 1, 1.2F);
  swell_effect(builder, kSprint, PostEffect::motion_blur, {{"intensity", 0.3F}});
  cave(builder, {130, 152}, 4.6F, 3.6F);
  for (const Beats beat : Span{140, 158}.every(kBar)) {
    laser(builder, beat, upright_between(-13, 13), 3);
  }
}

void crossfire_section(LevelBuilder& builder) {
  builder.section(160, "Crossfire", kUltraviolet);
  pulse_backdrop(builder, {160, 192}, 1, 5);
  power_surge(builder, 160);
  for (const Beats beat : Span{164, 191}.every(2)) {
    crossed_lasers(builder, beat);
    punch_camera(builder, beat);
  }
  for (const Beats beat : Span{165, 182}.every(kBar)) {
    burst(builder, beat, RandomDisc{{11 * side_at(beat, kBar), 0}, 4}, 18);
  }
  wall(builder, 183, kLeftward, 4);
}

void reactor_section(LevelBuilder& builder) {
  builder.section(192, "Reactor", kSteel, /*heals=*/true);
  pulse_backdrop(builder, {192, 224}, 1, 12);
  power_surge(builder, 192);
  sway_camera(builder, {192, 224}, -0.06F);
  sun(builder, {194, 224});
  spiral(builder, {194, 206}, 6, 0.17F);
  windmill(builder, {200, 222}, 4, -0.75F);
  for (const Beats beat : {210.0, 218.0}) {
    shockwave(builder, beat);
    shake_camera(builder, beat, 0.2F);
  }
}

void meltdown_section(LevelBuilder& builder) {
  builder.section(224, "Meltdown", kUltraviolet, /*heals=*/true);
  pulse_backdrop(builder, {224, 256}, 1, 8);
  power_surge(builder, 224);
  const Curve contrast{{0, 0}, {0.25F, 0.22F}, {0.7F, 0.76F}, {1, 1}};
  swell_effect(builder, {224, 256}, PostEffect::color_curves, {{"master", contrast}});
  for (const Beats beat : Span{226, 256}.every(2)) punch_camera(builder, beat);
  for (const Beats beat : Span{228, 240}.every(kBar)) {
    tiles(builder, beat, side_at(beat, kBar) > 0 ? 0 : 1);
    saw(builder, beat + 1, edge_lane(side_at(beat, kBar)), 5);
    crossed_lasers(builder, beat + 2);
  }
  sun(builder, {240, 254});
  spiral(builder, {240, 250}, 6, -0.2F);
  for (const Beats beat : {242.0, 246.0}) iris(builder, beat, Vec2{});
  shockwave(builder, 250);
}

}  // namespace

LevelBuilder build_overdrive() {
  LevelBuilder builder{"Overdrive", overdrive_score()};
  builder.level().description = "Saws, searchlights and no time to rest.";
  dress_backdrop(builder, kTriangle);
  running_grid(builder);
  soften_picture(builder);
  ignition_section(builder);
  grid_section(builder);
  sawmill_section(builder);
  searchlight_section(builder);
  fast_lane_section(builder);
  crossfire_section(builder);
  reactor_section(builder);
  meltdown_section(builder);
  curtain_call(builder, "S T I L L   R U N N I N G", 8);
  return builder;
}

}  // namespace tutti::builtin
