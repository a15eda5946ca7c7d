#include "shared/level_io/import/afterbeat/source.hpp"

#include <algorithm>
#include <set>

#include "shared/core/bytes.hpp"
#include "shared/level/limits.hpp"

namespace tutti::afterbeat {
namespace {

constexpr std::array kLegacyEventNames{"pos",    "zoom",  "rot",      "shake", "theme",
                                       "chroma", "bloom", "vignette", "lens",  "grain"};
constexpr std::array kLegacyValueNames{"x", "y", "z", "x2", "y2", "z2"};

// The dialects hold the same things under other names: `pick` takes the current name first.
class SourceReader {
 public:
  SourceReader(Dialect dialect, Diagnostics& found)
      : legacy_(dialect == Dialect::legacy), found_(found) {
    source_.dialect = dialect;
  }

  Source read(JsonValue root, JsonValue metadata) && {
    read_heading(root, metadata);
    const JsonValue objects = pick(root, "objects", "beatmap_objects");
    source_.contents = is_lone_prefab(root, source_.dialect)
                           ? prefab(root)
                           : contents(objects, root["prefab_objects"]);
    for (const JsonValue one : list(root["prefabs"])) {
      source_.prefabs[spelled(one["id"])] = prefab(one);
    }
    for (const JsonValue one : list(root["checkpoints"])) {
      source_.checkpoints.push_back(
          {seconds(one["t"]), spelled(pick(one, "n", "name")), point(pick(one, "p", "pos"))});
    }
    read_events(root["events"]);
    read_themes(root["themes"]);
    source_.triggers = root["triggers"].size();
    source_.backdrop_objects = root["bg_objects"].size();
    for (const JsonValue layer : root["parallax_settings"]["l"]) {
      source_.backdrop_objects += layer["o"].size();
    }
    return std::move(source_);
  }

 private:
  [[nodiscard]] JsonValue pick(JsonValue from, const char* current, const char* legacy) const {
    return from[legacy_ ? legacy : current];
  }

  void refuse(JsonValue value, const char* message) {
    if (found_.errors.size() < Diagnostics::kMaxOfEach) {
      report_error(found_, value, message);
    } else {
      ++found_.left_out;
    }
  }

  static bool is_blank(JsonValue value) {
    return !value || (value.is_string() && value.text().empty());
  }

  JsonValue list(JsonValue value) {
    if (value.is_array()) return value;
    if (value) refuse(value, "expected a list");
    return {};
  }

  std::optional<float> optional_number(JsonValue value) {
    if (is_blank(value)) return std::nullopt;
    const std::optional<float> read = value.as_float();
    if (!read) refuse(value, "expected a finite number");
    return read;
  }

  float number(JsonValue value, float fallback = 0) {
    return optional_number(value).value_or(fallback);
  }

  double seconds(JsonValue value) {
    return optional_number(value) ? value.as_number().value_or(0) : 0;
  }

  int whole(JsonValue value, int fallback = 0) {
    constexpr float kLargest = 1e9F;
    return static_cast<int>(
        clamp_to(number(value, static_cast<float>(fallback)), -kLargest, kLargest));
  }

  Vec2 point(JsonValue value) { return {number(value["x"]), number(value["y"])}; }

  // A key says "80588" where the theme says "080588".
  [[nodiscard]] std::string theme_id(JsonValue value) const {
    const std::optional<std::int64_t> id = value.as_whole();
    return id && (legacy_ || !value.is_string()) ? std::to_string(*id) : std::string{value.text()};
  }

  void read_heading(JsonValue root, JsonValue metadata) {
    const JsonValue title = metadata["song"]["title"];
    source_.title = spelled(title ? title : pick(root, "n", "name"));
    source_.creator = spelled(metadata["creator"]["steam_name"]);
    source_.artist = spelled(metadata["artist"]["name"]);
    source_.description = metadata["song"]["description"].text();
  }

  Keyframe keyframe(JsonValue json) {
    if (!json.is_object()) refuse(json, "expected a keyframe");
    Keyframe key{.time = seconds(json["t"]),
                 .ease = spelled(json["ct"]),
                 .randomness = Randomness{whole(json["r"])}};
    if (legacy_) {
      for (std::size_t i = 0; i < kLegacyValueNames.size(); ++i) {
        key.values[i] = optional_number(json[kLegacyValueNames[i]]);
      }
      key.random_end = {number(json["rx"]), number(json["ry"])};
      key.random_step = number(json["rz"]);
    } else {
      const JsonValue values = list(json["ev"]);
      for (std::size_t i = 0; i < key.values.size(); ++i) {
        key.values[i] = optional_number(values.at(i));
      }
      key.random_end = {number(json["er"].at(0)), number(json["er"].at(1))};
      key.random_step = number(json["er"].at(2));
    }
    return key;
  }

