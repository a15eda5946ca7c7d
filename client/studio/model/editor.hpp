#pragma once

#include <functional>

#include "client/studio/model/document.hpp"
#include "client/studio/model/key_commands.hpp"
#include "shared/timeline/exact.hpp"

namespace tutti::studio {

enum class Snap : std::uint8_t { off, frame, quarter_beat, third_beat, half_beat, beat, bar };
inline constexpr int kBeatsPerBar = 4;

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
  void undo();
  void redo();

  void seek(LevelTime time);
  // 120 beats a minute if the level states no tempo.
  [[nodiscard]] double frames_per_beat() const;
  [[nodiscard]] double frames_per_snap() const;
  [[nodiscard]] LevelTime snapped(LevelTime time) const;

  // A prefab's objects are seen, and timed, through one of its placements.
  void look_through(Subject placement);
  [[nodiscard]] std::optional<Subject> placement_of(Subject subject) const;
  // The instant of the level from which its keys count.
  [[nodiscard]] LevelTime start_of(Subject subject) const;
  [[nodiscard]] KeyRef at_playhead(TrackRef track) const {
    return {track, playhead - start_of(track.subject)};
  }

  void select(Subject subject);
  void toggle(Subject subject);
  void select_keys(KeyRefs keys);

  // What the track shows at the playhead, as the key that `set_value` would change holds it.
  [[nodiscard]] KeyValue value_now(TrackRef track) const;
  // A track that stands still is changed throughout, unless `is_recording`. Any other gets a key.
  void set_value(Edit& edit, TrackRef track, KeyValue value) const;
  // It is Linear, and holds what the track shows there.
  void add_keys(const KeyRefs& keys);
  void move_selected_keys(LevelTime by);
  void ease_selected_keys(const Ease& ease);

  // It starts at the playhead.
  void add(Object object);
  void hang_selection_on(Subject parent);
  void make_prefab_of_selection();

  // These act on the selected keys, or without any on the selected objects.
  void delete_selection();
  void duplicate_selection();
  void copy();
  // The earliest lands on the playhead. Keys of one object go to the object in focus.
  void paste();
  [[nodiscard]] bool can_paste() const { return !copied_keys_.empty() || !copied_objects_.empty(); }

  Document document;
  Selection selection;
  LevelTime playhead;
  Seed preview_seed{1};
  Snap snap = Snap::quarter_beat;
  bool is_recording = false;
  std::optional<std::string> complaint;

 private:
  struct CopiedKey {
    TrackRef track;
    AnyKey key;  // Its time counts from the earliest that was copied.
  };

  [[nodiscard]] Dice dice_for(Subject subject) const;
  [[nodiscard]] std::optional<AnyKey> key_in_force(TrackRef track) const;
  [[nodiscard]] std::vector<CopiedKey> copies_of_keys() const;
  void paste_keys(const std::vector<CopiedKey>& keys, LevelTime at, bool follows_focus);
  void add_and_select(std::string label, std::vector<Item> items);
  void drop_what_is_gone();

  std::map<std::string, Subject> viewed_placements_;  // By prefab.
  std::vector<CopiedKey> copied_keys_;
  std::vector<Item> copied_objects_;
};

}  // namespace tutti::studio
