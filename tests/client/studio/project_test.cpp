#include <csignal>
#include <set>
#include <thread>

#include <gmock/gmock.h>

#include "client/studio/model/song.hpp"
#include "shared/builtin/builtin.hpp"
#include "shared/packed/packed.hpp"
#include "shared/system/files.hpp"
#include "tests/client/studio/random_edits.hpp"
#include "tests/support/at_once.hpp"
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

  // Also counts those of projects that are open.
  [[nodiscard]] std::ptrdiff_t copies_kept() const {
    return std::ranges::count_if(fs::directory_iterator{autosaves}, [](const fs::path& copy) {
      return is_present(copy / "level/level.json");
    });
  }

  static void add_song(Project& project, std::string_view song) {
    project.editor.change("song", [&](Edit& edit) {
      edit.add_file("song.wav", Bytes(song.begin(), song.end()));
      edit.stage().music = Music{"song.wav"};
    });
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
    while (copies_kept() == 0) std::this_thread::yield();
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
  EXPECT_EQ(copies_kept(), 0);
}

TEST_F(Projects, AFileThatTookAnothersNameIsRecoveredAsItself) {
  auto project = open(file);
  for (const std::string_view song : {"first", "other"}) {
    add_song(*project, song);
    ASSERT_TRUE(project->autosave_now());
  }
  project.reset();
  const auto later = open(file);
  ASSERT_TRUE(later->recover());
  EXPECT_EQ(text_of(later->editor.draft().media->at("song.wav")), "other");
}

TEST_F(Projects, AnotherWindowNeitherOffersNorDropsWorkThatIsStillOpen) {
  const auto first = open(file);
  rename_level(*first, "first");
  ASSERT_TRUE(first->autosave_now());
  EXPECT_THAT(Autosave::origins_in(autosaves), testing::IsEmpty());

  const auto second = open(file);
  EXPECT_FALSE(second->can_recover());
  rename_level(*second, "second");
  ASSERT_TRUE(second->autosave_now());
  EXPECT_EQ(copies_kept(), 2);
  ASSERT_TRUE(second->save());
  EXPECT_EQ(copies_kept(), 1);
}

TEST_F(Projects, TheWorkOfEachWindowIsRecoveredAfterAllOfThemDied) {
  const auto edit_and_die = [&](int window) -> bool {
    const auto project = open(file);
    rename_level(*project, std::to_string(window));
    if (!project->autosave_now()) return false;
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds{30};
    while (copies_kept() < 3 && std::chrono::steady_clock::now() < limit) std::this_thread::yield();
    std::_Exit(0);
  };
  ASSERT_EQ(succeed_at_once(3, edit_and_die), 3);
  std::set<std::string> recovered;
  for (int window = 0; window < 3; ++window) {
    const auto project = open(file);
    ASSERT_TRUE(project->recover());
    recovered.insert(project->title());
    project->drop_unsaved_work();
  }
  EXPECT_THAT(recovered, testing::ElementsAre("0", "1", "2"));
  EXPECT_EQ(copies_kept(), 0);
}

TEST_F(Projects, WindowsThatSaveAtOnceEachLeaveTheirVersion) {
  std::vector<std::unique_ptr<Project>> windows;
  for (const char* name : {"a", "bb", "ccc", "dddd"})
    rename_level(*windows.emplace_back(open(file)), name);
  const auto save = [&](int window) { return static_cast<bool>(windows.at(window)->save()); };
  ASSERT_EQ(succeed_at_once(4, save), 4);
  std::set<std::string> versions;
  for (const auto& entry : fs::directory_iterator{file.parent_path()})
    versions.insert(text_in(entry));
  EXPECT_EQ(versions.size(), 4U);
}

TEST_F(Projects, TwoWindowsSongsOfOneNameAreBothKept) {
  const auto first = open(file);
  const auto second = open(file);
  add_song(*first, "first");
  add_song(*second, "second");
  ASSERT_TRUE(first->save());
  ASSERT_TRUE(second->save());
  EXPECT_EQ(text_in(file.parent_path() / "song.wav"), "second");
  EXPECT_EQ(text_in(file.parent_path() / "song.wav.bak"), "first");
}

TEST_F(Projects, APrivateLevelBehindALinkStaysPrivateAndSoDoesItsBackup) {
  const fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
  const fs::path real = folder.write("mine/real", "{\"tutti\": 1, // Mine.\n \"length\": 60}");
  fs::permissions(real, owner_only);
  fs::remove(file);
  fs::create_symlink("real", file);
  const auto project = open(file);
  rename_level(*project, "renamed");
  ASSERT_TRUE(project->save());
  EXPECT_THAT(text_in(real), testing::HasSubstr("renamed"));
  EXPECT_EQ(fs::status(real).permissions(), owner_only);
  EXPECT_EQ(fs::status(file.string() + ".bak").permissions(), owner_only);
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
