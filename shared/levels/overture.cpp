#include "shared/levels/catalogue.hpp"
#include "shared/levels/direction.hpp"
#include "shared/levels/patterns.hpp"
#include "shared/levels/scenery.hpp"
#include "shared/levels/songs.hpp"

namespace tutti::staging {
namespace {

constexpr Palette kMidnight{rgb(0x070914), rgb(0x0e142c), rgb(0x3a5bd9)};
constexpr Palette kViolet{rgb(0x0b0617), rgb(0x190d31), rgb(0x7048e8)};
constexpr Palette kLagoon{rgb(0x031014), rgb(0x072129), rgb(0x14a3a8)};
constexpr Palette kGlacier{rgb(0x040c16), rgb(0x0a1c30), rgb(0x2490d8)};

void opening_section(Stage& stage) {
  stage.section(0, "Opening", kMidnight);
  pulse_backdrop(stage, {0, 32}, 2, 6);
  title(stage, {0, 8}, "O V E R T U R E", "-");
  caption(stage, {1, 8}, "Move with the arrow keys or WASD", -4);
  caption(stage, {8, 15}, "Keep clear of everything pink", -4);

  for (const Beats beat : Span{10, 28}.every(1)) {
    falling_block(stage, beat, 0, 15.5F * side_at(beat, 1));
  }
  for (const Beats beat : Span{16, 28}.every(2)) volley(stage, beat, edge_gun(side_at(beat, 2)));
  for (const float x : {-14.0F, -10.0F, -6.0F, -2.0F, 2.0F, 6.0F, 10.0F, 14.0F}) {
    falling_block(stage, 28, x - 0.5F, x + 0.5F);
  }
}

void laser_section(Stage& stage) {
  stage.section(32, "Lasers", kViolet);
  pulse_backdrop(stage, {32, 64}, 1, 6);
  caption(stage, {32, 39}, "A faint shape is about to strike", 6.5F);

  for (const Beats beat : Span{34, 42}.every(2)) {
    laser(stage, beat, upright_between(0, 12 * side_at(beat, 2)), 3);
  }
  for (const Beats beat : Span{42, 50}.every(2)) {
    laser(stage, beat, upright_between(-15, 15), 2.4F);
    laser(stage, beat + 1, level_between(0, 8 * side_at(beat, 2)), 2);
  }
  // A comb that closes in from both sides, with room between its teeth.
  float x = 15;
  for (const Beats beat : Span{51, 55}.every(1)) {
    for (const float side : {-1.0F, 1.0F}) laser(stage, beat, {Vec2{side * x, 0}, kUpward}, 2);
    x -= 4.3F;
  }
  for (const Beats beat : Span{56, 64}.every(2)) {
    crossed_lasers(stage, beat);
    punch_camera(stage, beat);
  }
}

void wall_section(Stage& stage) {
  stage.section(64, "Walls", kLagoon, /*heals=*/true);
  pulse_backdrop(stage, {64, 96}, 2, 8);
  caption(stage, {64, 70}, "Find the gap", 6.5F);
  for (const Beats beat : Span{66, 74}.every(3)) wall(stage, beat, kLeftward, 5);
  wall(stage, 78, kDownward, 6);

  caption(stage, {80, 91}, "No gap? Move and press Space to dash through", 6.5F);
  for (const Beats beat : Span{84, 92}.every(3)) wall(stage, beat, kRightward, 0);
}

void burst_section(Stage& stage) {
  stage.section(96, "Fireworks", kGlacier, /*heals=*/true);
  pulse_backdrop(stage, {96, 128}, 1, 5);
  const auto bomb = [&stage](Beats beat, float side, int pellets) {
    burst(stage, beat, RandomRect{{side * 5, -5}, {side * 13, 5}}, pellets);
    punch_camera(stage, beat);
  };
  for (const Beats beat : Span{98, 110}.every(2)) bomb(beat, side_at(beat, 2), 20);
  for (const Beats beat : Span{112, 128}.every(kBar)) {
    piston_run(stage, beat, -side_at(beat, kBar));
    if (beat < 124) bomb(beat, side_at(beat, kBar), 14);
  }
}

void windmill_section(Stage& stage) {
  stage.section(128, "Windmill", kMidnight);
  pulse_backdrop(stage, {128, 156}, 1, 8);
  sway_camera(stage, {130, 154}, 0.04F);
  sun(stage, {130, 156});
  windmill(stage, {130, 142}, 3, 0.5F);
  windmill(stage, {144, 156}, 4, -0.5F);
  for (const Beats beat : Span{134, 152}.every(kBar)) {
    volley(stage, beat, edge_gun(side_at(beat, kBar)));
  }
}

void finale_section(Stage& stage) {
  stage.section(156, "Finale", kViolet, /*heals=*/true);
  pulse_backdrop(stage, {156, 188}, 1, 6);
  // Its only post effect, so that the first level runs well on any graphics.
  swell_effect(stage, {156, 188}, PostEffect::bloom, {{"intensity", 0.5F}, {"color", kWhite}});
  sway_camera(stage, {160, 184}, -0.04F);
  for (const Beats beat : Span{158, 188}.every(2)) punch_camera(stage, beat);

  sun(stage, {158, 186});
  spiral(stage, {158, 168}, 4, 0.22F);
  shockwave(stage, 170);
  spiral(stage, {172, 180}, 5, -0.2F);
  for (const Beats beat : {162.0, 166.0, 176.0, 180.0}) {
    laser(stage, beat, upright_between(-15, -4), 2.4F);
    laser(stage, beat, upright_between(4, 15), 2.4F);
  }
  shockwave(stage, 182);
  for (const Beats beat : {170.0, 182.0}) shake_camera(stage, beat, 0.15F);
}

}  // namespace

Stage stage_overture() {
  Stage stage{"Overture", overture_score()};
  stage.level().description = "A first level: learn to move, read the warnings and dash.";
  dress_backdrop(stage, kSquare);
  opening_section(stage);
  laser_section(stage);
  wall_section(stage);
  burst_section(stage);
  windmill_section(stage);
  finale_section(stage);
  curtain_call(stage, "B R A V O", 6);
  return stage;
}

}  // namespace tutti::staging
