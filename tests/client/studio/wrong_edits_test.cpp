#include <fmt/format.h>
#include <gmock/gmock.h>

#include "client/studio/model/song.hpp"
#include "shared/builtin/builtin.hpp"
#include "tests/client/studio/editors.hpp"
#include "tests/support/paths.hpp"

// Edits that must do what they seem to, and no more.
namespace tutti::studio {
namespace {

using testing::ElementsAre;

void expect_near(const Affine& box, const Affine& wanted) {
  EXPECT_LT(length(box.origin - wanted.origin) + length(box.x_axis - wanted.x_axis) +
                length(box.y_axis - wanted.y_axis),
            1e-3F);
}

void stretch_end(Editor& editor, Subject subject, double by) {
  ASSERT_TRUE(editor.try_change("stretch", [&](Edit& edit) {
    return stretch_spans(edit, editor.outline(), {subject}, {}, frames(by), Stretch::scales_keys);
  })) << *editor.complaint;
}

TEST(SeveralObjects, EachGetsTheChangeAndKeepsTheRest) {
  Editor editor = editor_of(R"("objects": [
    {"position": [1, 2], "collider": "square", "layer": 1},
    {"position": [3, 4], "shape": "triangle", "collider": "triangle", "salt": 9},
    {"position": [5, 6]}, {"text": "a"}])");
  editor.select_all();

  editor.set_selected_values(track_named(kFirst, "position"), VectorValue{Vec2{7, 2}});
  Object changed = editor.draft().object(kFirst);
  changed.layer = 4;
  changed.shape = CatalogueShape{ShapeForm::circle};
  editor.set_selected_objects(changed);

