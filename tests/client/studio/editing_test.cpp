#include <thread>

#include <gmock/gmock.h>

#include "client/studio/model/checker.hpp"
#include "client/studio/model/preview.hpp"
#include "client/studio/model/trial.hpp"
#include "shared/level_io/load.hpp"
#include "shared/level_json/level_json.hpp"
#include "shared/timeline/reference.hpp"
#include "tests/client/studio/editors.hpp"
#include "tests/support/random_level.hpp"

namespace tutti::studio {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

int campaign_seeds() {
  const char* given = std::getenv("TUTTI_STUDIO_SEEDS");
  return given != nullptr ? std::stoi(given) : 12;
}

Editor two_movers() {
  return editor_of(R"("objects": [
    {"id": "a", "start": 60, "duration": 100, "size": [2, 2], "position": [
      {"frame": 0, "value": [0, 0]}, {"frame": 100, "value": [10, 0], "ease": "InQuad"}]},
    {"id": "b", "parent": "a", "start": 80, "rotation": [
      {"frame": 0, "value": 0}, {"frame": 20, "value": 1}]}])");
}

TEST(Editing, AnySequenceUndoneGivesTheOriginalIdAndRedoneTheEditedOne) {
  for (int seed = 1; seed <= campaign_seeds(); ++seed) {
    SCOPED_TRACE(seed);
    const Level original = random_level(seed);
    Editor editor{draft_of(original)};
    RandomEdits edits{editor, static_cast<std::uint64_t>(seed)};
    std::vector<LevelId> ids{level_id(original)};
    for (int i = 0; i < 80; ++i) {
      const Version before = editor.document.version();
      edits.make_one();
      if (editor.document.version() != before) ids.push_back(id_of(editor));
      ASSERT_EQ(id_of(editor), ids.back());
    }
    ASSERT_GT(ids.size(), 20);
    for (std::size_t step = ids.size() - 1; step-- > 0;) {
      editor.undo();
      ASSERT_EQ(id_of(editor), ids[step]);
    }
    EXPECT_EQ(editor.document.undo_label(), "");
    while (!editor.document.redo_label().empty()) editor.redo();
    EXPECT_EQ(id_of(editor), ids.back());
  }
}

TEST(Editing, AnySequenceLeavesAValidLevelThatReadsBackTheSame) {
  for (int seed = 1; seed <= campaign_seeds(); ++seed) {
    SCOPED_TRACE(seed);
    Editor editor{draft_of(random_level(seed))};
    RandomEdits edits{editor, static_cast<std::uint64_t>(seed) + 1000};
    for (int i = 0; i < 150; ++i) edits.make_one();
    const std::string text = write_level_json(editor.draft().assemble());
    Diagnostics found;
    const Result<LoadedLevel> again = parse_level(text, found);
    ASSERT_TRUE(again) << again.error().message;
    EXPECT_EQ(again->id, id_of(editor));
    EXPECT_EQ(write_level_json(*again->level), text);
  }
}

TEST(Editing, ThePreviewAlwaysComesToShowWhatAFreshBakeDoes) {
  for (int seed = 1; seed <= campaign_seeds(); ++seed) {
    Editor editor{draft_of(random_level(seed))};
    RandomEdits edits{editor, static_cast<std::uint64_t>(seed)};
    Preview preview;
    for (int i = 0; i < 40; ++i) {
      i % 5 == 4 ? editor.undo() : edits.make_one();
      const Scene wanted = baked_scene(editor);
      for (int poll = 0;; ++poll) {
        preview.follow(editor.document);
        if (preview.is_ready() && preview.scene(editor.seed(), editor.playhead) == wanted) break;
        ASSERT_LT(poll, 5000) << "seed " << seed << ", edit " << i;
        std::this_thread::sleep_for(std::chrono::milliseconds{2});
      }
    }
  }
}

