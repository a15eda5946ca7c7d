#include <fmt/format.h>
#include <gmock/gmock.h>

#include "client/studio/model/checker.hpp"
#include "client/studio/model/preview.hpp"
#include "client/studio/model/shared_clipboard.hpp"
#include "client/studio/panels/tree_rows.hpp"
#include "shared/builtin/builtin.hpp"
#include "tests/client/studio/editors.hpp"
#include "tests/support/paths.hpp"

namespace tutti::studio {
namespace {

using testing::HasSubstr;

const Object& in_focus(const Editor& editor) {
  return editor.draft().object(editor.selection.focus);
}

void set_outer_count(Editor& editor, int count) {
  Object placement = in_focus(editor);
  set_count(placement.repeat.at(0), count);
  editor.set_selected_objects(placement);
}

std::map<std::string, Affine> drawn_at(const Editor& editor, double frame) {
  const BakedLevel baked{std::make_shared<const Level>(editor.draft().assemble())};
  Scene scene;
  sample_reference(scene, baked, editor.seed(), frames(frame));
  std::map<std::string, Affine> boxes;
  for (const SceneObject& object : scene.objects) {
    if (object.drawn) boxes[instance_id(baked.instances(), object.instance)] = object.box;
  }
  return boxes;
}

Editor ring_fired_eight_times() {
  Editor editor = editor_of(R"("objects": [{"id": "shot", "start": 60, "duration": 120,
    "size": {"from": [1, 1], "to": [2, 2]},
    "position": [{"frame": 0, "value": [0, 0]}, {"frame": 120, "value": [12, 0]}]}])");
  editor.select(kFirst);
  editor.repeat_selection(RepeatKind::in_circle);
  set_outer_count(editor, 16);
  editor.repeat_selection(RepeatKind::in_time);
  set_outer_count(editor, 8);
  return editor;
}

TEST(Patterns, ARingGoesOnceAroundAndLastsUntilItsLastBulletIsGone) {
  const Editor editor = ring_fired_eight_times();
  EXPECT_EQ(editor.outline().object_count(), 2);
  EXPECT_EQ(in_focus(editor).duration, frames(7 * 30 + 120));
  EXPECT_EQ(drawn_at(editor, 70).size(), 16);
  EXPECT_LT(length(drawn_at(editor, 330).at("shot/7/4/shot").origin - Vec2{0, 6}), 1e-4F);
  EXPECT_TRUE(check_draft(editor.draft()).empty());
}

TEST(Patterns, APlacementThatMovesIsRepeatedWithItsMotion) {
  Editor editor = ring_fired_eight_times();
  editor.is_recording = true;
  editor.seek(frames(90));
  editor.set_selected_values(track_named(editor.selection.focus, "position"),
                             VectorValue{Vec2{3, 0}});
  editor.repeat_selection(RepeatKind::in_time);
  EXPECT_EQ(drawn_at(editor, 75).at("shot/0/shot/0/0/shot").origin,
            drawn_at(editor, 105).at("shot/1/shot/0/0/shot").origin);
}

TEST(Patterns, UnpackingShowsTheSameUnderTheSameIds) {
  const Editor packed = ring_fired_eight_times();
  Editor editor = ring_fired_eight_times();
  editor.unpack_selection();
  EXPECT_EQ(editor.outline().members("").size(), 1 + 8 + 2 * 8 * 16);
  for (const double frame : {59, 60, 200, 389, 390})
    EXPECT_EQ(drawn_at(editor, frame), drawn_at(packed, frame));
}

TEST(Patterns, UnpackingAWholeBuiltInLevelChangesNoBox) {
  const Editor packed{draft_of(*builtin_level("lanterns")->level)};
  Editor editor{packed.draft()};
  editor.select_all();
  editor.unpack_selection();
  ASSERT_FALSE(editor.complaint) << *editor.complaint;
  EXPECT_GT(editor.outline().object_count(), packed.outline().object_count() + 200);
  for (int frame = 0; frame < 6300; frame += 450)
    ASSERT_EQ(drawn_at(editor, frame), drawn_at(packed, frame)) << frame;
}

