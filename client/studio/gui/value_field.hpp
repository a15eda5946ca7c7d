#pragma once

#include "client/studio/model/any_track.hpp"

namespace tutti::studio {

// The rows of a form for one value of a track. Theme slots are shown as they are at `time`. Gives
// whether the value changed.
bool value_field(TrackRef track, KeyValue& value, const Level& stage, LevelTime time);

}  // namespace tutti::studio
