#include "client/studio/model/key_commands.hpp"

#include "client/studio/model/track_value.hpp"
#include "shared/core/overloaded.hpp"

namespace tutti::studio {
namespace {

void tidy(AnyKey& key) {
  if (key.ease.kind != EaseKind::bezier) key.ease.handles = {};
  if (auto* paint = std::get_if<Paint>(&key.value)) {
    std::ranges::fill(std::span{paint->colors}.subspan(colors_in(paint->layout)), ColorValue{});
    if (paint->layout != PaintLayout::angled) paint->angle = Paint{}.angle;
    if (paint->layout < PaintLayout::angled) paint->length = Paint{}.length;
  } else if (auto* size = std::get_if<FontSize>(&key.value)) {
    if (!size->automatic) size->min = FontSize{}.min;
  } else if (auto* limit = std::get_if<ScreenLimit>(&key.value)) {
    if (!limit->limited) *limit = {.limited = false};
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