TEST(Editing, AChangeOfKeysShowsAtOnceWithoutABakeAndATrialGetsAFreshOne) {
  Editor editor = editor_of(R"("objects": [{"collider": "square", "position": [7, 0]}])");
  Preview preview;
  const auto before = *preview.bake_exactly(editor.document);
  editor.change("move", [&](Edit& edit) {
    editor.set_value(edit, track_named(kFirst, "position"), VectorValue{Vec2{}});
    editor.set_value(edit, track_named(Subject::camera, "zoom"), NumberValue{20.0F});
  });
  preview.follow(editor.document);
  EXPECT_EQ(preview.baked(), before);
  EXPECT_EQ(preview.scene(editor.seed(), {}), baked_scene(editor));

  const auto hits_of = [&](Pilot pilot) {
    Trial trial{*preview.bake_exactly(editor.document), editor.seed(), frames(500), pilot};
    std::vector<TrialHit> hits;
    while (!trial.match().finished)
      std::ranges::copy(trial.advance(0.1, [] { return Input{}; }), std::back_inserter(hits));
    return hits;
  };
  const std::vector<TrialHit> hits = hits_of(Pilot::person);
  ASSERT_FALSE(hits.empty());
  EXPECT_GT(hits[0].time, frames(500));
  EXPECT_EQ(preview.subject_of(hits[0].hazard), kFirst);
  EXPECT_NE(preview.baked(), before);
  EXPECT_TRUE(hits_of(Pilot::bot).empty());
}

TEST(Editing, AFirstKeyIsLinearAndChangesNothingOnScreen) {
  for (const Subject subject :
       {Subject::level, Subject::camera, Subject::player, Subject::effects, kFirst}) {
    for (std::size_t index = 0; index < tracks_of(subject).size(); ++index) {
      Editor editor = editor_of(R"("objects": [{"text": "a", "start": 10}])");
      editor.seek(frames(30));
      const Scene before = baked_scene(editor);
      editor.add_keys({editor.at_playhead({subject, index})});
      const AnyTrack keys = read_track(editor.draft(), {subject, index});
      ASSERT_EQ(keys.size(), 1) << tracks_of(subject)[index].name;
      EXPECT_EQ(keys[0].ease, Ease{});
      EXPECT_EQ(keys[0].time, frames(subject == kFirst ? 20 : 30));
      EXPECT_EQ(baked_scene(editor), before) << tracks_of(subject)[index].name;
    }
  }
}

TEST(Editing, ANewKeyTakesTheRolledAndBlendedValueOfItsFrame) {
  Editor editor = editor_of(R"("themes": {"t": ["#102030"]}, "theme": "t",
    "camera": {"zoom": [{"frame": 0, "value": {"min": 5, "max": 9}}, {"frame": 90, "value": 12}]},
    "post": {"bloom": [{"frame": 0, "value": {"intensity": 1}}, {"frame": 90, "value": {"intensity": 3}}]},
    "objects": [{"id": "p", "layer": 2, "salt": 5}, {"parent": "p", "start": 10, "layer": 1, "text": "a",
      "size": [{"frame": 0, "value": {"circle": [3, 3], "radius": 2}}, {"frame": 70, "value": [1, 1], "ease": "OutBack"}],
      "color": [{"frame": 0, "value": {"vertical": [{"theme": 0}, {"min": "#000000", "max": "#ffffff"}]}},
                {"frame": 70, "value": {"horizontal": ["#ff0000", "#00ff00"]}}],
      "font_size": [{"frame": 0, "value": 1}, {"frame": 70, "value": {"auto": [0.5, 3]}}],
      "fill": [{"frame": 0, "value": 0}, {"frame": 70, "value": 1, "direction": "backward"}]}])");
  editor.seek(frames(40));
  const Scene before = baked_scene(editor);
  KeyRefs keys{editor.at_playhead(track_named(Subject::camera, "zoom")),
               editor.at_playhead(track_named(Subject::effects, "bloom"))};
  for (const char* name : {"size", "color", "font_size", "fill"})
    keys.insert(editor.at_playhead(track_named(kSecond, name)));
  editor.add_keys(keys);
  EXPECT_EQ(existing_keys(editor.draft(), keys), keys);
  EXPECT_EQ(baked_scene(editor), before);
}