  EXPECT_EQ(id_of(editor), id_of(editor_of(R"("objects": [
    {"position": [7, 2], "shape": "circle", "collider": "circle", "layer": 4},
    {"position": [7, 4], "shape": "circle", "collider": "circle", "layer": 4, "salt": 9},
    {"position": [7, 6], "shape": "circle", "layer": 4}, {"text": "a", "position": [7, 0], "layer": 4}])")));
}

TEST(Parenting, AnObjectStaysWhereItIsWithItsRollsItsLayerAndItsSpan) {
  for (const char* hierarchy : {"rigid", "affine"}) {
    Editor editor = editor_of(std::string{R"("hierarchy": ")"} + hierarchy + R"(",
      "camera": {"position": [3, 1], "rotation": 0.4}, "objects": [
      {"id": "a", "start": 20, "duration": 50, "layer": 3, "salt": 2, "rotation": 1, "scale": [2, 2], "size": [3, 1],
       "pivot": [0, 0], "position": [{"frame": 0, "value": [4, 0]}, {"frame": 50, "value": [0, 3]}]},
      {"id": "b", "rotation": 0.2, "size": {"rect": [[1, 1], [2, 2]]}, "position": [
        {"frame": 0, "value": {"rect": [[-3, -3], [0, 0]]}}, {"frame": 90, "value": [1, 2], "relative": true}]}])");
    editor.seek(frames(40));
    const Affine before = baked_scene(editor).objects[1].box;
    editor.select(kSecond);
    for (const Subject parent : {kFirst, Subject::camera, kFirst, Subject::level}) {
      editor.hang_selection_on(parent);
      ASSERT_FALSE(editor.complaint) << *editor.complaint;
      expect_near(baked_scene(editor).objects[1].box, before);
      const Instance linked = link_instances(editor.draft().assemble())->back();
      EXPECT_EQ(linked.parent != kNoInstance, parent == kFirst);
      EXPECT_EQ(linked.layer, 0);
      EXPECT_EQ(linked.alive_until - linked.alive_from, frames(600));
    }
  }
}

TEST(Parenting, AParentThatIsScaledToNothingIsRefused) {
  Editor editor = editor_of(R"("objects": [{"id": "a", "scale": [0, 1]}, {"id": "b"}])");
  editor.select(kSecond);
  editor.hang_selection_on(kFirst);
  EXPECT_THAT(editor.complaint.value_or(""), testing::HasSubstr("scaled to nothing"));
}

// Every kind of time, as multiples of `unit` frames after `first`.
std::string timed_level(double unit, double first = 0) {
  return fmt::format(R"("checkpoints": [{{"frame": {4}}}],
    "camera": {{"zoom": [{{"frame": {3}, "value": 9}}, {{"frame": {4}, "value": 5}}]}},
    "post": {{"bloom": [{{"frame": {4}, "value": {{}}}}]}},
    "prefabs": {{"p": {{"objects": [{{"start": {0}, "duration": {1}}}]}}, "unplaced": {{"objects": [{{"start": {1}}}]}}}},
    "objects": [{{"id": "a", "start": {3}, "duration": {2}, "size": [2, 2],
                  "rotation": [{{"frame": 0, "value": 0}}, {{"frame": {1}, "value": 1}}]}},
                {{"prefab": "p", "start": {4}, "duration": {2}, "repeat": [{{"count": 2, "every": {0}}}]}}])",
                     unit, 2 * unit, 4 * unit, first + unit, first + 3 * unit);
}

TEST(Retiming, OtherFramesASecondKeepEverythingsSeconds) {
  Editor editor = editor_of(timed_level(30));
  editor.seek(frames(90));
  editor.add_marker();
  editor.document.end_step();

  editor.set_fps(120);

  Level wanted = editor_of(R"("fps": 120, )" + timed_level(60)).draft().assemble();
  wanted.length = frames(1200);
  EXPECT_EQ(id_of(editor), level_id(wanted));
  EXPECT_EQ(editor.playhead, frames(180));
  EXPECT_EQ(editor.stage().editor.markers.at(0).time, frames(180));
}

TEST(Retiming, ANewTempoAndFirstBeatMoveOnlyTheGridUntilTheOfferIsTaken) {
  Editor editor = editor_of(timed_level(30));
  const LevelId before = id_of(editor);
  editor.change_tempo({{.beats_per_bar = 3}});
  EXPECT_FALSE(editor.offers_move_onto_grid());

  editor.change_tempo({{.bpm = 150}});
  editor.change_tempo({{frames(7), 150}});
  EXPECT_EQ(id_of(editor), before);
  ASSERT_TRUE(editor.offers_move_onto_grid());
  editor.answer_grid_offer(true);

  Level wanted = editor_of(timed_level(24, 7)).draft().assemble();
  wanted.length = frames(7 + 480);
  EXPECT_EQ(id_of(editor), level_id(wanted));
  EXPECT_FALSE(editor.offers_move_onto_grid());
  editor.undo();
  EXPECT_TRUE(editor.offers_move_onto_grid());
}

TEST(Retiming, ABackdropStillCoversTheWholeLevel) {
  Editor editor = editor_of(R"("objects": [{"id": "sky"}, {"duration": 30}])");
  editor.change_tempo({{frames(7), 120}});
  editor.answer_grid_offer(true);
  EXPECT_EQ(editor.start_of(kFirst), LevelTime{});
  EXPECT_EQ(editor.start_of(kSecond), frames(7));
}

TEST(Retiming, StretchingTakesChildrenAndContentsAlongButNoOtherPlacement) {
  const auto level_with = [](const std::string& prefabs, const std::string& objects) {
    return editor_of(R"("prefabs": {)" + prefabs + R"(}, "objects": [)" + objects + "]");
  };
  const std::string quick = R"({"objects": [{"start": 10, "duration": 20}]})";
  const std::string slow = R"({"objects": [{"start": 20, "duration": 40}]})";
  const std::string before = R"({"id": "a", "prefab": "p", "start": 100, "duration": 50,
    "repeat": [{"count": 3, "every": 10}]}, {"parent": "a", "start": 110, "duration": 5})";
  const auto after = [](const std::string& prefab) {
    return R"({"id": "a", "prefab": ")" + prefab + R"(", "start": 100, "duration": 100,
      "repeat": [{"count": 3, "every": 20}]}, {"parent": "a", "start": 120, "duration": 10})";
  };

  Editor alone = level_with(R"("p": )" + quick, before);
  stretch_end(alone, kFirst, 50);
  EXPECT_EQ(id_of(alone), id_of(level_with(R"("p": )" + slow, after("p"))));

  const std::string other = R"(, {"prefab": "p", "duration": 30})";
  Editor shared = level_with(R"("p": )" + quick, before + other);
  stretch_end(shared, kFirst, 50);
  EXPECT_EQ(id_of(shared),
            id_of(level_with(R"("p": )" + quick + R"(, "p-2": )" + slow, after("p-2") + other)));
}

