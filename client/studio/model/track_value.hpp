#pragma once

#include "client/studio/model/any_track.hpp"
#include "shared/timeline/exact.hpp"

namespace tutti::studio {

// What a key at `time`, in the track's own time, must hold to show what is shown there now. What is
// random is rolled; a theme's slot stays one where it is not being blended with something else.
[[nodiscard]] KeyValue track_value(const Draft& draft, TrackRef track, LevelTime time,
                                   const Dice& dice);

}  // namespace tutti::studio