  static Keyframes in_order(Keyframes keys) {
    std::ranges::stable_sort(keys, {}, &Keyframe::time);
    return keys;
  }

  Keyframes object_track(JsonValue object, std::size_t place, const char* legacy_name) {
    Keyframes keys;
    const JsonValue json = legacy_ ? object["events"][legacy_name] : object["e"].at(place)["k"];
    keys.reserve(json.size());
    for (const JsonValue one : list(json)) {
      Keyframe& key = keys.emplace_back(keyframe(one));
      if (legacy_) continue;
      key.time = std::floor(std::max(key.time, 0.0) * 100 + 0.5) / 100;  // As the game loads it.
    }
    return in_order(std::move(keys));
  }

  // The oldest files have flags where later ones have numbers.
  void read_type_and_autokill(JsonValue json, SourceObject& object) {
    const auto flag = [&](const char* name) {
      return legacy_ && json[name].as_bool().value_or(false);
    };
    const ObjectType flagged = flag("empty") ? ObjectType::empty
                               : flag("h")   ? ObjectType::helper
                                             : ObjectType::normal;
    object.type = json["ot"] ? ObjectType{whole(json["ot"])} : flagged;
    object.autokill = Autokill{whole(pick(json, "ak_t", "akt"), flag("ak") ? 1 : 0)};
    object.autokill_value = seconds(pick(json, "ak_o", "ako"));
  }

  // Scripts number their objects, and write any text that is all digits as a number.
  std::string_view spelled(JsonValue json) {
    const std::optional<double> number = json.is_string() ? std::nullopt : json.as_number();
    return number ? source_.spelled_numbers.emplace_back(fmt::format("{}", *number)) : json.text();
  }

  // Digits that were written as a number have lost their leading zeros.
  static std::string digits_of(JsonValue json, int width) {
    const std::optional<std::int64_t> number = json.is_string() ? std::nullopt : json.as_whole();
    return number ? fmt::format("{:0{}}", *number, width) : std::string{json.text()};
  }

  void read_parenting(JsonValue json, SourceObject& object) {
    constexpr std::string_view kUsualMask = "101";
    object.parent = spelled(pick(json, "p_id", "p"));
    const JsonValue given = pick(json, "p_t", "pt");
    const std::string mask = digits_of(given, 3);
    const bool is_mask = mask.size() == 3 && mask.find_first_not_of("01") == std::string::npos;
    if (given && !given.is_string() && !is_mask) {
      refuse(given, R"(expected three digits that are each 0 or 1, such as "101")");
    }
    for (std::size_t i = 0; i < object.inherit.size(); ++i) {
      object.inherit[i] = (i < mask.size() ? mask[i] : kUsualMask[i]) != '0';
      object.delay[i] = seconds(pick(json, "p_o", "po").at(i));
    }
  }

  Polygon polygon(JsonValue values) {
    const int sides = std::clamp(whole(values.at(0), 3), 3, kMaxPolygonSides);
    return {sides, clamp_to(number(values.at(1), 0.5F), 0, 1),
            clamp_to(number(values.at(2), 1), 0, 1),
            std::clamp(whole(values.at(3), sides), 1, sides), number(values.at(4)) != 0};
  }

  SourceObject object(JsonValue json) {
    if (!json.is_object()) refuse(json, "expected an object");
    SourceObject made{.id = spelled(json["id"]),
                      .start = seconds(json["st"]),
                      .origin = point(json["o"]),
                      .depth = whole(json["d"], legacy_ ? 15 : 20),
                      .render_layer = RenderLayer{whole(json["rl"])},
                      .shape = ShapeFamily{whole(pick(json, "s", "shape"))},
                      .shape_option = whole(json["so"]),
                      .polygon = polygon(json["csp"]),
                      .text = spelled(json["text"]),
                      .gradient = GradientType{whole(json["gt"])},
                      .gradient_angle = number(json["gr"]),
                      .gradient_length = number(json["gs"], 1),
                      .position = object_track(json, 0, "pos"),
                      .scale = object_track(json, 1, "sca"),
                      .rotation = object_track(json, 2, "rot"),
                      .color = object_track(json, 3, "col")};
    read_type_and_autokill(json, made);
    read_parenting(json, made);
    return made;
  }

  Vec2 placement_part(JsonValue transform, std::size_t place, const char* legacy_name) {
    if (legacy_) return point(transform[legacy_name]);
    const JsonValue values = transform.at(place)["ev"];
    return {number(values.at(0)), number(values.at(1))};
  }

