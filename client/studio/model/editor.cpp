#include "client/studio/model/editor.hpp"

#include <ranges>

#include "client/studio/model/carry_over.hpp"
#include "client/studio/model/object_commands.hpp"
#include "client/studio/model/prefab_length.hpp"
#include "client/studio/model/track_value.hpp"
#include "shared/level/repeat.hpp"
#include "shared/level/unused.hpp"

namespace tutti::studio {
namespace {

// Whether the change is one that happens at an instant. The first theme has nothing to follow.
bool switches(const KeyValue& from, const KeyValue& to) {
  if (const auto* theme = std::get_if<std::string>(&from)) return !theme->empty() && from != to;
  if (const auto* effect = std::get_if<PostValue>(&from))
    return effect->enabled != std::get<PostValue>(to).enabled;
  return std::holds_alternative<bool>(from) && from != to;
}

void carry_over_to_object(const Object& before, const Object& after, Object& object) {
  const Object own = object;
  carry_over(before, after, object);
  // Each axis takes what changed in its counterpart, and a placement with other axes keeps them.
  object.repeat = own.repeat == before.repeat && !own.prefab.empty() ? after.repeat : own.repeat;
  if (own.repeat.size() == before.repeat.size() && after.repeat.size() == before.repeat.size()) {
    for (std::size_t i = 0; i < own.repeat.size(); ++i)
      carry_over(before.repeat[i], after.repeat[i], object.repeat[i]);
  }
  if (own.text || !own.prefab.empty()) {
    std::tie(object.shape, object.collider, object.texture) =
        std::tie(own.shape, own.collider, own.texture);
  } else if (own.collider == own.shape && own.shape != Shape{NoShape{}} &&
             object.shape != Shape{NoShape{}} && before.collider == after.collider) {
    object.collider = object.shape;
  }
  clear_unused(object.shape);
  clear_unused(object.collider);
}

}  // namespace

Editor::Editor(Draft draft) : document(std::move(draft)) {}

bool Editor::try_change(std::string label, const std::function<Status(Edit&)>& build) {
  Edit edit{draft(), std::move(label)};
  Status done = build(edit);
  if (done && !edit.replaces_all()) refit_placements(edit, outline());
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

void Editor::take_back_gesture() {
  document.retract_step();
  drop_what_is_gone();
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

void Editor::look_through(Subject placement, std::optional<LevelTime> delay) {
  ViewedCopy& viewed = viewed_[draft().object(placement).prefab];
  if (delay || viewed.placement != placement) viewed = {placement, delay.value_or(LevelTime{})};
}

std::optional<Subject> Editor::placement_of(Subject subject) const {
  const Item* item = draft().find(subject);
  if (item == nullptr || item->home.empty()) return std::nullopt;
  if (const auto viewed = viewed_.find(item->home); viewed != viewed_.end()) {
    const Item* placement = draft().find(viewed->second.placement);
    if (placement != nullptr && placement->object.prefab == item->home)
      return viewed->second.placement;
  }
  const std::span<const Subject> placements = outline().placements(item->home);
  return placements.empty() ? std::nullopt : std::optional{placements.front()};
}

std::string Editor::home() const {
  const Item* item = draft().find(selection.focus);
  return item != nullptr ? item->home : "";
}

LevelTime Editor::origin_of(Subject object) const {
  const std::optional<Subject> placement = placement_of(object);
  if (!placement) return {};
  const Object& placed = draft().object(*placement);
  const auto viewed = viewed_.find(placed.prefab);
  // The axes may have changed since that copy was picked.
  const bool has_copy = viewed != viewed_.end() && viewed->second.placement == *placement &&
                        !placed.repeat.empty() &&
                        viewed->second.delay <= delay_of_last_copy(placed);
  return start_of(*placement) + (has_copy ? viewed->second.delay : LevelTime{});
}

LevelTime Editor::start_of(Subject subject) const {
  return is_object(subject) ? origin_of(subject) + draft().object(subject).start : LevelTime{};
}

// In a repeat, these are the rolls of the first copy.
Dice Editor::dice_for(Subject subject) const {
  if (!is_object(subject)) return {seed()};
  const std::optional<Subject> parent = outline().parent(subject);
  const std::optional<Subject> owner = parent ? parent : placement_of(subject);
  const Dice above = owner ? dice_for(*owner) : Dice{};
  std::int32_t salt = above.salt;
  if (owner && !parent) {
    for (std::size_t axis = 0; axis < draft().object(*owner).repeat.size(); ++axis)
      salt = salt_of_copy(salt, 0);
  }
  const auto sum = [](std::int64_t a, std::int64_t b) { return static_cast<std::int32_t>(a + b); };
  const Object& object = draft().object(subject);
  return {seed(), sum(above.layer, object.layer), sum(salt, object.salt), start_of(subject)};
}

void Editor::select(Subject subject) { selection = {{subject}, subject, {}}; }

Subjects Editor::in_one_home(Subjects subjects) const {
  const auto home_of = [&](Subject subject) {
    const Item* item = draft().find(subject);
    return item != nullptr ? std::string_view{item->home} : std::string_view{};
  };
  if (subjects.empty()) return subjects;
  const std::string_view kept = std::ranges::min(subjects | std::views::transform(home_of));
  std::erase_if(subjects, [&](Subject subject) { return home_of(subject) != kept; });
  return subjects;
}

void Editor::toggle(Subject subject) {
  if (const Item* item = draft().find(subject); item != nullptr && item->home != home())
    return select(subject);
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
  selection.subjects = in_one_home(std::move(selection.subjects));
  if (!selection.subjects.contains(selection.focus)) selection.focus = *selection.subjects.begin();
}

void Editor::select_objects(Subjects objects) {
  if (objects.empty()) return select(Subject::level);
  objects = in_one_home(std::move(objects));
  const Subject focus = objects.contains(selection.focus) ? selection.focus : *objects.begin();
  selection = {std::move(objects), focus, {}};
}

void Editor::select_range(Subject last) {
  const Subject first = selection.focus;
  if (!is_object(first) || draft().find(last)->home != home()) return select(last);
  const std::optional<Subject> parent = outline().parent(first);
  const auto [from, until] = std::minmax(draft().object(first).start, draft().object(last).start);
  Subjects range{last};
  for (const Subject sibling : parent ? outline().children(*parent) : outline().roots(home())) {
    const LevelTime start = draft().object(sibling).start;
    if (from <= start && start <= until) range.insert(sibling);
  }
  select_objects(std::move(range));
}

void Editor::select_all() {
  const std::span<const Subject> roots = outline().roots(home());
  select_objects({roots.begin(), roots.end()});
}

void Editor::go_inside(Subject placement) {
  const std::span<const Subject> roots = outline().roots(draft().object(placement).prefab);
  if (roots.empty()) {
    complaint = "that prefab is empty";
    return;
  }
  look_through(placement);
  select(roots.front());
}

std::optional<AnyKey> Editor::key_in_force(TrackRef track, bool records) const {
  const AnyTrack keys = read_track(draft(), track);
  if (keys.size() == 1 && !records) return keys.front();
  return find_key(draft(), at_playhead(track));
}

KeyValue Editor::value_now(TrackRef track) const {
  if (std::optional<AnyKey> key = key_in_force(track, is_recording)) return std::move(key->value);
  return track_value(draft(), track, at_playhead(track).time, dice_for(track.subject));
}

void Editor::set_value(Edit& edit, TrackRef track, KeyValue value) const {
  const bool is_cut = switches(value_now(track), value);
  const bool records = is_recording || is_cut;
  const std::optional<AnyKey> in_force = key_in_force(track, records);
  AnyKey key = in_force.value_or(AnyKey{at_playhead(track).time});
  const AnyTrack keys = read_track(draft(), track);
  if (keys.empty()) {
    if (!records) key.time = {};
    if (key.time != LevelTime{}) put_key(edit, track, {.value = info_of(track).fallback});
  } else if (!in_force) {
    add_neutral_key(edit, draft(), at_playhead(track), dice_for(track.subject));
  }
  // A blend from the key before would reach back to it.
  if (is_cut && !in_force && key.time != LevelTime{} && info_of(track).has_ease())
    key.ease = {EaseKind::constant};
  key.value = std::move(value);
  put_key(edit, track, std::move(key));
}

std::vector<TrackRef> Editor::selected_like(TrackRef track) const {
  std::vector<TrackRef> tracks{track};
  for (const Subject subject : selection.subjects) {
    const TrackRef other{subject, track.index};
    if (is_object(track.subject) && is_object(subject) && other != track &&
        applies_to(other, draft()))
      tracks.push_back(other);
  }
  return tracks;
}

void Editor::set_selected_values(TrackRef track, const KeyValue& value) {
  const KeyValue before = value_now(track);
  change("change " + std::string{info_of(track).name}, [&](Edit& edit) {
    for (const TrackRef each : selected_like(track)) {
      KeyValue own = value_now(each);
      carry_over(before, value, own);
      set_value(edit, each, std::move(own));
    }
  });
}

void Editor::set_selected_objects(const Object& changed) {
  const Object before = draft().object(selection.focus);
  change("change object", [&](Edit& edit) {
    Subjects subjects = selection.subjects;
    subjects.insert(selection.focus);
    for (const Subject subject : subjects) {
      if (is_object(subject)) carry_over_to_object(before, changed, edit.object(subject));
    }
  });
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

}  // namespace tutti::studio
