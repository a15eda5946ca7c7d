#include "shared/builtin/levels/builders.hpp"
#include "shared/builtin/music/songs.hpp"
#include "shared/builtin/parts/direction.hpp"
#include "shared/builtin/parts/patterns.hpp"
#include "shared/builtin/parts/scenery.hpp"

namespace tutti::builtin {
namespace {

constexpr Palette kMidnight{rgb(0x070914), rgb(0x0e142c), rgb(0x3a5bd9)};
constexpr Palette kViolet{rgb(0x0b0617), rgb(0x190d31), rgb(0x7048e8)};
constexpr Palette kLagoon{rgb(0x031014), rgb(0x072129), rgb(0x14a3a8)};
constexpr Palette kGlacier{rgb(0x040c16), rgb(0x0a1c30), rgb(0x2490d8)};

void opening_section(LevelBuilder& builder) {
  builder.section(0, "Opening", kMidnight);
  pulse_backdrop(builder, {0, 32}, 2, 6);
  title(builder, {0, 8}, "O V E R T U R E", "-");
  caption(builder, {1, 8}, "Move with the arrow keys or WASD", -4);
  caption(builder, {8, 15}, "Keep clear of everything pink", -4);

  for (const Beats beat : Span{10, 28}.every(1)) {
    falling_block(builder, beat, 0, 15.5F * side_at(beat, 1));
  }
  for (const Beats beat : Span{16, 28}.every(2)) volley(builder, beat, edge_gun(side_at(beat, 2)));
  for (const float x : {-14.0F, -10.0F, -6.0F, -2.0F, 2.0F, 6.0F, 10.0F, 14.0F}) {
    falling_block(builder, 28, x - 0.5F, x + 0.5F);
  }
}

void laser_section(LevelBuilder& builder) {
  builder.section(32, "Lasers", kViolet);
  pulse_backdrop(builder, {32, 64}, 1, 6);
  caption(builder, {32, 39}, "A faint shape is about to strike", 6.5F);

  for (const Beats beat : Span{34, 42}.every(2)) {
    laser(builder, beat, upright_between(0, 12 * side_at(beat, 2)), 3);
  }
  for (const Beats beat : Span{42, 50}.every(2)) {
    laser(builder, beat, upright_between(-15, 15), 2.4F);
    laser(builder, beat + 1, level_between(0, 8 * side_at(beat, 2)), 2);
  }
  // A comb that closes in from both sides, with room between its teeth.
  float x = 15;
  for (const Beats beat : Span{51, 55}.every(1)) {
    for (const float side : {-1.0F, 1.0F}) laser(builder, beat, {Vec2{side * x, 0}, kUpward}, 2);
    x -= 4.3F;
  }
  for (const Beats beat : Span{56, 64}.every(2)) {
    crossed_lasers(builder, beat);
    punch_camera(builder, beat);
  }
}

void wall_section(LevelBuilder& builder) {
  builder.section(64, "Walls", kLagoon, /*heals=*/true);
  pulse_backdrop(builder, {64, 96}, 2, 8);
  caption(builder, {64, 70}, "Find the gap", 6.5F);
  for (const Beats beat : Span{66, 74}.every(3)) wall(builder, beat, kLeftward, 5);
  wall(builder, 78, kDownward, 6);

  caption(builder, {80, 91}, "No gap? Move and press Space to dash through", 6.5F);
  for (const Beats beat : Span{84, 92}.every(3)) wall(builder, beat, kRightward, 0);
}

void burst_section(LevelBuilder& builder) {
  builder.section(96, "Fireworks", kGlacier, /*heals=*/true);
  pulse_backdrop(builder, {96, 128}, 1, 5);
  const auto bomb = [&builder](Beats beat, float side, int pellets) {
    burst(builder, beat, RandomRect{{side * 5, -5}, {side * 13, 5}}, pellets);
    punch_camera(builder, beat);
  };
  for (const Beats beat : Span{98, 110}.every(2)) bomb(beat, side_at(beat, 2), 20);
  for (const Beats beat : Span{112, 128}.every(kBar)) {
    piston_run(builder, beat, -side_at(beat, kBar));
    if (beat < 124) bomb(beat, side_at(beat, kBar), 14);
  }
}

void windmill_section(LevelBuilder& builder) {
  builder.section(128, "Windmill", kMidnight);
  pulse_backdrop(builder, {128, 156}, 1, 8);
  sway_camera(builder, {130, 154}, 0.04F);
  sun(builder, {130, 156});
  windmill(builder, {130, 142}, 3, 0.5F);
  windmill(builder, {144, 156}, 4, -0.5F);
  for (const Beats beat : Span{134, 152}.every(kBar)) {
    volley(builder, beat, edge_gun(side_at(beat, kBar)));
  }
}

void finale_section(LevelBuilder& builder) {
  builder.section(156, "Finale", kViolet, /*heals=*/true);
  pulse_backdrop(builder, {156, 188}, 1, 6);
  // Its only post effect, so that the first level runs well on any graphics.
  swell_effect(builder, {156, 188}, PostEffect::bloom, {{"intensity", 0.5F}, {"color", kWhite}});
  sway_camera(builder, {160, 184}, -0.04F);
  for (const Beats beat : Span{158, 188}.every(2)) punch_camera(builder, beat);

  sun(builder, {158, 186});
  spiral(builder, {158, 168}, 4, 0.22F);
  shockwave(builder, 170);
  spiral(builder, {172, 180}, 5, -0.2F);
  for (const Beats beat : {162.0, 166.0, 176.0, 180.0}) {
    laser(builder, beat, upright_between(-15, -4), 2.4F);
    laser(builder, beat, upright_between(4, 15), 2.4F);
  }
  shockwave(builder, 182);
  for (const Beats beat : {170.0, 182.0}) shake_camera(builder, beat, 0.15F);
}

}  // namespace

LevelBuilder build_overture() {
  LevelBuilder builder{"Overture", overture_score()};
  builder.level().description = "A first level: learn to move, read the warnings and dash.";
  dress_backdrop(builder, kSquare);
  opening_section(builder);
  laser_section(builder);
  wall_section(builder);
  burst_section(builder);
  windmill_section(builder);
  finale_section(builder);
  curtain_call(builder, "B R A V O", 6);
  return builder;
}

}  // namespace tutti::builtin
