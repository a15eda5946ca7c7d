#include <fmt/format.h>

#include "client/studio/model/editor.hpp"
#include "client/studio/model/prefab_length.hpp"
#include "client/studio/model/reparenting.hpp"
#include "shared/level_json/level_schema.hpp"

namespace tutti::studio {
namespace {

bool depends_on_hierarchy(const Level& level) {
  const auto depends = [](const Object& object) {
    const auto is_uneven = [](const auto& key) {
      const Vec2* plain = std::get_if<Vec2>(&key.value);
      return plain == nullptr || plain->x != plain->y;
    };
    return std::ranges::any_of(object.scale, is_uneven) || object.delay != Object{}.delay ||
           object.inherit != Object{}.inherit ||
           std::ranges::any_of(object.repeat,
                               [](const RepeatAxis& axis) { return axis.scale.x != axis.scale.y; });
  };
  return std::ranges::any_of(level.objects, depends) ||
         std::ranges::any_of(level.prefabs, [&](const auto& named) {
           return std::ranges::any_of(named.second.objects, depends);
         });
}

}  // namespace

Landing Editor::landing() const {
  return {home(), playhead - origin_of(selection.focus), playhead};
}

void Editor::add_and_select(std::string label, std::vector<Item> items) {
  Subjects added;
  const bool is_done = change(std::move(label), [&](Edit& edit) {
    added = add_objects(edit, outline(), std::move(items));
  });
  if (is_done && !added.empty()) select_objects(outline().topmost(added));
}

void Editor::add(Object object) {
  object.start = landing().start;
  add_and_select("add object", {Item{std::move(object), home()}});
}

void Editor::add_clipping(const LoadedLevel& clipping, const TakeFile& take_file) {
  Subjects added;
  const bool is_done = change("add objects", [&](Edit& edit) {
    added = studio::add_clipping(edit, outline(), clipping, landing(), take_file);
  });
  if (!is_done || added.empty()) return;
  select_objects(outline().topmost(added));
  const Hierarchy wanted = clipping.level->hierarchy;
  if (wanted != stage().hierarchy && depends_on_hierarchy(*clipping.level)) {
    complaint = fmt::format(
        "this was made for the {} hierarchy; if it looks wrong, choose that under Level",
        name_of(wanted));
  }
}

void Editor::place_prefab(const std::string& prefab) {
  Object placement{.id = prefab, .prefab = prefab};
  placement.duration = fitting_duration(draft(), outline(), placement);
  add(std::move(placement));
}

void Editor::hang_selection_on(Subject parent) {
  const Standpoint standpoint{seed(), playhead, origin_of(selection.focus)};
  try_change("change parent", [&](Edit& edit) {
    return reparent(edit, outline(), selection.subjects, parent, standpoint);
  });
}

void Editor::select_made(std::string label, const std::function<Result<Subject>(Edit&)>& make) {
  Subject subject{};
  const bool is_made = try_change(std::move(label), [&](Edit& edit) -> Status {
    const Result<Subject> made = make(edit);
    if (!made) return made.error();
    subject = *made;
    return Ok{};
  });
  if (is_made) select(subject);
}

void Editor::make_prefab_of_selection() {
  select_made("make prefab",
              [&](Edit& edit) { return make_prefab(edit, outline(), selection.subjects); });
}

void Editor::repeat_selection(RepeatKind kind) {
  const RepeatAxis axis = usual_axis(kind, tempo().frames_per_beat(start_of(selection.focus)));
  select_made("repeat", [&](Edit& edit) {
    return repeat_objects(edit, outline(), selection.subjects, axis);
  });
}

void Editor::unpack_selection() {
  try_change("unpack", [&](Edit& edit) -> Status {
    for (const Subject subject : selection.subjects) {
      const Item* item = draft().find(subject);
      if (item == nullptr || item->object.prefab.empty() || item->home != home()) continue;
      Status unpacked = unpack_placement(edit, outline(), subject, dice_for(subject).salt);
      if (!unpacked) return unpacked;
    }
    return Ok{};
  });
}

Result<LoadedLevel> Editor::clip_selection() const {
  Subjects children = outline().topmost(selection.subjects);
  std::erase_if(children, [&](Subject subject) { return !outline().parent(subject); });
  const LevelTime time = start_of(selection.focus);
  if (children.empty()) return clip_objects(draft(), outline(), selection.subjects, time);
  // Their parents stay behind, so they take over what those gave them.
  Document freed{draft()};
  Edit edit{freed.draft(), "free"};
  Status done = reparent(edit, outline(), children, Subject::level,
                         {seed(), playhead, origin_of(selection.focus)});
  if (done) done = freed.apply(std::move(edit));
  if (!done) return done.error();
  return clip_objects(freed.draft(), freed.outline(), selection.subjects, time);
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
  copied_clipping_.reset();
  const Subject source =
      copied_keys_.empty() ? selection.focus : copied_keys_.front().track.subject;
  copied_quarter_ = tempo().frames_per_quarter(is_object(source) ? start_of(source) : playhead);
  if (!copied_keys_.empty()) return;
  if (Result<LoadedLevel> clipping = clip_selection()) copied_clipping_ = *std::move(clipping);
  copied_objects_ = copy_objects(draft(), outline(), selection.subjects);
}

void Editor::paste_keys(const std::vector<CopiedKey>& keys, LevelTime at, bool follows_focus) {
  KeyRefs pasted;
  const bool is_done = try_change("paste keys", [&](Edit& edit) -> Status {
    for (auto [track, key] : keys) {
      if (follows_focus) track.subject = selection.focus;
      if (!draft().has(track.subject)) return Error{"select the object that is to get the keys"};
      key.time = at + key.time - start_of(track.subject);
      pasted.insert({track, key.time});
      put_key(edit, track, std::move(key));
    }
    return Ok{};
  });
  if (is_done) select_keys(std::move(pasted));
}

bool Editor::is_copy_still_true() const {
  const auto object_of = [&](Subject member) -> const Object& { return draft().object(member); };
  return copied_quarter_ == tempo().frames_per_quarter(playhead) &&
         std::ranges::all_of(copied_clipping_->level->prefabs, [&](const auto& named) {
           return stage().prefabs.contains(named.first) &&
                  std::ranges::equal(outline().members(named.first), named.second.objects, {},
                                     object_of);
         });
}

void Editor::paste() {
  if (copied_clipping_ && !is_copy_still_true()) {
    return add_clipping(*copied_clipping_,
                        [](Edit& edit, const std::string& name, const Bytes& content) {
                          if (!edit.media().contains(name)) edit.add_file(name, content);
                          return name;
                        });
  }
  if (!copied_keys_.empty()) {
    std::vector<CopiedKey> keys = copied_keys_;
    const double factor = tempo().frames_per_quarter(playhead) / copied_quarter_;
    for (CopiedKey& copied : keys) copied.key.time = frames(to_frames(copied.key.time) * factor);
    const Subject source = copied_keys_.front().track.subject;
    const bool is_of_one_object = is_object(source) && copied_keys_.back().track.subject == source;
    return paste_keys(keys, playhead, is_of_one_object && is_object(selection.focus));
  }
  std::vector<Item> items = copied_objects_;
  LevelTime earliest{INT64_MAX};
  for (const Item& item : items) earliest = std::min(earliest, item.object.start);
  const Landing place = landing();
  for (Item& item : items) {
    item.home = place.home;
    item.object.start = item.object.start - earliest + place.start;
  }
  add_and_select("paste objects", std::move(items));
}

void Editor::take_copied_keys_from(const Editor& other) {
  constexpr Subject kOfAnotherLevel{INT32_MAX};
  copied_quarter_ = other.copied_quarter_;
  for (CopiedKey copied : other.copied_keys_) {
    // The keys of several objects would not know where to go.
    if (is_object(copied.track.subject)) {
      if (other.copied_keys_.front().track.subject != other.copied_keys_.back().track.subject)
        continue;
      copied.track.subject = kOfAnotherLevel;
    }
    copied_keys_.push_back(std::move(copied));
  }
}

}  // namespace tutti::studio
