#pragma once

#include "client/studio/model/editor.hpp"
#include "client/studio/model/library.hpp"
#include "client/studio/model/object_commands.hpp"
#include "client/studio/model/retiming.hpp"
#include "client/studio/model/starters.hpp"
#include "shared/core/random.hpp"
#include "shared/level/level_id.hpp"

namespace tutti::studio {

inline Draft draft_of(Level level) {
  return Draft::of(std::move(level), std::make_shared<MediaFiles>());
}

inline LevelId id_of(const Editor& editor) { return level_id(editor.draft().assemble()); }

// Does what a restless user might, refused edits included.
class RandomEdits {
 public:
  RandomEdits(Editor& editor, std::uint64_t seed) : editor_(editor), random_(seed) {}

  void make_one() {
    editor_.document.end_step();
    editor_.seek(frames(random_.whole(0, 2400) / 4.0));
    editor_.is_recording = random_.chance(0.3F);
    editor_.select(any_subject());
    if (random_.chance(0.3F)) editor_.toggle(any_subject());
    switch (random_.whole(0, 5)) {
      case 0: return edit_patterns();
      case 1: return random_.chance(0.5F) ? edit_patterns() : edit_timing();
      case 2:
      case 3: return edit_keys();
      default: return edit_objects();
    }
  }

 private:
  Subject any_subject() {
    while (true) {
      const int slots = static_cast<int>(editor_.draft().items.size());
      const auto subject = static_cast<Subject>(random_.whole(-4, slots - 1));
      if (editor_.draft().has(subject)) return subject;
    }
  }

  TrackRef any_track(Subject subject) {
    const int count = static_cast<int>(tracks_of(subject).size());
    return {subject, static_cast<std::size_t>(random_.whole(0, count - 1))};
  }

  LevelTime any_shift() { return frames(random_.whole(-200, 200) / 3.0); }

  void edit_keys() {
    KeyRefs keys;
    for (const Subject subject : editor_.selection.subjects)
      keys.merge(all_keys_of(editor_.draft(), subject));
    std::erase_if(keys, [&](const KeyRef&) { return random_.chance(0.5F); });
    editor_.select_keys(keys);
    const TrackRef track = any_track(editor_.selection.focus);
    switch (random_.whole(0, 7)) {
      case 0: return editor_.add_keys({editor_.at_playhead(track)});
      case 1: return editor_.move_selected_keys(any_shift());
      case 2: return editor_.delete_selection();
      case 3:
        return editor_.ease_selected_keys(
            {static_cast<EaseKind>(random_.whole(0, kNamedEases)), {0.2F, -1, 0.5F, 2}});
      case 4: return editor_.copy();
      case 5: return editor_.paste();
      case 6: return editor_.duplicate_selection();
      default: return borrow_a_value(track);
    }
  }

  void borrow_a_value(TrackRef track) {
    const Subject other = any_subject();
    const TrackRef source{is_object(other) && is_object(track.subject) ? other : track.subject,
                          track.index};
    const AnyTrack keys = read_track(editor_.draft(), source);
    if (keys.empty()) return;
    editor_.set_selected_values(track, keys.back().value);
  }

  void edit_objects() {
    switch (random_.whole(0, 7)) {
      case 0:
        return editor_.add(starters_for(editor_.stage(), {}, 30).at(random_.whole(0, 9)).object);
      case 1: return editor_.delete_selection();
      case 2: return editor_.duplicate_selection();
      case 3: return editor_.hang_selection_on(any_subject());
      case 4: return editor_.make_prefab_of_selection();
      case 5: return editor_.copy();
      default: editor_.change("object", [&](Edit& edit) { edit_one_object(edit); });
    }
  }

  void edit_patterns() {
    const Subject subject = editor_.selection.focus;
    switch (random_.whole(0, 5)) {
      case 0: return editor_.repeat_selection(static_cast<RepeatKind>(random_.whole(0, 2)));
      case 1: return editor_.unpack_selection();
      case 2:
        return editor_.add_clipping(*Library::load(Library{{}}.entries().at(random_.whole(0, 5))));
      case 3:
        if (const Result<LoadedLevel> clipping = editor_.clip_selection())
          editor_.add_clipping(*clipping);
        return;
      default: break;
    }
    if (!is_object(subject)) return;
    Object object = editor_.draft().object(subject);
    if (object.prefab.empty() || random_.chance(0.5F)) {
      object.layer = random_.whole(-3, 3);
      for (RepeatAxis& axis : object.repeat) axis = {random_.whole(0, 4), any_shift()};
      return editor_.set_selected_objects(object);
    }
    editor_.try_change("rename prefab", [&](Edit& edit) {
      return rename_prefab(edit, editor_.outline(), object.prefab,
                           "n" + std::to_string(random_.whole(0, 5)));
    });
  }

  void edit_timing() {
    switch (random_.whole(0, 3)) {
      case 0: return editor_.set_fps(random_.whole(24, 144));
      case 1: return editor_.add_marker();
      case 2: return editor_.answer_grid_offer(true);
      default:
        editor_.change_tempo({{any_shift(), random_.between(60, 200), random_.whole(1, 7), 8},
                              {editor_.playhead, random_.between(60, 200)}});
    }
  }

  void edit_one_object(Edit& edit) {
    const Subject subject = editor_.selection.focus;
    const Outline& outline = editor_.outline();
    if (!is_object(subject)) {
      edit.stage().length = frames(random_.whole(-10, 900));
      return;
    }
    switch (random_.whole(0, 3)) {
      case 0: return move_spans(edit, outline, {subject}, any_shift());
      case 1:
        return rename_object(edit, outline, subject, "n" + std::to_string(random_.whole(0, 5)));
      case 2:
        std::ignore =
            stretch_spans(edit, outline, editor_.selection.subjects, any_shift(), any_shift(),
                          random_.chance(0.5F) ? Stretch::trims : Stretch::scales_keys);
        return;
      default: edit.object(subject).layer = random_.whole(-3, 3);
    }
  }

  Editor& editor_;
  Random random_;
};

}  // namespace tutti::studio
