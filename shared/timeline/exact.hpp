#pragma once

// The pieces of the exact evaluator, for an editor that shows or changes one value at a time.
#include "shared/timeline/exact/level_tracks.hpp"
#include "shared/timeline/exact/pose.hpp"
#include "shared/timeline/exact/roll.hpp"
#include "shared/timeline/exact/shape_meshes.hpp"
#include "shared/timeline/exact/track.hpp"
