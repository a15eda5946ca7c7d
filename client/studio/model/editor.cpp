#include "client/studio/model/editor.hpp"

#include "client/studio/model/object_commands.hpp"
#include "client/studio/model/track_value.hpp"

namespace tutti::studio {

Editor::Editor(Draft draft) : document(std::move(draft)) {}

bool Editor::try_change(std::string label, const std::function<Status(Edit&)>& build) {
  Edit edit{draft(), std::move(label)};
  Status done = build(edit);
  if (done) done = document.apply(std::move(edit));
  if (!done) complaint = done.error().message;
  drop_what_is_gone();
  return static_cast<bool>(done);
}

bool Editor::change(std::string label, const std::function<void(Edit&)>& build) {
  return try_change(std::move(label), [&](Edit& edit) {
    build(edit);
    return Ok{};
  });
}

void Editor::undo() {
  document.undo();
  drop_what_is_gone();
}

void Editor::redo() {
  document.redo();
  drop_what_is_gone();
}

void Editor::drop_what_is_gone() {
  std::erase_if(selection.subjects, [&](Subject subject) { return !draft().has(subject); });
  if (!draft().has(selection.focus)) selection.focus = Subject::level;
  selection.keys = existing_keys(draft(), selection.keys);
  seek(playhead);
}

void Editor::seek(LevelTime time) { playhead = std::clamp(time, LevelTime{}, stage().length); }

double Editor::frames_per_beat() const {
  const float bpm = stage().music ? stage().music->bpm : 0;
  return stage().fps * 60.0 / (bpm > 0 ? clamp_to(bpm, 1, 10'000) : 120);
}

double Editor::frames_per_snap() const {
  constexpr std::array kBeats{0.0, 0.0, 1 / 4.0, 1 / 3.0, 1 / 2.0, 1.0, double{kBeatsPerBar}};
  return snap <= Snap::frame ? 1 : frames_per_beat() * kBeats.at(static_cast<std::size_t>(snap));
}

LevelTime Editor::snapped(LevelTime time) const {
  const double step = snap == Snap::off ? 0.01 : frames_per_snap();
  return frames(std::round(to_frames(time) / step) * step);
}

void Editor::look_through(Subject placement) {
  viewed_placements_[draft().object(placement).prefab] = placement;
}

std::optional<Subject> Editor::placement_of(Subject subject) const {
  const Item* item = draft().find(subject);
  if (item == nullptr || item->home.empty()) return std::nullopt;
  if (const auto viewed = viewed_placements_.find(item->home); viewed != viewed_placements_.end()) {
    const Item* placement = draft().find(viewed->second);
    if (placement != nullptr && placement->object.prefab == item->home) return viewed->second;
  }
  return outline().first_placement(item->home);
}

LevelTime Editor::start_of(Subject subject) const {
  if (!is_object(subject)) return {};
  const std::optional<Subject> placement = placement_of(subject);
  return draft().object(subject).start + (placement ? start_of(*placement) : LevelTime{});
}

Dice Editor::dice_for(Subject subject) const {
  std::uint32_t layer = 0;  // Unsigned, since the sums wrap.
  std::uint32_t salt = 0;
  for (std::optional<Subject> at = subject; at && is_object(*at);) {
    layer += static_cast<std::uint32_t>(draft().object(*at).layer);
    salt += static_cast<std::uint32_t>(draft().object(*at).salt);
    const std::optional<Subject> parent = outline().parent(*at);
    at = parent ? parent : placement_of(*at);
  }
  return {seed(), static_cast<std::int32_t>(layer), static_cast<std::int32_t>(salt),
          start_of(subject)};
}

void Editor::select(Subject subject) { selection = {{subject}, subject, {}}; }

void Editor::toggle(Subject subject) {
  selection.keys.clear();
  std::erase_if(selection.subjects, [](Subject other) { return !is_object(other); });
  if (selection.subjects.erase(subject) == 0) {
    selection.subjects.insert(subject);
    selection.focus = subject;
  } else if (selection.focus == subject) {
    selection.focus = selection.subjects.empty() ? Subject::level : *selection.subjects.begin();
  }
}

void Editor::select_keys(KeyRefs keys) {
  selection.keys = std::move(keys);
  if (selection.keys.empty()) return;
  selection.subjects.clear();
  for (const KeyRef& key : selection.keys) selection.subjects.insert(key.track.subject);
  if (!selection.subjects.contains(selection.focus)) selection.focus = *selection.subjects.begin();
}

std::optional<AnyKey> Editor::key_in_force(TrackRef track) const {
  const AnyTrack keys = read_track(draft(), track);
  if (keys.size() == 1 && !is_recording) return keys.front();
  return find_key(draft(), at_playhead(track));
}

KeyValue Editor::value_now(TrackRef track) const {
  if (std::optional<AnyKey> key = key_in_force(track)) return std::move(key->value);
  return track_value(draft(), track, at_playhead(track).time, dice_for(track.subject));
}

void Editor::set_value(Edit& edit, TrackRef track, KeyValue value) const {
  AnyKey key = key_in_force(track).value_or(AnyKey{at_playhead(track).time});
  if (read_track(draft(), track).empty()) {
    if (!is_recording) key.time = {};
    if (key.time != LevelTime{}) put_key(edit, track, {.value = info_of(track).fallback});
  } else if (!key_in_force(track)) {
    add_neutral_key(edit, draft(), at_playhead(track), dice_for(track.subject));
  }
  key.value = std::move(value);
  put_key(edit, track, std::move(key));
}

void Editor::add_keys(const KeyRefs& keys) {
  const bool added = change("add key", [&](Edit& edit) {
    for (const auto& [track, time] : keys) {
      if (find_key(draft(), {track, time})) continue;
      add_neutral_key(edit, draft(), {track, time}, dice_for(track.subject));
    }
  });
  if (added) select_keys(keys);
}

void Editor::move_selected_keys(LevelTime by) {
  KeyRefs moved;
  if (change("move keys", [&](Edit& edit) { moved = move_keys(edit, selection.keys, by); }))
    selection.keys = std::move(moved);
}

void Editor::ease_selected_keys(const Ease& ease) {
  change("change ease", [&](Edit& edit) { set_ease(edit, selection.keys, ease); });
}

void Editor::add_and_select(std::string label, std::vector<Item> items) {
  Subjects added;
  const bool is_done = change(std::move(label), [&](Edit& edit) {
    added = add_objects(edit, outline(), std::move(items));
  });
  if (is_done && !added.empty()) selection = {added, *added.begin(), {}};
}

void Editor::add(Object object) {
  object.start = playhead;
  add_and_select("add object", {Item{std::move(object)}});
}

void Editor::hang_selection_on(Subject parent) {
  try_change("change parent",
             [&](Edit& edit) { return reparent(edit, outline(), selection.subjects, parent); });
}

void Editor::make_prefab_of_selection() {
  Subject placement{};
  const bool is_made = try_change("make prefab", [&](Edit& edit) -> Status {
    const Result<Subject> made = make_prefab(edit, outline(), selection.subjects);
    if (!made) return made.error();
    placement = *made;
    return Ok{};
  });
  if (is_made) select(placement);
}

void Editor::delete_selection() {
  if (selection.keys.empty()) {
    change("delete objects",
           [&](Edit& edit) { delete_objects(edit, outline(), selection.subjects); });
  } else {
    change("delete keys", [&](Edit& edit) { delete_keys(edit, selection.keys); });
  }
}

void Editor::duplicate_selection() {
  if (selection.keys.empty())
    return add_and_select("duplicate", copy_objects(draft(), outline(), selection.subjects));
  paste_keys(copies_of_keys(), playhead, false);
}

std::vector<Editor::CopiedKey> Editor::copies_of_keys() const {
  std::vector<CopiedKey> copies;
  AnyTrack keys;
  LevelTime earliest{INT64_MAX};
  for (const auto& [track, time] : selection.keys) {
    if (copies.empty() || copies.back().track != track) keys = read_track(draft(), track);
    copies.push_back({track, *std::ranges::lower_bound(keys, time, {}, &AnyKey::time)});
    copies.back().key.time = time + start_of(track.subject);
    earliest = std::min(earliest, copies.back().key.time);
  }
  for (CopiedKey& copied : copies) copied.key.time = copied.key.time - earliest;
  return copies;
}

void Editor::copy() {
  copied_keys_ = copies_of_keys();
  copied_objects_.clear();
  if (copied_keys_.empty()) copied_objects_ = copy_objects(draft(), outline(), selection.subjects);
}

void Editor::paste_keys(const std::vector<CopiedKey>& keys, LevelTime at, bool follows_focus) {
  KeyRefs pasted;
  const bool is_done = try_change("paste keys", [&](Edit& edit) -> Status {
    for (auto [track, key] : keys) {
      if (follows_focus) track.subject = selection.focus;
      if (!draft().has(track.subject)) return Error{"the copied keys' object is gone"};
      key.time = at + key.time - start_of(track.subject);
      pasted.insert({track, key.time});
      put_key(edit, track, std::move(key));
    }
    return Ok{};
  });
  if (is_done) select_keys(std::move(pasted));
}

void Editor::paste() {
  if (!copied_keys_.empty()) {
    const Subject source = copied_keys_.front().track.subject;
    const bool is_of_one_object = is_object(source) && copied_keys_.back().track.subject == source;
    return paste_keys(copied_keys_, playhead, is_of_one_object && is_object(selection.focus));
  }
  std::vector<Item> items = copied_objects_;
  LevelTime earliest{INT64_MAX};
  for (const Item& item : items) earliest = std::min(earliest, item.object.start);
  for (Item& item : items) {
    if (item.home.empty()) item.object.start = item.object.start - earliest + playhead;
  }
  add_and_select("paste objects", std::move(items));
}

}  // namespace tutti::studio
