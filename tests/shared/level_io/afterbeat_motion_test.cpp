// Imported legacy levels against that game's rules, worked out straight from the file in doubles.
#include <complex>
#include <numbers>

#include <fmt/format.h>

#include "shared/core/random.hpp"
#include "shared/system/files.hpp"
#include "tests/shared/level_io/afterbeat_play.hpp"
#include "tests/support/paths.hpp"

namespace tutti {
namespace {

using PlanePoint = std::complex<double>;

double lsb_number(JsonValue value) { return value.as_number().value_or(0); }
PlanePoint lsb_point(JsonValue value) { return {lsb_number(value["x"]), lsb_number(value["y"])}; }

double lsb_ease(std::string_view name, double share) {
  if (name == "Instant") return 0;
  if (name == "InQuad") return share * share;
  if (name == "OutCirc") return std::sqrt(1 - (1 - share) * (1 - share));
  EXPECT_TRUE(name.empty() || name == "Linear") << name;
  return share;
}

// The keys must be in order. With `summed`, each adds to the one before.
PlanePoint lsb_track(JsonValue keys, double time, bool summed = false) {
  PlanePoint value = lsb_point(keys.at(0));
  for (std::size_t i = 1; i < keys.size(); ++i) {
    const PlanePoint next = lsb_point(keys.at(i)) + (summed ? value : 0);
    const double from = lsb_number(keys.at(i - 1)["t"]);
    const double to = lsb_number(keys.at(i)["t"]);
    if (time < from) return value;
    if (time < to) {
      return value +
             (next - value) * lsb_ease(keys.at(i)["ct"].text(), (time - from) / (to - from));
    }
    value = next;
  }
  return value;
}

PlanePoint lsb_transform(PlanePoint point, PlanePoint position, PlanePoint scale, double degrees) {
  const PlanePoint scaled{point.real() * scale.real(), point.imag() * scale.imag()};
  return position + scaled * std::polar(1.0, degrees * std::numbers::pi / 180);
}

class LsbRules {
 public:
  struct Piece {
    JsonValue json;
    JsonValue placement;
    std::string prefix;
    double start = 0;
  };

  explicit LsbRules(JsonValue root) : events_(root["events"]) {
    for (const JsonValue object : root["beatmap_objects"]) add({object, {}, "", 0});
    for (const JsonValue placement : root["prefab_objects"]) {
      for (const JsonValue prefab : root["prefabs"]) {
        if (prefab["id"].text() != placement["pid"].text()) continue;
        for (const JsonValue object : prefab["objects"]) {
          add({object, placement, std::string{placement["id"].text()} + "/",
               lsb_number(placement["st"]) + lsb_number(prefab["offset"])});
        }
      }
    }
  }

  std::map<std::string, Piece> pieces;

  static bool is_alive(const Piece& piece, double time) {
    double last_key = 0;
    for (const JsonValue keys : piece.json["events"]) {
      if (keys.size() > 1) last_key = std::max(last_key, lsb_number(keys.at(keys.size() - 1)["t"]));
    }
    const double start = piece.start;
    const double value = lsb_number(piece.json["ako"]);
    const std::array ends{start + 5000, start + last_key, start + last_key + value, start + value,
                          start >= value ? start + 0.1 : value};
    return time >= start && time < ends.at(piece.json["akt"].as_whole().value());
  }

  [[nodiscard]] PlanePoint in_world(const Piece& piece, PlanePoint of_mesh, double time) const {
    return above(piece, local(piece, of_mesh + lsb_point(piece.json["o"]), time, "111", {}), time);
  }

 private:
  void add(Piece piece) {
    piece.start += lsb_number(piece.json["st"]);
    pieces[piece.prefix + std::string{piece.json["id"].text()}] = piece;
  }

  static PlanePoint local(const Piece& piece, PlanePoint point, double time, std::string_view mask,
                          JsonValue delays) {
    const auto part = [&](std::size_t i, const char* track, PlanePoint identity) {
      if (mask[i] == '0') return identity;
      return lsb_track(piece.json["events"][track], time - piece.start - lsb_number(delays.at(i)),
                       i == 2);
    };
    return lsb_transform(point, part(0, "pos", 0), part(1, "sca", {1, 1}),
                         part(2, "rot", 0).real());
  }

  [[nodiscard]] PlanePoint above(const Piece& piece, PlanePoint point, double time) const {
    const std::string name{piece.json["p"].text()};
    auto parent = pieces.find(piece.prefix + name);
    if (parent == pieces.end() && piece.placement) {
      const JsonValue placed = piece.placement["e"];
      const PlanePoint scale = lsb_point(placed["sca"]);
      point =
          lsb_transform(point, lsb_point(placed["pos"]), scale == 0.0 ? PlanePoint{1, 1} : scale,
                        lsb_point(placed["rot"]).real());
      parent = pieces.find(name);
    }
    if (name == "camera") {
      const double scale = lsb_track(events_["zoom"], time).real() / 20;
      return lsb_transform(point, lsb_track(events_["pos"], time), {scale, scale},
                           lsb_track(events_["rot"], time).real());
    }
    if (parent == pieces.end()) return point;
    const std::string_view mask = piece.json["pt"] ? piece.json["pt"].text() : "101";
    return above(parent->second, local(parent->second, point, time, mask, piece.json["po"]), time);
  }

