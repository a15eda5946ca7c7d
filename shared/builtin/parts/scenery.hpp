#pragma once

#include "shared/builtin/parts/level_builder.hpp"

// What never hurts: the backdrop and words.
namespace tutti::builtin {

// For the whole level: a glow along the floor, and outlines of `mote` that drift up from it.
void dress_backdrop(LevelBuilder& builder, const CatalogueShape& mote);

// For the whole level: a soft bloom and darker corners.
void soften_picture(LevelBuilder& builder);

// For the whole level: slanting light from above that slowly sways.
void light_shafts(LevelBuilder& builder);

// For the whole level: a grid that moves one cell to the left each two beats.
void running_grid(LevelBuilder& builder);

// Lights the backdrop each `period`, and sends an outline of `sides` sides out from the middle.
// Calls must come in order of time.
void pulse_backdrop(LevelBuilder& builder, Span span, Beats period, std::uint8_t sides);

// One line, typed in and faded out.
void caption(LevelBuilder& builder, Span span, std::string words, float y);

// Large words that come out from behind the characters of `mask`.
void title(LevelBuilder& builder, Span span, std::string words, std::string mask);

// The last two bars: a word of praise, and a halo into which each avatar vanishes.
void curtain_call(LevelBuilder& builder, std::string words, std::uint8_t sides);

}  // namespace tutti::builtin
