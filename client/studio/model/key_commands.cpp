#include "client/studio/model/key_commands.hpp"

#include "client/studio/model/track_value.hpp"
#include "shared/core/overloaded.hpp"
#include "shared/level/unused.hpp"

namespace tutti::studio {
namespace {

void tidy(AnyKey& key) {
  clear_unused(key.ease);
  std::visit(
      [](auto& value) {
        if constexpr (requires { clear_unused(value); }) clear_unused(value);
      },
      key.value);
}

// Makes a relative key's value count from `new_base` instead. Both bases are rolled already.
void rebase(KeyValue& value, const KeyValue& old_base, const KeyValue& new_base) {
  if (auto* number = std::get_if<NumberValue>(&value)) {
    const auto plain = [](const KeyValue& base) {
      return std::get<float>(std::get<NumberValue>(base));
    };
    *number = shifted(*number, plain(old_base) - plain(new_base));
  } else if (auto* vector = std::get_if<VectorValue>(&value)) {
    const auto plain = [](const KeyValue& base) {
      return std::get<Vec2>(std::get<VectorValue>(base));
    };
    *vector = shifted(*vector, plain(old_base) - plain(new_base));
  }
}

void insert_key(AnyTrack& keys, AnyKey key) {
  const auto place = std::ranges::lower_bound(keys, key.time, {}, &AnyKey::time);
  if (place != keys.end() && place->time == key.time) {
    *place = std::move(key);
  } else {
    keys.insert(place, std::move(key));
  }
}

std::set<TrackRef> tracks_among(const KeyRefs& keys) {
  std::set<TrackRef> tracks;
  for (const KeyRef& key : keys) tracks.insert(tracks.end(), key.track);
  return tracks;
}

}  // namespace

void put_key(Edit& edit, TrackRef track, AnyKey key) {
  tidy(key);
  // No key can name the lack of a theme, so this one stands in for that.
  if (auto* theme = std::get_if<std::string>(&key.value); theme != nullptr && theme->empty()) {
    *theme = "white";
    edit.stage().themes.try_emplace(*theme, 1, kWhite);
  }
  AnyTrack keys = read_track(edit, track);
  insert_key(keys, std::move(key));
  write_track(edit, track, keys);
}

void add_neutral_key(Edit& edit, const Draft& before, KeyRef where, const Dice& dice) {
  const auto [track, time] = where;
  const KeyValue shown = track_value(before, track, time, dice);
  AnyTrack keys = read_track(edit, track);
  const auto next = std::ranges::upper_bound(keys, time, {}, &AnyKey::time);
  if (next != keys.end() && next->relative) {
    if (next == keys.begin()) {
      next->relative = false;  // It counted from nothing.
    } else {
      rebase(next->value, track_value(before, track, (next - 1)->time, dice), shown);
    }
    write_track(edit, track, keys);
  }
  put_key(edit, track, {time, shown});
}

void delete_keys(Edit& edit, const KeyRefs& keys) {
  for (const TrackRef track : tracks_among(keys)) {
    AnyTrack kept = read_track(edit, track);
    std::erase_if(kept, [&](const AnyKey& key) { return keys.contains({track, key.time}); });
    write_track(edit, track, kept);
  }
}

KeyRefs move_keys(Edit& edit, const KeyRefs& keys, LevelTime by) {
  KeyRefs moved;
  for (const TrackRef track : tracks_among(keys)) {
    AnyTrack staying;
    AnyTrack moving;
    for (AnyKey& key : read_track(edit, track))
      (keys.contains({track, key.time}) ? moving : staying).push_back(std::move(key));
    for (AnyKey& key : moving) {
      key.time = key.time + by;
      moved.insert({track, key.time});
      insert_key(staying, std::move(key));
    }
    write_track(edit, track, staying);
  }
  return moved;
}

void set_ease(Edit& edit, const KeyRefs& keys, const Ease& ease) {
  for (const TrackRef track : tracks_among(keys)) {
    if (!info_of(track).has_ease()) continue;
    AnyTrack all = read_track(edit, track);
    for (AnyKey& key : all) {
      if (!keys.contains({track, key.time})) continue;
      key.ease = ease;
      tidy(key);
    }
    write_track(edit, track, all);
  }
}

NumberValue shifted(NumberValue value, float by) {
  std::visit(
      Overloaded{[&](float& plain) { plain += by; },
                 [&](RandomNumber& range) { range = {range.min + by, range.max + by, range.step}; },
                 [&](Either<float>& pair) { pair = {pair.first + by, pair.second + by}; }},
      value);
  return value;
}

VectorValue shifted(VectorValue value, Vec2 by) {
  std::visit(Overloaded{[&](Vec2& plain) { plain = plain + by; },
                        [&](RandomDisc& disc) { disc.center = disc.center + by; },
                        [&](RandomLine& line) { line = {line.from + by, line.to + by, line.step}; },
                        [&](auto& pair) {
                          pair.first = pair.first + by;
                          pair.second = pair.second + by;
                        }},
             value);
  return value;
}

KeyRefs existing_keys(const Draft& draft, const KeyRefs& keys) {
  KeyRefs found;
  for (const TrackRef track : tracks_among(keys)) {
    if (!draft.has(track.subject)) continue;
    for (const AnyKey& key : read_track(draft, track)) {
      if (keys.contains({track, key.time})) found.insert(found.end(), {track, key.time});
    }
  }
  return found;
}

KeyRefs all_keys_of(const Draft& draft, Subject subject) {
  KeyRefs found;
  for (std::size_t index = 0; index < tracks_of(subject).size(); ++index) {
    for (const AnyKey& key : read_track(draft, {subject, index}))
      found.insert(found.end(), {{subject, index}, key.time});
  }
  return found;
}

}  // namespace tutti::studio