TEST(Patterns, WhatIsAddedInPlaceShowsInEveryCopyAndIsNotCutOff) {
  Editor editor = ring_fired_eight_times();
  const Subject placement = editor.selection.focus;
  editor.look_through(placement, frames(60));
  editor.go_inside(placement);
  editor.seek(frames(130));
  editor.add({.id = "glow", .duration = frames(200)});

  EXPECT_EQ(editor.home(), "shot");
  EXPECT_EQ(in_focus(editor).start, frames(10));
  EXPECT_EQ(editor.draft().object(placement).duration, frames(7 * 30 + 210));
  EXPECT_TRUE(drawn_at(editor, 479).contains("shot/7/15/glow"));

  editor.place_prefab("shot");
  EXPECT_THAT(editor.complaint.value_or(""), HasSubstr("contains itself"));
}

TEST(Patterns, APrefabIsRenamedEverywhereAndDeletedOnlyWhenUnplaced) {
  Editor editor = ring_fired_eight_times();
  const auto before = drawn_at(editor, 100);
  const auto remove = [&](Edit& edit) { return delete_prefab(edit, editor.outline(), "弾"); };
  ASSERT_TRUE(editor.try_change(
      "rename", [&](Edit& edit) { return rename_prefab(edit, editor.outline(), "shot", "弾"); }));
  EXPECT_EQ(in_focus(editor).prefab, "弾");
  EXPECT_EQ(drawn_at(editor, 100), before);
  EXPECT_FALSE(editor.try_change("delete", remove));
  editor.delete_selection();
  EXPECT_TRUE(editor.try_change("delete", remove));
  EXPECT_EQ(id_of(editor), id_of(editor_of(R"("objects": [])")));
}

TEST(Patterns, APlacementAndWhatAllItsCopiesShareAreNeverSelectedTogether) {
  Editor editor = ring_fired_eight_times();
  editor.select_objects({kFirst, kSecond});
  EXPECT_EQ(editor.selection.subjects, Subjects{kSecond});
  editor.toggle(kFirst);
  EXPECT_EQ(editor.selection.subjects, Subjects{kFirst});
}

TEST(Patterns, APasteIsWhatWasCopiedThoughThePrefabHasChangedSince) {
  Editor editor = ring_fired_eight_times();
  const auto before = drawn_at(editor, 150);
  editor.copy();
  editor.change("shorten", [](Edit& edit) { edit.object(kFirst).duration = frames(5); });
  editor.delete_selection();
  editor.seek(frames(60));
  editor.paste();
  EXPECT_EQ(drawn_at(editor, 150), before);
}

TEST(Patterns, WhatHangsOnTheCameraIsRepeatedAndAChildIsClippedWhereItIs) {
  Editor editor = editor_of(R"("camera": {"position": [1, 1]}, "objects": [
    {"id": "a", "parent": "@camera"}, {"id": "b", "position": [5, 0], "shape": "none"}, {"id": "c", "parent": "b"}])");
  editor.select(kFirst);
  editor.repeat_selection(RepeatKind::in_line);
  EXPECT_EQ(drawn_at(editor, 0).at("a/3/a").origin, (Vec2{7, 1}));

  editor.select(kThird);
  editor.add_clipping(*editor.clip_selection());
  EXPECT_EQ(drawn_at(editor, 0).at("c-2"), drawn_at(editor, 0).at("c"));
}

