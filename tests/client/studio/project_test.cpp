#include <csignal>
#include <thread>

#include <gmock/gmock.h>

#include "client/studio/model/song.hpp"
#include "shared/core/files.hpp"
#include "shared/level_io/packed.hpp"
#include "shared/levels/builtin.hpp"
#include "tests/client/studio/random_edits.hpp"
#include "tests/support/paths.hpp"

namespace tutti::studio {
namespace {

class Projects : public testing::Test {
 protected:
  std::unique_ptr<Project> open(const fs::path& source) const {
    Result<std::unique_ptr<Project>> project = Project::open(source, autosaves);
    if (!project) throw std::runtime_error(project.error().message);
    return *std::move(project);
  }

  static std::string text_in(const fs::path& path) {
    return std::string{text_of(*read_file(path, std::size_t{1} << 30))};
  }

  static void rename_level(Project& project, const std::string& name) {
    project.editor.change("rename", [&](Edit& edit) { edit.stage().name = name; });
  }

  void pass_time(Project& project) { project.update(now += std::chrono::seconds{10}); }

  ScratchFolder folder;
  fs::path autosaves = folder.path() / "autosaves";
  fs::path file = folder.write("mine/level.json", R"({"tutti": 1, "length": 60, "name": "one"})");
  Instant now;
};

TEST_F(Projects, ANewLevelIsWrittenWhenSavedAndOneEditChangesOneLine) {
  const fs::path place = folder.path() / "new";
  const auto project = open(place);
  EXPECT_FALSE(is_present(place));
  ASSERT_TRUE(project->save());
  EXPECT_EQ(load_level(place)->id, id_of(project->editor));
  std::string expected = text_in(place / "level.json");

  project->editor.change("start", [](Edit& edit) { edit.object(Subject{1}).start = frames(125); });
  EXPECT_TRUE(project->has_unsaved_work());
  ASSERT_TRUE(project->save());
  EXPECT_FALSE(project->has_unsaved_work());
  expected.replace(expected.find("\"start\": 120"), 12, "\"start\": 125");
  EXPECT_EQ(text_in(place / "level.json"), expected);
  EXPECT_EQ(std::distance(fs::directory_iterator{place}, {}), 1);
}

TEST_F(Projects, AnImportedLevelIsNeverSavedOverItsOriginal) {
  const std::string afterbeat = R"({"objects": [{"id": "a", "st": 0, "ak_t": 3, "ak_o": 2, "e": [
    {"k": [{"ev": [0, 0]}]}, {"k": [{"ev": [1, 1]}]}, {"k": [{"ev": [0]}]}, {"k": [{"ev": [0]}]}]}],
    "checkpoints": [], "events": [], "themes": []})";
  const Bytes packed = pack_level(starter_level(), {});
  for (const fs::path& original : {folder.write("theirs/level.vgd", afterbeat),
                                   folder.write("packed/level.json", text_of(packed))}) {
    const std::string before = text_in(original);
    const auto project = open(original.parent_path());
    rename_level(*project, "remix");
    EXPECT_FALSE(project->save());
    EXPECT_FALSE(project->save_as(original));
    EXPECT_FALSE(project->save_as(original.parent_path()));
    EXPECT_FALSE(project->save_as(original.parent_path() / "level.json"));
    EXPECT_FALSE(project->save_as(file));
    const fs::path copy = original.parent_path().string() + "-remix";
    ASSERT_TRUE(project->save_as(copy));
    EXPECT_EQ(load_level(copy)->id, id_of(project->editor));
    EXPECT_TRUE(project->save());
    EXPECT_EQ(text_in(original), before);
    EXPECT_EQ(std::distance(fs::directory_iterator{original.parent_path()}, {}), 1);
  }
}

TEST_F(Projects, CommentsSurviveInABackupAndAFailedSaveLosesNothing) {
  const std::string commented = "{\"tutti\": 1, // Mine.\n \"length\": 60}";
  folder.write("mine/level.json", commented);
  const auto project = open(file);
  rename_level(*project, "two");
  EXPECT_FALSE(project->save_as(file / "below-a-file"));
  EXPECT_TRUE(project->has_unsaved_work());
  ASSERT_TRUE(project->save());
  EXPECT_EQ(text_in(file.string() + ".bak"), commented);
}

TEST_F(Projects, WorkIsRecoveredAfterAKill) {
  const auto edit = [](Project& project) {
    RandomEdits edits{project.editor, 5};
    for (int i = 0; i < 30; ++i) edits.make_one();
  };
  const auto edit_and_die = [&] {
    const auto project = open(file);
    edit(*project);
    pass_time(*project);
    while (Autosave::origins_in(autosaves).empty()) std::this_thread::yield();
    std::raise(SIGKILL);
  };
  const auto twin = open(file);
  edit(*twin);
  EXPECT_EXIT(edit_and_die(), testing::KilledBySignal(SIGKILL), "");

  EXPECT_THAT(Autosave::origins_in(autosaves), testing::ElementsAre(level_file_at(file).string()));
  EXPECT_TRUE(open(file)->can_recover());  // Closing without an answer keeps it.
  const auto project = open(file.parent_path());
  ASSERT_TRUE(project->can_recover());
  EXPECT_NE(id_of(project->editor), id_of(twin->editor));
  ASSERT_TRUE(project->recover());
  EXPECT_EQ(id_of(project->editor), id_of(twin->editor));
  EXPECT_TRUE(project->has_unsaved_work());
  ASSERT_TRUE(project->save());
  EXPECT_THAT(Autosave::origins_in(autosaves), testing::IsEmpty());
}