TEST(Editing, ANewKeyLeavesTheRelativeKeysAfterItWhereTheyWere) {
  Editor editor = editor_of(R"("objects": [{
    "position": [{"frame": 0, "value": [2, 0]}, {"frame": 40, "value": [8, 4], "relative": true}],
    "rotation": [{"frame": 0, "value": 1}, {"frame": 40, "value": {"either": [1, 2]}, "relative": true}],
    "scale": [{"frame": 30, "value": [2, 2], "relative": true}]}])");
  editor.seek(frames(50));
  const Scene before = baked_scene(editor);
  for (const char* name : {"position", "rotation", "scale"}) {
    editor.add_keys({{track_named(kFirst, name), frames(20)}});
    EXPECT_EQ(read_track(editor.draft(), track_named(kFirst, name)).end()[-2].time, frames(20));
    EXPECT_EQ(baked_scene(editor), before) << name;
  }
}

TEST(Editing, SettingAValueBetweenKeysMovesLaterRelativeKeysOnlyByTheChange) {
  Editor editor = editor_of(R"("objects": [{
    "position": [{"frame": 0, "value": [2, 0]}, {"frame": 40, "value": [8, 4], "relative": true}]}])");
  const TrackRef position = track_named(kFirst, "position");
  editor.seek(frames(20));
  editor.change("move", [&](Edit& edit) { editor.set_value(edit, position, Vec2{7, 2}); });
  editor.seek(frames(50));
  EXPECT_EQ(editor.value_now(position), (KeyValue{Vec2{11, 4}}));
}

TEST(Editing, ADragIsOneStepAndSparesTheKeysThatItPassed) {
  Editor editor = two_movers();
  const LevelId original = id_of(editor);
  const TrackRef position = track_named(kFirst, "position");
  for (const int by : {50, 100, 130}) {
    editor.document.retract_step();
    editor.select_keys({{position, {}}});
    editor.move_selected_keys(frames(by));
  }
  EXPECT_THAT(key_frames(editor, position), ElementsAre(100, 130));
  editor.undo();
  EXPECT_EQ(id_of(editor), original);
  EXPECT_EQ(editor.document.undo_label(), "");
}

TEST(Editing, OneStepChangesTheEaseOfKeysAcrossObjectsButNotOfSwitches) {
  Editor editor = two_movers();
  const KeyRef visible{track_named(Subject::player, "visible"), frames(5)};
  editor.add_keys({visible});
  editor.document.end_step();
  const LevelId before = id_of(editor);
  const KeyRef first{track_named(kFirst, "position"), frames(100)};
  const KeyRef second{track_named(kSecond, "rotation"), frames(20)};
  editor.select_keys({visible, first, second});
  editor.ease_selected_keys({EaseKind::out_bounce});
  EXPECT_EQ(find_key(editor.draft(), first)->ease.kind, EaseKind::out_bounce);
  EXPECT_EQ(find_key(editor.draft(), second)->ease.kind, EaseKind::out_bounce);
  EXPECT_EQ(find_key(editor.draft(), visible)->ease, Ease{});
  editor.undo();
  EXPECT_EQ(id_of(editor), before);
}

TEST(Editing, KeysAndChildrenTravelWithASpanAndStretchingScalesOrTrims) {
  Editor editor = two_movers();
  const TrackRef position = track_named(kFirst, "position");
  editor.change("move",
                [&](Edit& edit) { move_spans(edit, editor.outline(), {kFirst}, frames(10)); });
  EXPECT_EQ(editor.start_of(kSecond), frames(90));
  EXPECT_THAT(key_frames(editor, position), ElementsAre(0, 100));
  editor.change("scale", [&](Edit& edit) {
    EXPECT_TRUE(
        stretch_spans(edit, editor.outline(), {kFirst}, {}, frames(-50), Stretch::scales_keys));
  });
  EXPECT_THAT(key_frames(editor, position), ElementsAre(0, 50));
  editor.change("trim", [&](Edit& edit) {
    EXPECT_TRUE(stretch_spans(edit, editor.outline(), {kFirst}, frames(-10), {}, Stretch::trims));
  });
  EXPECT_THAT(key_frames(editor, position), ElementsAre(10, 60));
  EXPECT_THAT(key_frames(editor, track_named(kFirst, "size")), ElementsAre(0));
}