  Placement placement(JsonValue json) {
    const Vec2 scale = placement_part(json["e"], 1, "sca");
    return {.id = spelled(json["id"]),
            .prefab = spelled(json["pid"]),
            .parent = spelled(json["parid"]),
            .time = seconds(json["t"] ? json["t"] : json["st"]),
            .position = placement_part(json["e"], 0, "pos"),
            .scale = scale == Vec2{} ? Vec2{1, 1} : scale,
            .rotation = placement_part(json["e"], 2, "rot").x,
            // The current game stores repeats too, but does not play them.
            .copies = legacy_ ? 1 + std::max(whole(json["rc"]), 0) : 1,
            .copy_interval = seconds(json["ro"])};
  }

  Contents contents(JsonValue objects, JsonValue placements) {
    Contents made;
    for (const JsonValue one : list(objects)) made.objects.push_back(object(one));
    for (const JsonValue one : list(placements)) made.placements.push_back(placement(one));
    return made;
  }

  Contents prefab(JsonValue json) {
    Contents made = contents(pick(json, "objs", "objects"), json["pobjs"]);
    made.lead = legacy_ ? seconds(json["offset"]) : -seconds(json["o"]);
    return made;
  }

  Keyframe theme_keyframe(JsonValue json) {
    const JsonValue named = json["evs"].at(0);
    return {.time = seconds(json["t"]),
            .ease = spelled(json["ct"]),
            .theme = theme_id(legacy_ ? json["x"]
                              : named ? named
                                      : json["ev"].at(0))};
  }

  void read_events(JsonValue events) {
    for (std::size_t i = 0; i < (legacy_ ? kLegacyEventNames.size() : kEvents); ++i) {
      const bool is_theme = static_cast<Event>(i) == Event::theme;
      Keyframes keys;
      for (const JsonValue one : list(legacy_ ? events[kLegacyEventNames[i]] : events.at(i))) {
        keys.push_back(is_theme ? theme_keyframe(one) : keyframe(one));
      }
      source_.events[i] = in_order(std::move(keys));
    }
  }

  Color color(JsonValue json) {
    if (is_blank(json)) return kBlack;
    const std::string text = digits_of(json, 6);
    const std::string digits = text.substr(text.starts_with('#') ? 1 : 0, 6);
    const Bytes bytes = from_hex(digits).value_or(Bytes{});
    if (bytes.size() == 3) return rgb(bytes[0] << 16 | bytes[1] << 8 | bytes[2]);
    refuse(json, "expected a colour as RRGGBB");
    return kBlack;
  }

  std::vector<Color> colors(JsonValue json) {
    std::vector<Color> made;
    for (const JsonValue one : list(json)) made.push_back(color(one));
    return made;
  }

  // A legacy level holds every theme that its author had installed.
  void read_themes(JsonValue themes) {
    std::set<std::string> used;
    for (const Keyframe& key : source_.keys_of(Event::theme)) used.insert(key.theme);
    for (const JsonValue theme : list(themes)) {
      const std::string id = theme_id(theme["id"]);
      if (!used.contains(id)) continue;
      source_.themes[id] = {color(pick(theme, "base_bg", "bg")), colors(pick(theme, "obj", "objs")),
                            colors(theme["fx"])};
    }
  }

  bool legacy_;
  Diagnostics& found_;
  Source source_;
};

}  // namespace

std::optional<Dialect> dialect_of(JsonValue root) {
  if (root["tutti"]) return std::nullopt;
  bool has_legacy_object = false;
  bool has_current_object = false;
  for (const JsonValue object : root["objects"]) {
    has_legacy_object = has_legacy_object || object["events"].is_object();
    has_current_object = has_current_object || object["e"].is_array() || object["ak_t"];
  }
  if (root["beatmap_objects"] || root["level_data"] || root["events"]["pos"].is_array() ||
      has_legacy_object) {
    return Dialect::legacy;
  }
  if (root["events"].is_array() || root["prefab_objects"].is_array() || has_current_object ||
      root["objs"].at(0).is_object()) {
    return Dialect::current;
  }
  return std::nullopt;
}

bool is_lone_prefab(JsonValue root, Dialect dialect) {
  if (dialect == Dialect::legacy) return !root["beatmap_objects"] && root["objects"];
  return !root["objects"] && root["objs"];
}

Source read_source(JsonValue root, JsonValue metadata, Dialect dialect, Diagnostics& found) {
  return SourceReader{dialect, found}.read(root, metadata);
}

}  // namespace tutti::afterbeat
