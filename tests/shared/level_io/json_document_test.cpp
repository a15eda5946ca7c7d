#include "shared/level_json/json_document.hpp"

#include <gmock/gmock.h>

namespace tutti {
namespace {

using testing::HasSubstr;

JsonDocument parsed_json(std::string_view text) {
  Diagnostics found;
  return JsonDocument::parse(text, found).value();
}

Diagnostic syntax_fault(std::string_view text) {
  Diagnostics found;
  EXPECT_FALSE(JsonDocument::parse(text, found));
  return found.errors.at(0);
}

std::string utf16_bytes(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST(JsonDocument, EveryValueKnowsItsLineWhateverTheLineEnding) {
  for (const std::string_view ending : {"\n", "\r\n", "\r"}) {
    std::string text;
    for (const char* line : {"{ // one", "\"a\": [1", ",/* three", "*/ 2,", "],", "\"b\":", "3}"}) {
      text.append(line).append(ending);
    }
    const JsonDocument document = parsed_json(text);
    EXPECT_EQ(document.root()["a"].at(0).line(), 2);
    EXPECT_EQ(document.root()["a"].at(1).line(), 4);
    EXPECT_EQ(document.root()["b"].line(), 6);
  }
}

TEST(JsonDocument, ReadsUtf16WithOrWithoutAMark) {
  for (const bool big_endian : {false, true}) {
    for (const auto* text : {u"[\"é€😀\"]", u"\ufeff[\"é€😀\"]"}) {
      EXPECT_EQ(parsed_json(utf16_bytes(text, big_endian)).root().at(0).text(), "é€😀");
    }
  }
}

TEST(JsonDocument, LeavesCommentMarksAndCommasInsideTextAlone) {
  EXPECT_EQ(parsed_json(R"(["a\"// /* ,]",])").root().at(0).text(), "a\"// /* ,]");
}

TEST(JsonDocument, TakesNumbersAndBooleansInQuotesButNothingThatIsNotFinite) {
  const JsonDocument document = parsed_json(R"([" -1.5", "True", "NaN", "inf", 1e39, "1x", 2.0])");
  const JsonValue list = document.root();
  EXPECT_EQ(list.at(0).as_number(), -1.5);
  EXPECT_EQ(list.at(0).as_whole(), std::nullopt);
  EXPECT_EQ(list.at(1).as_bool(), true);
  for (std::size_t i = 2; i <= 5; ++i) EXPECT_EQ(list.at(i).as_float(), std::nullopt) << i;
  EXPECT_EQ(list.at(6).as_whole(), 2);
}

TEST(JsonDocument, LookingUpWhatIsNotThereIsSafe) {
  const JsonDocument document = parsed_json(R"({"a": 1})");
  const JsonValue nothing = document.root()["a"]["b"].at(3)["c"];
  EXPECT_EQ(nothing.kind(), JsonKind::missing);
  EXPECT_TRUE(nothing.begin() == nothing.end());
}

TEST(JsonDocument, PathsLeadToValuesAndBack) {
  const JsonDocument document = parsed_json("{\"x\": [[]], \"a.b\": [{}, {\n\"c\": [0,\n1]}]}");
  const JsonValue one = document.root()["a.b"].at(1)["c"].at(1);
  EXPECT_EQ(one.path(), "a.b[1].c[1]");
  EXPECT_EQ(document.root().nearest_to("a.b[1].c[1]").line(), 3);
  EXPECT_EQ(document.root().nearest_to("a.b[1].c[7].value").path(), "a.b[1].c");
}

TEST(JsonDocument, TheLastOfARepeatedNameWinsWithAWarningInObjectsOfAnySize) {
  for (const int others : {1, 500}) {
    std::string text = R"({"7": 1,)";
    for (int i = 0; i < others; ++i) text += "\"k" + std::to_string(i) + "\": [0],";
    Diagnostics found;
    const JsonDocument document = JsonDocument::parse(text + "\n\"7\": 2}", found).value();
    EXPECT_EQ(document.root()["7"].as_whole(), 2);
    EXPECT_EQ(document.root()["k0"].at(0).path(), "k0[0]");
    EXPECT_FALSE(document.root()["k"]);
    ASSERT_EQ(found.warnings.size(), 1);
    EXPECT_EQ(found.warnings[0].line, 2);
  }
}

TEST(JsonDocument, NestsSixtyFourDeepAndNoDeeper) {
  EXPECT_TRUE(parsed_json(std::string(64, '[') + std::string(64, ']')).root().is_array());
  EXPECT_THAT(syntax_fault(std::string(65, '[') + std::string(65, ']')).message,
              HasSubstr("limit of 64"));
}

TEST(JsonDocument, ASyntaxErrorNamesItsLineAndCause) {
  const std::pair<std::string_view, std::string_view> faults[] = {
      {"[1\n2]", "comma"},
      {"[\n1e999]", "not finite"},
      {"[\nNaN]", "not finite"},
      {"[\n-Infinity]", "not finite"},
      {"[\n\"a\n]", "closing quote"},
      {"[\n\"\xe9\"]", "UTF-8"},
      {"{\nname: 1}", "quotes"},
      {"[\n/* 1]", "comment"},
      {"[\n,]", "','"},
      {"[\n[1", "end of input"},
  };
  for (const auto& [text, cause] : faults) {
    const Diagnostic fault = syntax_fault(text);
    EXPECT_THAT(fault.message, HasSubstr(std::string{cause})) << text;
    EXPECT_EQ(fault.line, 2) << text;
  }
  EXPECT_THAT(syntax_fault("").message, HasSubstr("empty"));
}

}  // namespace
}  // namespace tutti