  JsonValue events_;
};

// Gives the number of boxes that it compared.
int compare_with_lsb_rules(std::string_view text, int instants) {
  Diagnostics found;
  const JsonDocument document = JsonDocument::parse(text, found).value();
  const LsbRules rules{document.root()};
  const ImportedPlay play{text};
  int compared = 0;
  for (int i = 0; i < instants; ++i) {
    const double time = to_seconds(play.level().length, play.level().fps) * (i + 0.3183) / instants;
    const std::map<std::string, SeenObject> live = play.live(time);
    std::size_t alive = 0;
    for (const auto& [id, piece] : rules.pieces) {
      if (!LsbRules::is_alive(piece, time)) continue;
      ++alive;
      if (piece.json["ot"].as_whole() == 3) continue;
      ++compared;
      for (const Vec2 corner : {Vec2{-0.5F, -0.5F}, Vec2{0.5F, -0.5F}, Vec2{0.5F, 0.5F}}) {
        const PlanePoint expected = rules.in_world(piece, {corner.x, corner.y}, time);
        const Vec2 actual = live.at(id).box.point(corner);
        EXPECT_LT(std::abs(expected - PlanePoint{actual.x, actual.y}), 2e-3)
            << id << " at " << time;
      }
    }
    EXPECT_EQ(live.size(), alive) << "at " << time;
  }
  return compared;
}

// Writes a legacy level of squares that uses every rule of parents and prefabs.
class LsbDice {
 public:
  explicit LsbDice(std::uint64_t seed) : random_(seed) {}

  std::string level() {
    std::string text = R"({"beatmap_objects": [)" + objects("o", 10);
    text += R"(], "prefabs": [{"id": "p", "offset": "-0.5", "objects": [)" + objects("i", 5);
    text += R"(]}], "prefab_objects": [
      {"id": "a", "pid": "p", "st": "1", "e": {"sca": {"x": "0", "y": "0"}}},
      {"id": "b", "pid": "p", "st": "2.5",
       "e": {"pos": {"x": "3", "y": "-2"}, "sca": {"x": "2", "y": "-1"}, "rot": {"x": "30"}}}
      ], "events": {)";
    text += keys("pos", -5, 5);
    text += keys("zoom", 10, 30);
    text += keys("rot", -90, 90);
    return text + "}}";
  }

 private:
  std::string field(const char* name, float low, float high) {
    return fmt::format(R"("{}": "{}", )", name, random_.between(low, high));
  }

  std::string keys(const char* name, float low, float high) {
    constexpr std::array kEases{"Linear", "Instant", "InQuad"};
    std::string text = fmt::format(R"("{}": [)", name);
    for (int i = 0, count = random_.whole(1, 3); i < count; ++i) {
      text += "{" + field("t", static_cast<float>(i), static_cast<float>(i) + 0.8F);
      text += field("x", low, high);
      text += field("y", low, high);
      text += fmt::format(R"("ct": "{}"}}, )", kEases.at(random_.whole(0, 2)));
    }
    return text + "], ";
  }

  std::string parent(const std::string& prefix, int index) {
    const int kind = random_.whole(0, 7);
    if (kind == 0) return "camera";
    if (kind == 1 && prefix != "o") return fmt::format("o{}", random_.whole(0, 9));
    if (kind == 2) return "nobody";
    return kind == 3 || index == 0 ? "" : prefix + std::to_string(random_.whole(0, index - 1));
  }

  std::string objects(const std::string& prefix, int count) {
    std::string text;
    for (int i = 0; i < count; ++i) {
      text += fmt::format(R"({{"id": "{}{}", "p": "{}", )", prefix, i, parent(prefix, i));
      if (random_.chance(0.8F)) text += fmt::format(R"("pt": "{:03b}", )", random_.whole(0, 7));
      if (random_.chance(0.5F)) text += R"("po": ["0.3", "0.1", "-0.2"], )";
      text += fmt::format(R"("ot": {}, )", random_.whole(0, 3));
      text += fmt::format(R"("akt": {}, )", random_.whole(0, 4));
      text += field("ako", 0, 4);
      text += field("st", 0, 3);
      text += R"("o": {"y": "0.25", )" + field("x", -1, 1) + R"(}, "events": {)";
      text += keys("pos", -5, 5);
      text += keys("sca", -1.5F, 1.5F);
      text += keys("rot", -200, 200);
      text += "}}, ";
    }
    return text;
  }

  Random random_;
};

TEST(AfterbeatMotion, MasksDelaysDeadParentsAndPrefabsMoveAsInThatGame) {
  int compared = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    compared += compare_with_lsb_rules(LsbDice{seed}.level(), 12);
  }
  EXPECT_GT(compared, 2000);
}

TEST(AfterbeatMotion, LevelsSavedByThatGameMoveAsInIt) {
  for (const auto& [name, seconds] : {std::pair{"flurry", 26.5}, std::pair{"logo", 44.0}}) {
    const auto file = outside_data(fmt::format("levels/{}/level.lsb", name));
    if (!file) GTEST_SKIP() << "the sample levels are other people's, and are not here";
    const Bytes content = *read_file(*file, 1 << 20);
    const ImportedPlay play{text_of(content)};
    EXPECT_NEAR(to_seconds(play.level().length, play.level().fps), seconds, 0.05);
    EXPECT_EQ(play.level().themes.size(), 1U);
    EXPECT_GT(compare_with_lsb_rules(text_of(content), 200), 300);
  }
}

}  // namespace
}  // namespace tutti