TEST(Switching, AThemeASwitchOrAnEffectChangesFromThePlayheadOn) {
  Editor editor = editor_of(R"("themes": {"calm": ["#000"], "loud": ["#fff"]}, "theme": "calm")");
  editor.seek(frames(299));
  const Scene before = baked_scene(editor);

  editor.seek(frames(300));
  editor.set_selected_values(track_named(Subject::level, "theme"), std::string{"loud"});
  editor.set_selected_values(track_named(Subject::player, "visible"),
                             KeyValue{std::in_place_type<bool>, false});
  editor.set_selected_values(track_named(Subject::effects, "bloom"),
                             default_value(PostEffect::bloom));

  const Scene after = baked_scene(editor);
  EXPECT_EQ(after.theme[0], kWhite);
  EXPECT_FALSE(after.player.visible);
  EXPECT_EQ(after.post.size(), 1);
  editor.seek(frames(299));
  EXPECT_EQ(baked_scene(editor), before);
}

TEST(NewLevel, HasItsNameAndItsStartersFollowTheSong) {
  const ScratchFolder folder;
  const LoadedLevel builtin = *builtin_level("maestro");
  const fs::path song = folder.write("song.wav", text_of(builtin.media->at("maestro.wav")));
  const auto project = *Project::open(folder.path() / "夜の歌", folder.path() / "autosaves");
  const Editor& editor = project->editor;
  EXPECT_EQ(project->snapshot()->level->name, "夜の歌");

  ASSERT_TRUE(choose_song(*project, song));

  EXPECT_EQ(editor.stage().music->offset, 0);
  EXPECT_EQ(editor.tempo().changes().at(0).bpm, 150);
  std::vector<std::string> starts;
  for (const Subject object : editor.outline().roots(""))
    starts.push_back(bar_and_beat_text(editor.tempo(), editor.start_of(object)));
  EXPECT_THAT(starts, ElementsAre("1.1", "2.1", "4.1", "5.1", "6.1"));
  EXPECT_EQ(editor.draft().object(kThird).duration, frames(4 * 24));

  ASSERT_TRUE(project->save_as(folder.path() / "second", "Second"));
  EXPECT_EQ(load_level(folder.path() / "second")->level->name, "Second");
  EXPECT_FALSE(project->has_unsaved_work());
}

TEST(TempoMap, CountsBarsAcrossChangesOfTempoAndMetre) {
  const TempoMap tempo{Level{.editor = {.tempo = {{frames(10), 120}, {frames(250), 60, 7, 8}}}}};
  const auto text_at = [&](double frame) { return bar_and_beat_text(tempo, frames(frame)); };
  EXPECT_THAT(
      (std::array{text_at(0), text_at(10), text_at(145), text_at(250), text_at(430), text_at(460)}),
      ElementsAre("0.4.3", "1.1", "2.1.3", "3.1", "3.7", "4.1"));
  EXPECT_EQ(tempo.time_of({4, 2}), frames(490));
  EXPECT_EQ(tempo.snapped(frames(19), Snap::sixteenth), frames(17.5));
  EXPECT_EQ(tempo.snapped(frames(19), Snap::eighth_triplet), frames(20));
  EXPECT_EQ(tempo.snapped(frames(16), Snap::sixteenth_triplet), frames(15));
  EXPECT_EQ(tempo.snapped(frames(458), Snap::eighth_triplet), frames(460));
  EXPECT_EQ(tempo.line_before(frames(250), Snap::bar), frames(130));
}

}  // namespace
}  // namespace tutti::studio