TEST_F(Projects, AFileThatTookAnothersNameIsRecoveredAsItself) {
  const auto project = open(file);
  for (const std::string_view song : {"first", "other"}) {
    project->editor.change("song", [&](Edit& edit) {
      edit.add_file("song.wav", Bytes(song.begin(), song.end()));
      edit.stage().music = Music{"song.wav"};
    });
    ASSERT_TRUE(project->autosave_now());
  }
  const auto later = open(file);
  ASSERT_TRUE(later->recover());
  EXPECT_EQ(text_of(later->editor.draft().media->at("song.wav")), "other");
}

TEST_F(Projects, SavingElsewhereSparesWhatWaitsToBeRecoveredThere) {
  const fs::path never_saved = folder.path() / "other";
  rename_level(*open(never_saved), "precious");
  EXPECT_FALSE(open(file)->save_as(never_saved));
  EXPECT_TRUE(open(never_saved)->can_recover());
}

TEST_F(Projects, ALevelWhoseFileIsGoneIsNotClosedUnasked) {
  const auto project = open(file);
  EXPECT_FALSE(project->would_lose_work());
  fs::remove(file);
  pass_time(*project);
  EXPECT_TRUE(project->would_lose_work());
}

TEST_F(Projects, ClosingKeepsUnsavedWorkUnlessItWasDropped) {
  rename_level(*open(file), "two");
  auto project = open(file);
  ASSERT_TRUE(project->can_recover());
  ASSERT_TRUE(project->recover());
  EXPECT_EQ(project->title(), "two");
  project->drop_unsaved_work();
  project.reset();
  EXPECT_FALSE(open(file)->can_recover());
}

TEST_F(Projects, AChangedFileIsReloadedAndABrokenOneKeepsTheLastGoodLevel) {
  const auto project = open(file);
  folder.write("mine/level.json", R"({"tutti": 1, "length": 60, "name": "second"})");
  pass_time(*project);
  EXPECT_EQ(project->title(), "second");
  EXPECT_FALSE(project->has_unsaved_work());

  folder.write("mine/level.json", "{\"tutti\": 1,\n\"length\": -1, \"name\": \"the third\"}");
  pass_time(*project);
  EXPECT_EQ(project->title(), "second");
  ASSERT_EQ(project->file_faults().errors.size(), 1);
  EXPECT_EQ(project->file_faults().errors[0].line, 2);

  folder.write("mine/level.json", R"({"tutti": 1, "length": 60, "name": "four"})");
  pass_time(*project);
  EXPECT_EQ(project->title(), "four");
  EXPECT_THAT(project->file_faults().errors, testing::IsEmpty());
}

TEST_F(Projects, AChangedFileNeverReplacesUnsavedWorkUnasked) {
  const auto project = open(file);
  rename_level(*project, "mine");
  const std::string theirs = R"({"tutti": 1, "length": 60, "name": "theirs"})";
  folder.write("mine/level.json", theirs);
  pass_time(*project);
  ASSERT_TRUE(project->is_in_conflict());
  EXPECT_EQ(project->title(), "mine");
  project->keep_own_version();
  ASSERT_TRUE(project->save());
  EXPECT_EQ(text_in(file.string() + ".bak"), theirs);

  rename_level(*project, "mine again");
  folder.write("mine/level.json", theirs + "\n");
  pass_time(*project);
  ASSERT_TRUE(project->is_in_conflict());
  project->reload();
  EXPECT_EQ(project->title(), "theirs");
  project->editor.undo();
  EXPECT_EQ(project->title(), "mine again");
}

TEST_F(Projects, ASongSetsTempoAndLengthAndIsSavedWithTheLevel) {
  const LoadedLevel builtin = *builtin_level("overture");
  const Music& music = *builtin.level->music;
  const fs::path song = folder.write("song.wav", text_of(builtin.media->at(music.file)));
  folder.write("mine/song.wav", "another file of that name");
  const auto project = open(file);
  const LevelId silent = id_of(project->editor);

  const Status refused = choose_song(*project, file);
  ASSERT_FALSE(refused);
  EXPECT_THAT(refused.error().message, testing::HasSubstr("cannot be played: it is not an OGG"));
  ASSERT_TRUE(choose_song(*project, song));
  const Level& stage = project->editor.stage();
  EXPECT_EQ(stage.music->file, "song-2.wav");
  EXPECT_EQ(stage.music->bpm, music.bpm);
  EXPECT_NEAR(stage.music->offset, music.offset, 0.02);
  EXPECT_NEAR(to_seconds(stage.length, stage.fps),
              to_seconds(builtin.level->length, builtin.level->fps), 5);
  ASSERT_TRUE(project->save());
  EXPECT_EQ(load_level(file)->id, project->snapshot()->id);
  project->editor.undo();
  EXPECT_EQ(id_of(project->editor), silent);
}

TEST(Tempo, NoiseHasNone) {
  Waveform noise;
  Random random{1};
  for (int i = 0; i < 30 * Waveform::kBinsPerSecond; ++i) noise.bins.push_back(random.unit());
  EXPECT_FALSE(guess_tempo(noise));
}

}  // namespace
}  // namespace tutti::studio
