#include <set>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "shared/level/limits.hpp"
#include "shared/level/traps.hpp"
#include "shared/level_io/load.hpp"
#include "shared/level_json/level_json.hpp"
#include "shared/level_json/level_schema.hpp"
#include "shared/system/files.hpp"
#include "tests/support/paths.hpp"

namespace tutti {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Result<LoadedLevel> authored(const std::string& objects, const std::string& more = "") {
  Diagnostics found;
  return parse_level(R"({"tutti": 1, "length": 600, "objects": [)" + objects + "], " + more + "}",
                     found);
}

std::vector<std::string> traps_in(const std::string& objects, const std::string& more = "") {
  std::vector<std::string> lines;
  for (const Diagnostic& trap : find_traps(*authored(objects, more)->level)) {
    lines.push_back(trap.path + ": " + trap.message);
  }
  return lines;
}

std::string refusal_of(const std::string& objects, const std::string& more = "") {
  const Result<LoadedLevel> loaded = authored(objects, more);
  return loaded ? "accepted" : loaded.error().message;
}

// Each '%' becomes the copy's number.
std::string numbered_copies(std::size_t count, std::string_view pattern) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    for (const char c : pattern) text += c == '%' ? std::to_string(i) : std::string{c};
  }
  return text;
}

std::string moving_with(const std::string& ease, const std::string& fields) {
  return "{" + fields +
         R"(, "position": [{"frame": 0, "value": [0, 0]}, {"frame": 9, "value": [1, 0], "ease": )" +
         ease + "}]},";
}

TEST(Traps, AnOvershootMattersOnlyOnWhatHurtsOrCarriesAHazard) {
  const std::string hazard = R"("collider": "square")";
  for (const char* ease : {R"("InBack")", R"("InOutElastic")", R"({"bezier": [0.3, 0, 0.5, 2]})"}) {
    EXPECT_THAT(traps_in(moving_with(ease, hazard)),
                ElementsAre(HasSubstr("objects[0].position[1].ease")));
    EXPECT_THAT(traps_in(moving_with(ease, R"("id": "a")")), IsEmpty());
    EXPECT_THAT(
        traps_in(moving_with(ease, R"("id": "a")") + R"({"parent": "a", "collider": "square"})"),
        ElementsAre(HasSubstr("overshoots")));
  }
  EXPECT_THAT(traps_in(moving_with(R"("OutBounce")", hazard)), IsEmpty());
  EXPECT_THAT(traps_in(moving_with(R"({"bezier": [0.3, 0, 0.5, 1.01]})", hazard)), IsEmpty());
}

