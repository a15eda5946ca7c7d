#include <fmt/format.h>

#include "client/studio/gui/ease_curve.hpp"
#include "client/studio/gui/value_field.hpp"
#include "client/studio/panels/panels.hpp"

namespace tutti::studio {
namespace {

void run_ease_button(Workbench& bench, const Ease& ease) {
  field("Ease", "How the value travels to this key from the one before");
  const Rect box{room_left().corner, {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()}};
  if (ImGui::Button((ease_title(ease) + "###ease").c_str(), im(box.size))) bench.shows_eases = true;
  draw_ease(ease, {box.corner + Vec2{em(0.5F), em(0.3F)}, {em(1.6F), box.size.y - em(0.6F)}},
            kAccent);
}

void run_one_key(Workbench& bench, KeyRef place) {
  Editor& editor = bench.editor;
  AnyKey key = *find_key(editor.draft(), place);
  section(fmt::format("Key of {}", display_name(place.track.subject, editor.draft())));
  const LevelTime start = editor.start_of(place.track.subject);
  LevelTime instant = start + key.time;
  const bool is_moved =
      time_fields(bench).instant_field("At", instant, "Where in the level it lies");
  const LevelTime time = instant - start;
  const bool may_add = std::holds_alternative<NumberValue>(key.value) ||
                       std::holds_alternative<VectorValue>(key.value);
  const bool is_changed =
      any_changed({value_field(place.track, key.value, editor.stage(), start + key.time),
                   may_add && check_field("Relative", key.relative, "Adds to the key before it")});
  if (info_of(place.track).has_ease()) run_ease_button(bench, key.ease);

  if (is_changed) editor.change("change key", [&](Edit& edit) { put_key(edit, place.track, key); });
  // Typing or dragging passes other keys' frames on its way, and must not swallow them.
  if (is_moved && !find_key(editor.draft(), {place.track, time}))
    editor.move_selected_keys(time - key.time);
}

void run_selected_keys(Workbench& bench) {
  const KeyRefs& keys = bench.editor.selection.keys;
  const IdScope scope{"keys"};
  if (keys.size() == 1) return run_one_key(bench, *keys.begin());
  section(fmt::format("{} keys", keys.size()));
  const auto eased_key = std::ranges::find_if(
      keys.rbegin(), keys.rend(), [](const KeyRef& key) { return info_of(key.track).has_ease(); });
  if (eased_key != keys.rend())
    run_ease_button(bench, find_key(bench.editor.draft(), *eased_key)->ease);
}

void run_track(Workbench& bench, TrackRef track) {
  Editor& editor = bench.editor;
  const IdScope scope{track.index};
  const KeyRef here = editor.at_playhead(track);
  const bool is_on_key = find_key(editor.draft(), here).has_value();
  const bool moves = read_track(editor.draft(), track).size() > 1;
  const float left = ImGui::GetCursorPosX();
  ImGui::SetCursorPosX(left - em(0.3F));
  const bool is_toggled =
      icon_button("key", is_on_key ? Icon::key : Icon::no_key,
                  is_on_key ? "Delete the key at the playhead" : "Add a key at the playhead",
                  moves ? kCaution : kQuietInk, false);
  ImGui::SameLine(left + em(1.15F));
  ImGui::Indent(em(1.15F));
  KeyValue value = editor.value_now(track);
  if (std::holds_alternative<Checkpoint>(value) && !is_on_key) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("No checkpoint here");
  } else if (value_field(track, value, editor.stage(), editor.playhead)) {
    editor.set_selected_values(track, value);
  }
  ImGui::Unindent(em(1.15F));
  if (!is_toggled) return;
  KeyRefs keys;
  for (const TrackRef each : editor.selected_like(track)) keys.insert(editor.at_playhead(each));
  if (is_on_key) {
    editor.change("delete key", [&](Edit& edit) { delete_keys(edit, keys); });
  } else {
    editor.add_keys(keys);
    bench.wants_keys_shown = true;
  }
}

// Anchors and pivots are seldom wanted, so they come last.
void run_tracks(Workbench& bench, Subject subject) {
  const auto is_rare = [&](TrackRef track) {
    return is_object(subject) &&
           (info_of(track).name.starts_with("anchor") || info_of(track).name == "pivot");
  };
  const auto run_those = [&](bool rare) {
    for (TrackRef track{subject}; track.index < tracks_of(subject).size(); ++track.index) {
      if (is_rare(track) == rare && applies_to(track, bench.editor.draft()))
        run_track(bench, track);
    }
  };
  run_those(false);
  if (!is_object(subject)) return;
  run_object_form(bench, subject);
  if (ImGui::CollapsingHeader("Pivot and anchors")) run_those(true);
}

void run_subject(Workbench& bench) {
  const Editor& editor = bench.editor;
  const Subject subject = editor.selection.focus;
  const std::size_t count = editor.selection.subjects.size();
  section(display_name(subject, editor.draft()) +
          (count > 1 ? fmt::format(" and {} more", count - 1) : ""));
  if (count > 1) tooltip("What you change here changes in all of them");
  ImGui::PushID(static_cast<int>(subject));
  if (is_object(subject)) run_pattern_form(bench, subject);
  // Repeating it has put its placement in focus.
  if (editor.selection.focus == subject) run_tracks(bench, subject);
  ImGui::PopID();
  if (subject != Subject::level) return;
  section("To begin");
  paragraph(
      "1. Choose a song under Level.\n2. Put the playhead on a beat, and add something from the "
      "left.\n3. To make it move: go to a later beat, press K, and drag it.\n"
      "4. Repeat it in time, in a circle or in a line.\n5. Try it with F5, then Host.");
}

}  // namespace

// The keys have a pane of their own at the bottom, so that selecting one moves no field.
void run_inspector(Workbench& bench) {
  const bool has_keys = !bench.editor.selection.keys.empty();
  ImGui::BeginChild("subject", {0, has_keys ? -min_of(em(12), room_left().size.y / 2) : 0});
  run_subject(bench);
  ImGui::EndChild();
  if (!has_keys || bench.editor.selection.keys.empty()) return;
  ImGui::Separator();
  ImGui::BeginChild("keys");
  run_selected_keys(bench);
  ImGui::EndChild();
}

}  // namespace tutti::studio
