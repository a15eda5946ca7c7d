// Levels and songs as people really have them, given to the real tuttictl.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "shared/system/files.hpp"
#include "tests/support/process.hpp"

namespace tutti {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::filesystem::path awkward(const std::string& name) {
  return source_path("tests/inputs/levels/" + name);
}

std::string awkward_text(const std::string& name) {
  return std::string{text_of(*read_file(awkward(name), std::size_t{1} << 20))};
}

struct Checked {
  explicit Checked(const std::filesystem::path& level) {
    const Finished run = run_program("tuttictl", {"check", level, "--json"});
    EXPECT_EQ(run.err, "");
    const auto answer = nlohmann::json::parse(run.out);
    seconds = answer.at("seconds");
    for (const auto& entry : answer.at("errors")) errors.push_back(entry.at("message"));
    for (const auto& entry : answer.at("warnings")) warnings.push_back(entry.at("message"));
  }

  double seconds = 0;
  std::vector<std::string> errors;
  std::vector<std::string> warnings;
};

nlohmann::json scene_at_one_second(const std::filesystem::path& level) {
  return nlohmann::json::parse(run_program("tuttictl", {"eval", level, "--time", "1"}).out);
}

std::string replaced_once(std::string text, std::string_view part, std::string_view by) {
  return text.replace(text.find(part), part.size(), by);
}

// The largest difference in a channel between the first object and the background.
double hazards_contrast(const std::filesystem::path& level) {
  const nlohmann::json scene = scene_at_one_second(level);
  double widest = 0;
  for (std::size_t channel = 0; channel < 3; ++channel) {
    const double hazard = scene.at("objects").at(0).at("colors").at(0).at(channel);
    widest = std::max(widest, std::abs(hazard - scene.at("background").at(channel).get<double>()));
  }
  return widest;
}

TEST(AwkwardLevels, LastAsLongAsTheirSongDecodes) {
  for (const auto& [name, seconds] :
       {std::pair{"vbr-mp3", 20.0}, {"ogg-with-tag", 6.0}, {"ogg-with-cover", 6.0}}) {
    const Checked checked{awkward(name)};
    EXPECT_NEAR(checked.seconds, seconds, 0.07) << name;
    EXPECT_THAT(checked.warnings, IsEmpty()) << name;
  }
}

TEST(AwkwardLevels, ASongUnderARareEndingIsFoundAndToldByItsContent) {
  const ScratchFolder scratch;
  scratch.write("level.lsb", R"({"beatmap_objects": []})");
  scratch.write("level.m4a", "no song that we know");
  EXPECT_THAT(Checked{scratch.path()}.warnings,
              ElementsAre(HasSubstr("'level.m4a' cannot be played")));
  scratch.write("level.opus", awkward_text("ogg-with-tag/level.ogg"));
  EXPECT_EQ(Checked{scratch.path()}.seconds, 6);
}

TEST(AwkwardLevels, CheckWarnsOfASongThatCannotBePlayed) {
  const ScratchFolder scratch;
  scratch.write("level.json", R"({"tutti": 1, "length": 60, "music": "song.ogg"})");
  scratch.write("song.ogg", "<html>Not found</html>");
  EXPECT_THAT(Checked{scratch.path()}.warnings,
              ElementsAre(HasSubstr("the song 'song.ogg' cannot be played: it is not an OGG")));
  scratch.write("song.ogg", awkward_text("vbr-mp3/level.mp3"));
  EXPECT_THAT(Checked{scratch.path()}.warnings, IsEmpty());
}

TEST(AwkwardLevels, AMaskThatIsANumberMeansItsDigits) {
  const auto childs_width = [](const std::filesystem::path& level) {
    const nlohmann::json corners = scene_at_one_second(level).at("objects").back().at("corners");
    return corners.at(1).at(0).get<double>() - corners.at(0).at(0).get<double>();
  };
  EXPECT_EQ(childs_width(awkward("numeric-mask.vgd")), 5);
  const ScratchFolder scratch;
  const auto with_mask = [&](std::string_view mask) {
    return scratch.write("a.vgd", replaced_once(awkward_text("numeric-mask.vgd"), "111", mask));
  };
  EXPECT_EQ(childs_width(with_mask("10")), 5) << "it has lost its leading zero";
  EXPECT_EQ(childs_width(with_mask("1")), 1);
  EXPECT_THAT(Checked{with_mask("7")}.errors, ElementsAre(HasSubstr("each 0 or 1")));
}

TEST(AwkwardLevels, ATextOrColourThatIsANumberMeansItsDigits) {
  const ScratchFolder scratch;
  const nlohmann::json scene = scene_at_one_second(scratch.write("a.lsb", R"({
    "beatmap_objects": [{"shape": 4, "text": 321}], "events": {"theme": [{"x": 50}]},
    "themes": [{"id": 50, "bg": 3300, "objs": ["FFFFFF"]}]})"));
  EXPECT_EQ(scene.at("objects").at(0).at("text"), "321");
  EXPECT_NEAR(scene.at("background").at(1).get<double>(), 0.2, 0.001);
}

TEST(AwkwardLevels, AMissingThemeGetsALegibleStandInAndAWarning) {
  const ScratchFolder scratch;
  const std::string preset = awkward_text("preset-theme/level.json");
  for (const std::string& text :
       {preset, replaced_once(preset, R"("tidx":2)", R"("tidx":24)"),
        replaced_once(preset, R"([1,{"tidx":2}])", R"([0,{"r":1,"g":1,"b":1}])"),
        replaced_once(preset, R"("themes":[{)", R"("unknown":[{)")}) {
    const std::filesystem::path level = scratch.write("level.json", text);
    EXPECT_GT(hazards_contrast(level), 0.5) << text;
    EXPECT_THAT(Checked{level}.warnings, ElementsAre(HasSubstr("given a stand-in: 1"))) << text;
  }
}

TEST(AwkwardLevels, AThemeWithoutObjectColoursIsLegibleOnWhite) {
  const ScratchFolder scratch;
  EXPECT_EQ(hazards_contrast(scratch.write("a.lsb", R"({"beatmap_objects": [{}],
    "events": {"theme": [{"x": 50}]}, "themes": [{"id": 50, "bg": "FFFFFF"}]})")),
            1);
}

TEST(AwkwardLevels, CheckWarnsOfAnImportedHazardInItsBackgroundsColour) {
  const ScratchFolder scratch;
  const Checked checked{
      scratch.write("a.lsb", R"({"beatmap_objects": [{"events": {"col": [{"x": 8}]}}],
                   "events": {"theme": [{"x": 0}, {"t": 2, "x": 11, "ct": "Instant"}]}})")};
  EXPECT_THAT(checked.warnings, ElementsAre(HasSubstr("the background's colour from frame 120")));
}

TEST(AwkwardLevels, WhatIsNoLevelIsNamedInOneLine) {
  const ScratchFolder scratch;
  const std::vector<std::pair<std::filesystem::path, std::string>> files{
      {awkward("blob"), "Bullet Hero's binary format"},
      {awkward("blob/level.blob"), "save the level as JSON"},
      {awkward("theme.lst"), "is a theme"},
      {scratch.write("a.vgt", R"({"base_bg": "000000", "obj": ["FF0000"]})"), "is a theme"},
      {scratch.write("a.vgm", R"({"song": {"title": "T"}, "creator": {}})"), "is the metadata"},
      {awkward("old-bullet-hero.json"), "no format that Tutti reads"}};
  for (const auto& [file, what] : files) {
    const Checked checked{file};
    EXPECT_THAT(checked.errors, ElementsAre(HasSubstr(what))) << file;
    EXPECT_THAT(checked.warnings, IsEmpty()) << file;
  }
}

TEST(AwkwardLevels, AVersionIsNewerOnlyIfItIsAHigherWholeNumber) {
  const ScratchFolder scratch;
  const auto errors_with = [&](const std::string& version) {
    return Checked{scratch.write("a.json", R"({"length": 5, "tutti": )" + version + "}")}.errors;
  };
  EXPECT_THAT(errors_with("3"), ElementsAre(AllOf(HasSubstr("newer"), HasSubstr("update"))));
  for (const char* version : {"0", "1.5", "-1", R"("one")"}) {
    EXPECT_THAT(errors_with(version), ElementsAre(HasSubstr("a format version, such as 1")));
  }
}

}  // namespace
}  // namespace tutti
