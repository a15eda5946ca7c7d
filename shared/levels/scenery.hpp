#pragma once

#include "shared/levels/stage.hpp"

// What never hurts: the backdrop and words.
namespace tutti::staging {

// For the whole level: a glow along the floor, and outlines of `mote` that drift up from it.
void dress_backdrop(Stage& stage, const CatalogueShape& mote);

// For the whole level: a soft bloom and darker corners.
void soften_picture(Stage& stage);

// For the whole level: slanting light from above that slowly sways.
void light_shafts(Stage& stage);

// For the whole level: a grid that moves one cell to the left each two beats.
void running_grid(Stage& stage);

// Lights the backdrop each `period`, and sends an outline of `sides` sides out from the middle.
// Calls must come in order of time.
void pulse_backdrop(Stage& stage, Span span, Beats period, std::uint8_t sides);

// One line, typed in and faded out.
void caption(Stage& stage, Span span, std::string words, float y);

// Large words that come out from behind the characters of `mask`.
void title(Stage& stage, Span span, std::string words, std::string mask);

// The last two bars: a word of praise, and a halo into which each avatar vanishes.
void curtain_call(Stage& stage, std::string words, std::uint8_t sides);

}  // namespace tutti::staging
