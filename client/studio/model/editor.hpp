#pragma once

#include <functional>

#include "client/studio/model/clipping.hpp"
#include "client/studio/model/document.hpp"
#include "client/studio/model/key_commands.hpp"
#include "client/studio/model/prefab_commands.hpp"
#include "client/studio/model/tempo_map.hpp"
#include "shared/timeline/exact.hpp"

namespace tutti::studio {

struct Selection {
  Subjects subjects{Subject::level};
  Subject focus = Subject::level;  // The one that the inspector shows.
  KeyRefs keys;
};

// A document with a playhead, a selection and a clipboard: all of editing that needs no window.
// Each action is one edit, and one that is refused leaves its reason in `complaint`.
class Editor {
 public:
  explicit Editor(Draft draft);

  [[nodiscard]] const Draft& draft() const { return document.draft(); }
  [[nodiscard]] const Level& stage() const { return *draft().stage; }
  [[nodiscard]] const Outline& outline() const { return document.outline(); }
  // The level's own if it has one.
  [[nodiscard]] Seed seed() const { return stage().seed.value != 0 ? stage().seed : preview_seed; }

  // Gives whether it was accepted.
  bool change(std::string label, const std::function<void(Edit&)>& build);
  bool try_change(std::string label, const std::function<Status(Edit&)>& build);
  void take_back_gesture();
  void undo();
  void redo();

  void seek(LevelTime time);
  [[nodiscard]] const TempoMap& tempo() const;
  [[nodiscard]] LevelTime snapped(LevelTime time) const { return tempo().snapped(time, snap); }

  // In editor_timing.cpp. None of the first three moves an object.
  void change_tempo(std::vector<TempoChange> changes);
  // The grid and the markers stay with the song.
  void skip_into_song(float seconds);
  void add_marker();
  void set_fps(int fps);
  // After the grid has changed, the objects can be put back on their beats.
  void note_grid_change(const TempoMap& before);
  [[nodiscard]] bool offers_move_onto_grid() const;
  void answer_grid_offer(bool moves_objects);

  // A prefab's objects are seen, and timed, through one copy of one of its placements. That copy
  // starts `delay` after the placement.
  void look_through(Subject placement, std::optional<LevelTime> delay = {});
  [[nodiscard]] std::optional<Subject> placement_of(Subject subject) const;
  // The prefab that is being edited in place, or empty. Objects are added to it and selected in it.
  [[nodiscard]] std::string home() const;
  // The instant of the level from which its keys count.
  [[nodiscard]] LevelTime start_of(Subject subject) const;
  [[nodiscard]] KeyRef at_playhead(TrackRef track) const {
    return {track, playhead - start_of(track.subject)};
  }

  void select(Subject subject);
  void toggle(Subject subject);
  void select_keys(KeyRefs keys);
  // The focus stays if it is among them. A selection lies in one prefab, or in none, so that no
  // edit reaches both a placement and what all placements share.
  void select_objects(Subjects objects);
  // All that hang where the focus does and start between it and that object, or on either.
  void select_range(Subject last);
  void select_all();
  // Selects the first object of the placement's prefab.
  void go_inside(Subject placement);

  // What the track shows at the playhead, as the key that `set_value` would change holds it.
  [[nodiscard]] KeyValue value_now(TrackRef track) const;
  // A track that stands still is changed throughout, unless `is_recording`. Any other gets a key.
  // So does a theme, a switch or an effect that is turned on or off: it changes from the playhead
  // on.
  void set_value(Edit& edit, TrackRef track, KeyValue value) const;
  // That track of each selected object that has a use for it.
  [[nodiscard]] std::vector<TrackRef> selected_like(TrackRef track) const;
  // These two make in each selected object the change that a form has made to the one in focus.
  void set_selected_values(TrackRef track, const KeyValue& value);
  void set_selected_objects(const Object& changed);
  // It is Linear, and holds what the track shows there.
  void add_keys(const KeyRefs& keys);
  void move_selected_keys(LevelTime by);
  void ease_selected_keys(const Ease& ease);

  // In editor_objects.cpp. What is added starts at the playhead.
  void add(Object object);
  void add_clipping(const LoadedLevel& clipping, const TakeFile& take_file = {});
  void place_prefab(const std::string& prefab);
  void hang_selection_on(Subject parent);
  void make_prefab_of_selection();
  void repeat_selection(RepeatKind kind);
  void unpack_selection();
  Result<LoadedLevel> clip_selection() const;

  // These act on the selected keys, or without any on the selected objects.
  void delete_selection();
  void duplicate_selection();
  void copy();
  // The earliest lands on the playhead. Keys of one object go to the object in focus.
  void paste();
  [[nodiscard]] bool can_paste() const { return !copied_keys_.empty() || !copied_objects_.empty(); }

  [[nodiscard]] const std::optional<LoadedLevel>& copied_clipping() const {
    return copied_clipping_;
  }
  // For when another level is opened. They keep their beats.
  void take_copied_keys_from(const Editor& other);

  Document document;
  Selection selection;
  LevelTime playhead;
  Seed preview_seed{1};
  Snap snap = Snap::sixteenth;
  bool is_recording = false;
  std::optional<std::string> complaint;

 private:
  struct CopiedKey {
    TrackRef track;
    AnyKey key;  // Its time counts from the earliest that was copied.
  };

  [[nodiscard]] Dice dice_for(Subject subject) const;
  [[nodiscard]] std::optional<AnyKey> key_in_force(TrackRef track, bool records) const;
  [[nodiscard]] std::vector<CopiedKey> copies_of_keys() const;
  void paste_keys(const std::vector<CopiedKey>& keys, LevelTime at, bool follows_focus);
  void add_and_select(std::string label, std::vector<Item> items);
  void drop_what_is_gone();
  [[nodiscard]] Subjects in_one_home(Subjects subjects) const;
  [[nodiscard]] bool is_copy_still_true() const;

  void select_made(std::string label, const std::function<Result<Subject>(Edit&)>& make);
  [[nodiscard]] LevelTime origin_of(Subject object) const;
  [[nodiscard]] Landing landing() const;

  struct ViewedCopy {
    Subject placement{};
    LevelTime delay;
  };

  std::map<std::string, ViewedCopy> viewed_;  // By prefab.
  mutable std::optional<TempoMap> tempo_;
  mutable std::shared_ptr<const Level> stage_of_tempo_;
  std::optional<std::pair<TempoMap, TempoMap>> grid_change_;  // From the first to the second.
  std::optional<Version> before_move_onto_grid_;  // Undoing to it brings the offer back.
  std::vector<CopiedKey> copied_keys_;
  std::vector<Item> copied_objects_;
  std::optional<LoadedLevel> copied_clipping_;  // For when their prefabs or the tempo have changed.
  double copied_quarter_ = 1;                   // Frames in a quarter note, where they were copied.
};

}  // namespace tutti::studio
