#pragma once

#include "shared/levels/stage.hpp"

// What never hurts: the backdrop, words and the camera. Calls that write one of the level's own
// tracks must come in order of time.
namespace tutti::staging {

// A glow along the floor, and squares that drift up from it.
void dress_backdrop(Stage& stage, Span span);

// Lights the backdrop each `period`, and sends an outline of `sides` sides out from the middle.
void pulse_backdrop(Stage& stage, Span span, Beats period, std::uint8_t sides);

// One line, typed in and faded out.
void caption(Stage& stage, Span span, std::string words, float y, float font_size = 1);

// The camera jumps a little closer, and eases back within the beat.
void punch_camera(Stage& stage, Beats beat);

// The camera leans left and right, two bars each way, and ends upright.
void sway_camera(Stage& stage, Span span, float radians);

}  // namespace tutti::staging