TEST(Editing, PastedKeysLandOnThePlayheadOfTheObjectInFocus) {
  Editor editor = two_movers();
  editor.select_keys(
      {{track_named(kFirst, "position"), {}}, {track_named(kFirst, "position"), frames(100)}});
  editor.copy();
  editor.select(kSecond);
  editor.seek(frames(90));
  editor.paste();
  EXPECT_THAT(key_frames(editor, track_named(kSecond, "position")), ElementsAre(10, 110));
  EXPECT_EQ(editor.draft().object(kSecond).position[1].ease.kind, EaseKind::in_quad);
}

TEST(Editing, CopiesAndRenamesKeepTheirLinksAndDeletingTakesTheChildren) {
  Editor editor = two_movers();
  editor.select(kFirst);
  editor.duplicate_selection();
  editor.change("rename", [&](Edit& edit) { rename_object(edit, editor.outline(), kFirst, "c"); });
  std::vector<std::string> links;
  for (const Object& object : editor.draft().assemble().objects)
    links.push_back(object.id + "<" + object.parent);
  EXPECT_THAT(links, ElementsAre("c<", "b<c", "a-2<", "b-2<a-2"));
  editor.select(kFirst);
  editor.delete_selection();
  EXPECT_EQ(editor.outline().object_count(), 2);
  EXPECT_EQ(editor.selection.focus, Subject::level);
}

TEST(Editing, APrefabShowsWhatItsObjectsDid) {
  Editor editor = two_movers();
  editor.seek(frames(90));
  const Scene before = baked_scene(editor);
  editor.select(kFirst);
  editor.make_prefab_of_selection();
  const Scene after = baked_scene(editor);
  ASSERT_EQ(after.objects.size(), 3);
  EXPECT_EQ(after.objects[1].box, before.objects[0].box);
  EXPECT_EQ(after.objects[2].box, before.objects[1].box);
  EXPECT_EQ(editor.start_of(kSecond), frames(80));
}

TEST(Editing, WhatWouldBreakTheLevelIsRefusedWithItsReason) {
  Editor editor = two_movers();
  const Version before = editor.document.version();
  editor.select(kFirst);
  editor.hang_selection_on(kSecond);
  EXPECT_THAT(editor.complaint.value_or(""), HasSubstr("parent cycle"));
  editor.change("rename", [&](Edit& edit) { rename_object(edit, editor.outline(), kSecond, "a"); });
  EXPECT_THAT(editor.complaint.value_or(""), HasSubstr("duplicate id"));
  editor.change("set", [&](Edit& edit) {
    editor.set_value(edit, track_named(kFirst, "rotation"), NumberValue{NAN});
  });
  EXPECT_THAT(editor.complaint.value_or(""), HasSubstr("not finite"));
  EXPECT_EQ(editor.document.version(), before);
}

TEST(Editing, TheHistoryForgetsItsOldestSteps) {
  Editor editor = two_movers();
  for (int layer = 1; layer <= static_cast<int>(Document::kMaxUndoSteps) + 5; ++layer) {
    editor.change("layer", [&](Edit& edit) { edit.object(kFirst).layer = layer; });
    editor.document.end_step();
  }
  while (!editor.document.undo_label().empty()) editor.undo();
  EXPECT_EQ(editor.draft().object(kFirst).layer, 5);
}

TEST(Editing, WarningsLeadToTheirObjectAndTheStartersHaveNone) {
  Editor editor = editor_of(R"("objects": [{"id": "gone"}, {"id": "spun", "rotation": [
    {"frame": 0, "value": 0}, {"frame": 20, "value": 360}]}])");
  editor.select(kFirst);
  editor.delete_selection();
  const std::vector<Finding> findings = check_draft(editor.draft());
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0].subject, kSecond);

  Editor fresh{draft_of(starter_level())};
  for (const Starter& starter : starters_for(fresh.stage(), {}, 30)) fresh.add(starter.object);
  EXPECT_EQ(fresh.outline().object_count(), 16);
  for (const Finding& finding : check_draft(fresh.draft())) ADD_FAILURE() << finding.message;
}

}  // namespace
}  // namespace tutti::studio