TEST(Patterns, CopiesThatWouldPassTheLimitOnKeysAreRefused) {
  Editor editor = ring_fired_eight_times();
  editor.change("keys", [](Edit& edit) {
    for (int key = 0; key < 100; ++key) edit.object(kFirst).rotation.push_back({frames(key), 0.0F});
  });
  set_outer_count(editor, 10'000);
  EXPECT_THAT(editor.complaint.value_or(""), HasSubstr("16000000 keys"));
}

TEST(Library, ItsPatternsLandOnTheBeatWithNothingToWarnOf) {
  const Library library{{}};
  ASSERT_EQ(library.entries().size(), 6);
  for (const LibraryEntry& entry : library.entries()) {
    SCOPED_TRACE(entry.name);
    Editor editor = editor_of(R"("music": {"file": "", "bpm": 150})");
    editor.seek(frames(48));
    editor.add_clipping(*Library::load(entry));
    const std::size_t prefabs = editor.stage().prefabs.size();
    editor.seek(frames(96));
    editor.add_clipping(*Library::load(entry));

    EXPECT_EQ(editor.stage().prefabs.size(), prefabs);
    for (const Finding& finding : check_draft(editor.draft())) ADD_FAILURE() << finding.message;
    const BakedLevel baked{std::make_shared<const Level>(editor.draft().assemble())};
    int hazards = 0;
    for (InstanceIndex i = 0; i < baked.instances().size(); ++i) {
      if (baked.collider(i) == nullptr) continue;
      ++hazards;
      EXPECT_GE(baked.instances()[i].start, frames(48 + 2 * 24));
      EXPECT_EQ(baked.instances()[i].start.units % frames(6).units, 0);
    }
    EXPECT_EQ(hazards == 0, entry.name == "sparks");
  }
}

TEST(Library, KeepsAnAuthorsPatternsAndNeverReplacesOne) {
  const ScratchFolder folder;
  const Editor source = ring_fired_eight_times();
  EXPECT_EQ(*Library{folder.path()}.keep("../ring", *source.clip_selection()), "pattern..-ring");
  EXPECT_EQ(*Library{folder.path()}.keep("../ring", *source.clip_selection()), "pattern..-ring-2");

  Library library{folder.path()};
  Editor editor = editor_of(R"("objects": [])");
  editor.seek(frames(60));
  editor.add_clipping(*Library::load(library.entries().at(7)));
  EXPECT_EQ(id_of(editor), id_of(source));
  ASSERT_TRUE(library.remove(LibraryEntry{library.entries().at(7)}));
  EXPECT_EQ(library.entries().size(), 7);
}

TEST(Clipboard, TakesPrefabsShapesMediaColoursAndBeatsToAnotherLevel) {
  const ScratchFolder folder;
  const auto open = [&](const std::string& name, const std::string& size, const std::string& more) {
    folder.write(name + "/font.ttf", "the font of " + name);
    const auto file =
        folder.write(name + "/level.json", fmt::format(R"({{"tutti": 1, "length": 600, {1}
      "shapes": {{"dart": {{"vertices": [[0, {0}], [-0.5, -0.5], [0.5, -0.5]], "triangles": [0, 1, 2]}}}},
      "prefabs": {{"p": {{"objects": [{{"shape": "dart", "duration": 30, "color": {{"theme": 0}}}},
                                    {{"text": "a", "font": "font.ttf", "duration": 30}}]}}}},
      "objects": [{{"id": "a", "prefab": "p", "start": 90, "duration": 30}}]}})",
                                                       size, more));
    return *Project::open(file, folder.path() / "autosaves");
  };
  const auto from = open("from", "0.5", R"("themes": {"t": ["#ff0000"]}, "theme": "t",)");
  const auto to = open("to", "0.25", R"("fps": 120,)");
  from->editor.select(kFirst);
  ASSERT_TRUE(SharedClipboard{folder.path() / "clipboard.zip"}.copy(from->editor));

  to->editor.seek(frames(240));
  ASSERT_TRUE(SharedClipboard{folder.path() / "clipboard.zip"}.paste(*to));
  ASSERT_TRUE(to->save());

  const LoadedLevel saved = *load_level(folder.path() / "to");
  EXPECT_EQ(saved.level->objects.at(1),
            (Object{.id = "a-2", .prefab = "p-2", .start = frames(240), .duration = frames(60)}));
  const std::vector<Object>& copies = saved.level->prefabs.at("p-2").objects;
  EXPECT_EQ(copies[0].shape, Shape{CustomShape{"dart-2"}});
  EXPECT_EQ(copies[0].color.at(0).value.colors[0], ColorValue{rgb(0xff0000)});
  EXPECT_EQ(text_of(saved.media->at(copies[1].text->font)), "the font of from");
  EXPECT_EQ(text_of(saved.media->at("font.ttf")), "the font of to");
}

