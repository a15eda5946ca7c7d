#include "shared/level_io/load.hpp"

#include <gmock/gmock.h>

#include "shared/core/hash.hpp"
#include "shared/level/limits.hpp"
#include "shared/level_json/level_json.hpp"
#include "shared/packed/packed.hpp"
#include "tests/support/paths.hpp"

namespace tutti {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr std::string_view kEmptyLevelText = R"({"tutti": 1, "length": 60})";

std::string textured_level_text(const std::string& texture) {
  return "{\"tutti\": 1, \"length\": 60,\n\"objects\": [{\"texture\": \"" + texture + "\"}]}";
}

LoadedLevel must_load(const std::filesystem::path& path) {
  Result<LoadedLevel> loaded = load_level(path);
  if (!loaded) throw std::runtime_error{loaded.error().message};
  return *std::move(loaded);
}

Error load_fault(const std::filesystem::path& path) {
  Diagnostics found;
  const Result<LoadedLevel> loaded = load_level(path, found);
  EXPECT_EQ(found.errors.size(), 1);
  return loaded ? Error{"it loaded"} : loaded.error();
}

TEST(LoadLevel, TheFilesNameGivesTheTitleButNotTheId) {
  const ScratchFolder scratch;
  const LoadedLevel lone = must_load(scratch.write("волны.txt", kEmptyLevelText));
  const std::filesystem::path file = scratch.write("tide.v2/level.json", kEmptyLevelText);
  EXPECT_EQ(lone.title, "волны");
  for (const std::filesystem::path& path : {file, file.parent_path(), file.parent_path() / ""}) {
    EXPECT_EQ(must_load(path).title, "tide.v2");
    EXPECT_EQ(must_load(path).id, lone.id);
  }
}

TEST(LoadLevel, FindsFilesWhateverTheirLetterCase) {
  const ScratchFolder scratch;
  scratch.write("Level.JSON", textured_level_text("art/ball.png"));
  scratch.write("Art/Ball.PNG", "pixels");
  EXPECT_EQ(text_of(must_load(scratch.path()).media->at("art/ball.png")), "pixels");
}

TEST(LoadLevel, ReadsTheSongTexturesAndFontsAndTheirContentEntersTheId) {
  const ScratchFolder scratch;
  scratch.write("level.json", R"({"tutti": 1, "length": 60, "music": "song.ogg",
    "prefabs": {"p": {"objects": [{"texture": "a.png"}]}},
    "objects": [{"text": "a", "font": "b.ttf"}, {"text": "b", "font": "Noto Sans"}]})");
  for (const char* name : {"song.ogg", "a.png", "b.ttf", "unused.png"}) scratch.write(name, name);
  const LoadedLevel before = must_load(scratch.path());
  EXPECT_EQ(before.media->size(), 3);
  EXPECT_EQ(before.level->media.at("a.png"), sha256(bytes_of("a.png")));

  scratch.write("song.ogg", "a remix");

  EXPECT_NE(must_load(scratch.path()).id, before.id);
}

TEST(LoadLevel, MediaOutsideTheFolderIsRefused) {
  const ScratchFolder scratch;
  const std::filesystem::path outside = scratch.write("level-next-door/a.png", "pixels");
  const std::filesystem::path folder = scratch.write("level/level.json", "").parent_path();
  std::vector<std::string> names{outside.generic_string(), "../level-next-door/a.png"};
#ifndef _WIN32
  std::filesystem::create_symlink(outside, folder / "link.png");
  std::filesystem::create_directory_symlink(outside.parent_path(), folder / "linked");
  names.insert(names.end(), {"link.png", "linked/a.png"});
#endif
  for (const std::string& name : names) {
    scratch.write("level/level.json", textured_level_text(name));
    EXPECT_THAT(load_fault(folder).message,
                AllOf(HasSubstr("level.json:2: objects[0].texture"), HasSubstr("side the level's")))
        << name;
  }
}

TEST(LoadLevel, AMissingMediaFileIsAFaultOfTheLevel) {
  const ScratchFolder scratch;
  const Error error = load_fault(scratch.write("a.json", textured_level_text("gone.png")));
  EXPECT_EQ(error.kind, ErrorKind::refused);
  EXPECT_THAT(error.message, HasSubstr("no file 'gone.png'"));
}

TEST(LoadLevel, AMissingPathOrAFolderWithoutALevelIsUnreadable) {
  const ScratchFolder scratch;
  EXPECT_EQ(load_fault(scratch.path() / "gone.json").kind, ErrorKind::unreadable);
  EXPECT_EQ(load_fault(scratch.path()).kind, ErrorKind::unreadable);
}

TEST(LoadLevel, OversizedFilesAreRefused) {
  const ScratchFolder scratch;
  std::filesystem::resize_file(scratch.write("big.json", ""), kMaxLevelFileBytes + 1);
  EXPECT_THAT(load_fault(scratch.path() / "big.json").message, HasSubstr("limit is 256 MiB"));

  std::filesystem::resize_file(scratch.write("big.png", ""), kMaxLevelWithMediaBytes);
  EXPECT_THAT(load_fault(scratch.write("a.json", textured_level_text("big.png"))).message,
              HasSubstr("limit is 512 MiB"));
}

TEST(LoadLevel, APackedLevelIsToldByItsContent) {
  const ScratchFolder scratch;
  scratch.write("a.png", "pixels");
  const LoadedLevel source = must_load(scratch.write("a.json", textured_level_text("a.png")));
  const Bytes packed = pack_level(*source.level, *source.media);
  EXPECT_EQ(must_load(scratch.write("other/b.json", text_of(packed))).id, source.id);
  EXPECT_EQ(load_fault(scratch.write("cut", text_of(packed).substr(0, 20))).kind,
            ErrorKind::refused);
}

TEST(LoadLevel, AnImportedLevelTakesItsMetadataIfThatCanBeRead) {
  const ScratchFolder scratch;
  const std::filesystem::path file = scratch.write("old/level.lsb", R"({"beatmap_objects": []})");
  scratch.write("old/metadata.lsb", R"({"song": {"title": "Tide"}})");
  EXPECT_EQ(must_load(file).title, "Tide");
  EXPECT_EQ(must_load(file.parent_path()).id, must_load(file).id);

  scratch.write("old/metadata.lsb", "{");

  Diagnostics found;
  EXPECT_EQ(load_level(file, found)->title, "old");
  EXPECT_THAT(found.warnings.at(0).file, HasSubstr("metadata.lsb"));
}

TEST(LoadLevel, ARealImportedLevelKeepsItsIdInOurFormat) {
  const std::optional<std::filesystem::path> folder = outside_data("levels/flurry");
  if (!folder) GTEST_SKIP() << "the sample level flurry is not beside the checkout";
  const LoadedLevel imported = must_load(*folder);
  const ScratchFolder scratch;
  EXPECT_EQ(must_load(scratch.write("a.json", write_level_json(*imported.level))).id, imported.id);
}

TEST(AdoptLevel, RefusesAnInvalidLevelAndNamesThePath) {
  Level level{.length = frames(60), .objects = {{.parent = "nobody"}}};
  EXPECT_THAT(adopt_level(level).error().message, HasSubstr("objects[0].parent: unknown parent"));
  level.objects[0].parent.clear();
  EXPECT_TRUE(adopt_level(level));
}

}  // namespace
}  // namespace tutti