TEST(Traps, AHazardInTheBackgroundsColourIsOneWhileThatLasts) {
  const auto with_color = [](const std::string& color, const std::string& stage = "") {
    return traps_in(R"({"start": 60, "collider": "square", "color": )" + color + "}", stage);
  };
  const auto warns_from = [](const std::string& frame) {
    return ElementsAre("objects[0].color: it hurts but has the background's colour from frame " +
                       frame);
  };
  EXPECT_THAT(with_color(R"("#040404")"), warns_from("60"));
  EXPECT_THAT(with_color(R"("#fff")", R"("background": [{"frame": 0, "value": "#000"},
      {"frame": 300, "value": "#fff"}])"),
              warns_from("300"));
  EXPECT_THAT(with_color(R"({"theme": 1})", R"("themes": {"a": ["#fff", "#000"]}, "theme": "a")"),
              warns_from("60"));
  EXPECT_THAT(with_color(R"("#202020")"), IsEmpty());
  EXPECT_THAT(with_color(R"({"vertical": ["#000", "#fff"]})"), IsEmpty());
  EXPECT_THAT(with_color(R"([{"frame": 0, "value": "#000"}, {"frame": 30, "value": "#fff"}])"),
              IsEmpty());
  EXPECT_THAT(traps_in(R"({"color": "#000"})"), IsEmpty()) << "it is harmless";
}

TEST(Traps, AChildOutsideItsParentsSpanIsOneUnlessItOutlivesItOrHasNoSpan) {
  const auto with_child = [](const std::string& fields) {
    return traps_in(R"({"id": "a", "start": 60, "duration": 60}, {"parent": "a", )" + fields + "}");
  };
  for (const char* span : {R"("start": 10)", R"("duration": 30)", R"("start": 120)",
                           R"("start": 60, "duration": 61)"}) {
    EXPECT_THAT(with_child(span), ElementsAre(HasSubstr("parent's span, frames 60 to 120")))
        << span;
  }
  for (const char* span : {"", R"("start": 70)", R"("start": 60, "duration": 60)",
                           R"("start": 200, "outlive_parent": true)"}) {
    EXPECT_THAT(with_child(span), IsEmpty()) << span;
  }
}

TEST(Traps, ObjectsRollAlikeUntilTheirStartLayerOrSaltDiffers) {
  const std::string random = R"({"rotation": {"min": 0, "max": 1}, )";
  EXPECT_THAT(
      traps_in(random + R"("id": "a"}, )" + random + "}"),
      ElementsAre(HasSubstr("objects[1].rotation: it will roll the same random values as 'a'")));
  const std::string two = random + "}, " + random;
  for (const char* other : {R"("salt": 1})", R"("layer": 1})", R"("start": 1})"}) {
    EXPECT_THAT(traps_in(two + other), IsEmpty());
  }
}

TEST(Traps, EachOtherKindIsNamedWhereItIs) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"start": 600})", "start: it starts after"},
      {R"({"rotation": 90})", "rotation[0].value: this looks like degrees"},
      {R"({"shape": "none", "collider": "circle"})", "collider: it hurts but is invisible"},
      {R"({"color": "#ff000000", "collider": "circle"})", "collider: it hurts but is invisible"},
      {R"({"text": "a", "collider": "circle"})", "never hurts"},
      {R"({"delay": {"scale": 2}})", "delay: this does nothing"},
      {R"({"color": {"theme": 1}})", "no theme has slot 1"},
      {R"({"fill": [{"frame": 0, "value": 0, "ease": "InQuad"}, {"frame": 9, "value": 1}]})",
       "fill[0].ease"},
      {R"({"start": 60, "duration": 9, "fill": [{"frame": 60, "value": 0}, {"frame": 69, "value": 1}]})",
       "fill[0].frame"}};
  for (const auto& [object, expected] : cases) {
    EXPECT_THAT(traps_in(object, R"("themes": {"a": ["#000"]}, "theme": "a")"),
                ElementsAre(HasSubstr(expected)));
  }
}

TEST(Traps, ManyOfAKindAreFoldedAndAPrefabsObjectCountsOnce) {
  EXPECT_THAT(traps_in(numbered_copies(500, R"({"rotation": 90},)")),
              ElementsAre(testing::_, testing::_, HasSubstr("(and 497 more like this)")));
  EXPECT_THAT(traps_in(numbered_copies(9, R"({"prefab": "p"},)"),
                       R"("prefabs": {"p": {"objects": [{}, {"rotation": 90}]}})"),
              ElementsAre(HasSubstr("prefabs.p.objects[1].rotation")));
}

TEST(Spelling, FieldNamesMayHaveAnyLetterCase) {
  Diagnostics found;
  const auto loaded = parse_level(R"({"Tutti": 1, "LENGTH": 600, "Objects": [
    {"Shape": "Circle", "Position": [{"Frame": 3, "Value": {"Rect": [[0, 0], [1, 1]]}}]}]})",
                                  found);
  EXPECT_THAT(found.warnings, IsEmpty());
  EXPECT_EQ(
      loaded->id,
      authored(
          R"({"shape": "circle", "position": [{"frame": 3, "value": {"rect": [[0, 0], [1, 1]]}}]})")
          ->id);
}

TEST(Spelling, AnExactNameWinsAndTheLevelsOwnNamesAreExact) {
  Diagnostics found;
  EXPECT_EQ(parse_level(R"({"tutti": 1, "length": 6, "Length": 9})", found)->level->length,
            frames(6));
  EXPECT_EQ(found.warnings.at(0).path, "Length");
  EXPECT_THAT(refusal_of(R"({"shape": "Dart"})",
                         R"("shapes": {"dart": {"vertices": [], "triangles": []}})"),
              HasSubstr("did you mean 'dart'?"));
}

TEST(Spelling, ADurationThatEndsWithTheLevelIsTheDefaultExceptInAPrefab) {
  EXPECT_EQ(authored(R"({"start": 100, "duration": 500})")->id, authored(R"({"start": 100})")->id);
  EXPECT_NE(authored(R"({"start": 100, "duration": 600})")->id, authored(R"({"start": 100})")->id);
  EXPECT_NE(authored("", R"("prefabs": {"p": {"objects": [{"duration": 600}]}})")->id,
            authored("", R"("prefabs": {"p": {"objects": [{}]}})")->id);
}

TEST(LevelLimits, DifferentCutsOfShapesAreCounted) {
  const std::string_view cut = R"({"shape": {"form": "circle", "sector": 0.%1}},)";
  EXPECT_EQ(refusal_of(numbered_copies(kMaxCatalogueShapes, cut)), "accepted");
  EXPECT_THAT(refusal_of(numbered_copies(kMaxCatalogueShapes + 1, cut)),
              HasSubstr("16385 different cuts"));
}

TEST(LevelLimits, RelativeKeysCountAgainForEachChildWithADelay) {
  const std::string parent =
      R"({"id": "a", "rotation": [)" +
      numbered_copies(4000, R"({"frame": %, "value": 1, "relative": true},)") + "]},";
  const std::string_view child = R"({"parent": "a", "delay": {"rotation": 1}},)";
  EXPECT_EQ(refusal_of(parent + numbered_copies(4000, child)), "accepted");
  EXPECT_THAT(refusal_of(parent + numbered_copies(4001, child)), HasSubstr("relative keys"));
}

TEST(LevelProgress, RisesTowardsOneWhileParsingAndWhileReading) {
  const std::string text = R"({"tutti": 1, "length": 6, "objects": [)" +
                           numbered_copies(20'000, "{}," + std::string(200, ' ')) + "]}";
  std::vector<double> shares;
  const OnProgress note = [&](double share) { shares.push_back(share); };
  const auto expect_a_rise = [&] {
    ASSERT_GE(shares.size(), 3U);
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_NEAR(shares.back(), 0.85, 0.15);
    shares.clear();
  };
  Diagnostics found;
  const auto document = JsonDocument::parse(text, found, note);
  expect_a_rise();
  ASSERT_TRUE(read_level_json(document.value().root(), found, note));
  expect_a_rise();
}

using FieldNames = std::set<std::string>;

struct FieldNameList {
  FieldNames names;

  void required(std::string_view name, auto /*member*/) { names.emplace(name); }
  void optional(std::string_view name, auto /*member*/) { names.emplace(name); }
  void track(std::string_view name, auto /*member*/, const auto& /*fallback*/) {
    names.emplace(name);
  }
  void factor(std::string_view name, auto /*member*/) { names.emplace(name); }
  void repeat(auto /*member*/) { names.emplace("repeat"); }
  void editor_notes(auto /*member*/) { names.emplace("editor"); }
  void text(auto /*member*/) { Schema<Text>::describe(*this); }
};

template <class Record>
FieldNames fields_read_for(FieldNames spelled_by_hand = {}) {
  FieldNameList list{std::move(spelled_by_hand)};
  Schema<Record>::describe(list);
  return list.names;
}

struct EditorSchema : testing::Test {
  [[nodiscard]] const nlohmann::json& at(const std::string& pointer) const {
    return schema.at(nlohmann::json::json_pointer{pointer});
  }

  [[nodiscard]] FieldNames fields_at(const std::string& pointer) const {
    FieldNames names;
    for (const auto& entry : at(pointer + "/properties").items()) names.insert(entry.key());
    return names;
  }

  template <class Enum>
  void expect_choices(const std::string& pointer) const {
    EXPECT_THAT(at(pointer + "/enum").get<std::vector<std::string>>(),
                testing::ElementsAreArray(kNamesOf<Enum>));
  }

  nlohmann::json schema =
      nlohmann::json::parse(*read_file(source_path("docs/level.schema.json"), kMaxLevelFileBytes));
};

TEST_F(EditorSchema, HasExactlyTheReadersFields) {
  EXPECT_EQ(fields_at(""), fields_read_for<Level>({"$schema", "tutti"}));
  const std::map<std::string, FieldNames> records{
      {"object", fields_read_for<Object>({"text", "align"})},
      {"cut", fields_read_for<CatalogueShape>({"form"})},
      {"camera", fields_read_for<CameraTracks>()},
      {"player", fields_read_for<PlayerTracks>()},
      {"checkpoint", fields_read_for<Checkpoint>()},
      {"music", fields_read_for<Music>()},
      {"axis", fields_read_for<RepeatAxis>()},
      {"editor", fields_read_for<EditorNotes>()},
      {"editor/properties/tempo/items", fields_read_for<TempoChange>()},
      {"mesh", fields_read_for<Mesh>()},
      {"prefab", fields_read_for<Prefab>()},
      {"shake", fields_read_for<Shake>()},
      {"uv", fields_read_for<Uv>()}};
  for (const auto& [name, fields] : records) EXPECT_EQ(fields_at("/definitions/" + name), fields);
}

TEST_F(EditorSchema, HasEveryEffectsParameters) {
  EXPECT_EQ(fields_at("/definitions/post").size(), kPostEffects);
  for (std::size_t i = 0; i < kPostEffects; ++i) {
    const PostEffectSpec& spec = spec_of(static_cast<PostEffect>(i));
    FieldNames names{"enabled"};
    for (const PostParameterSpec& parameter : spec.parameters) names.emplace(parameter.name);
    EXPECT_EQ(fields_at("/definitions/" + std::string{spec.name} + "/anyOf/0"), names);
  }
}

TEST_F(EditorSchema, HasEveryEaseAndChoice) {
  const auto eases = at("/definitions/ease/anyOf/0/enum").get<std::vector<std::string>>();
  EXPECT_EQ(eases.size(), std::size_t{kNamedEases});
  for (int i = 0; i < kNamedEases; ++i)
    EXPECT_THAT(eases, Contains(ease_name(static_cast<EaseKind>(i))));
  const std::string object = "/definitions/object/properties/";
  expect_choices<Hierarchy>("/properties/hierarchy");
  expect_choices<HurtsWhen>(object + "hurts_when");
  expect_choices<TextureWrap>(object + "texture_wrap");
  expect_choices<FillDirection>(object + "fill/anyOf/1/items/properties/direction");
  expect_choices<AppearingMode>(object + "appearing/anyOf/1/items/properties/mode");
}

}  // namespace
}  // namespace tutti