TEST(Clipboard, KeysKeepTheirBeatsInTheNextLevel) {
  Editor from = editor_of(
      R"("objects": [{"rotation": [{"frame": 0, "value": 0}, {"frame": 30, "value": 1}]}])");
  from.select_keys(all_keys_of(from.draft(), kFirst));
  from.copy();
  Editor to = editor_of(R"("music": {"file": "", "bpm": 60}, "objects": [{}, {}])");
  to.take_copied_keys_from(from);
  to.paste();
  EXPECT_THAT(to.complaint.value_or(""), HasSubstr("select the object"));
  to.select(kSecond);
  to.paste();
  EXPECT_THAT(key_frames(to, track_named(kSecond, "rotation")), testing::ElementsAre(0, 60));
}

Editor crowd_on_the_beat(int count) {
  Level level{.length = frames(30 * count + 90)};
  for (int i = 0; i < count; ++i)
    level.objects.push_back(
        {.id = fmt::format("o{}", i), .start = frames(30 * i), .duration = frames(90)});
  return Editor{draft_of(level)};
}

TEST(Rows, TwoThousandSpansShareThreeLanesAndSelectingOpensNothing) {
  Editor editor = crowd_on_the_beat(2000);
  TreeRows rows;
  EXPECT_EQ(rows.list(editor).size(), 4 + 3);
  EXPECT_EQ(rows.reveal(editor, Subject{1000}, false), 4 + 1000 % 3);
  EXPECT_EQ(rows.list(editor).size(), 4 + 3);
  editor.seek(frames(30 * 1500));
  EXPECT_EQ(named_in(rows.list(editor)[4], editor), Subject{1500});

  rows.reveal(editor, Subject{7}, true);
  EXPECT_EQ(rows.list(editor).size(), 4 + 3 + 5);
  rows.reveal(editor, Subject{8}, false);
  EXPECT_EQ(rows.list(editor).size(), 4 + 3);

  editor.select(Subject{20});
  editor.select_range(Subject{10});
  EXPECT_EQ(editor.selection.subjects.size(), 11);
}

TEST(LargeLevel, ANewObjectShowsBeforeTheLevelIsBakedAgainAndIsStillChecked) {
  Editor editor = crowd_on_the_beat(Preview::kMostInSmallLevel + 1);
  Preview preview;
  const auto before = *preview.bake_exactly(editor.document);
  editor.add_clipping(*Library::load({"sparks"}));
  preview.follow(editor.document);
  EXPECT_EQ(preview.baked(), before);
  EXPECT_EQ(preview.scene_of_newcomers(editor.seed(), {}).objects.size(), 1 + 2 * 24);

  EXPECT_FALSE(editor.change("add", [](Edit& edit) { edit.add({{.id = "o7"}}); }));
  EXPECT_FALSE(editor.change("add", [](Edit& edit) { edit.add({{.id = "sparks/3/spark"}}); }));
  EXPECT_FALSE(editor.change("add", [](Edit& edit) { edit.add({{.parent = "nobody"}}); }));
  EXPECT_FALSE(editor.change(
      "add", [](Edit& edit) { edit.add({{.prefab = "spark", .repeat = {{499'000}}}}); }));
  EXPECT_TRUE(editor.change("add", [](Edit& edit) { edit.add({{.parent = "o7"}}); }));
}

}  // namespace
}  // namespace tutti::studio
