#pragma once

#include <set>

#include "client/studio/model/any_track.hpp"
#include "shared/timeline/exact.hpp"

namespace tutti::studio {

using KeyRefs = std::set<KeyRef>;

// A key that arrives on another's frame takes its place, here and below. What the value does not
// use, such as a flat paint's second colour, is reset, since no file could hold it.
void put_key(Edit& edit, TrackRef track, AnyKey key);
// It holds what the track showed there `before`, and a relative key after it stays where it was.
void add_neutral_key(Edit& edit, const Draft& before, KeyRef where, const Dice& dice);
void delete_keys(Edit& edit, const KeyRefs& keys);
// Gives where they are afterwards.
KeyRefs move_keys(Edit& edit, const KeyRefs& keys, LevelTime by);
// Passes over switches and checkpoints.
void set_ease(Edit& edit, const KeyRefs& keys, const Ease& ease);
// Shifts the value, whichever random kind it is.
[[nodiscard]] NumberValue shifted(NumberValue value, float by);
[[nodiscard]] VectorValue shifted(VectorValue value, Vec2 by);

// Those that exist.
[[nodiscard]] KeyRefs existing_keys(const Draft& draft, const KeyRefs& keys);
[[nodiscard]] KeyRefs all_keys_of(const Draft& draft, Subject subject);

}  // namespace tutti::studio
