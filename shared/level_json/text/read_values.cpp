#include <algorithm>

#include <fmt/format.h>

#include "shared/core/bytes.hpp"
#include "shared/core/suggest.hpp"
#include "shared/level/validate_report.hpp"
#include "shared/level_json/text/value_reader.hpp"

namespace tutti {
namespace {

// A list of exactly as many values as there are targets.
void read_tuple(JsonReading& in, JsonValue json, std::string_view what, auto&... targets) {
  if (!json.is_array() || json.size() != sizeof...(targets)) {
    report_expected(in.found, json, what);
    return;
  }
  std::size_t index = 0;
  (read(in, json.at(index++), targets), ...);
}

template <class Record>
Record read_as(JsonReading& in, JsonValue json) {
  Record record;
  read(in, json, record);
  return record;
}

template <class T>
Either<T> read_either(JsonReading& in, JsonValue json) {
  Either<T> either{};
  Fields fields{json, in.found};
  read_tuple(in, fields.take("either"), "two values", either.first, either.second);
  fields.warn_of_unknown();
  return either;
}

RandomRect read_rect(JsonReading& in, JsonValue json) {
  RandomRect rect;
  Fields fields{json, in.found};
  read_tuple(in, fields.take("rect"), "two corners, [[x0, y0], [x1, y1]]", rect.first, rect.second);
  read(in, fields.take("step"), rect.step);
  fields.warn_of_unknown();
  return rect;
}

// For an object that has none of the fields that tell its kind.
void report_unknown_kind(JsonReading& in, JsonValue json, std::string_view what,
                         std::span<const std::string_view> marks) {
  std::string hint;
  for (std::size_t i = 0; i < std::min(json.size(), marks.size()) && hint.empty(); ++i) {
    hint = did_you_mean(json.at(i).name(), marks);
  }
  report_error(in.found, json, fmt::format("expected {}{}", what, hint));
}

std::optional<Color> color_from_hex(std::string_view text) {
  if (!text.starts_with('#') || text.size() > 9) return std::nullopt;
  text.remove_prefix(1);
  std::string digits;
  for (const char digit : text) digits.append(text.size() <= 4 ? 2 : 1, digit);
  if (digits.size() == 6) digits += "ff";
  const std::optional<Bytes> bytes = from_hex(digits);
  if (!bytes || bytes->size() != 4) return std::nullopt;
  const auto channel = [&](int index) { return static_cast<float>((*bytes)[index]) / 255; };
  return Color{channel(0), channel(1), channel(2), channel(3)};
}

void read_gradient(JsonReading& in, JsonValue json, PaintLayout layout, Paint& to) {
  to.layout = layout;
  Fields fields{json, in.found};
  const JsonValue colors = fields.take(name_of(layout));
  auto& [first, second, third, fourth] = to.colors;
  if (layout == PaintLayout::corners) {
    read_tuple(in, colors, "four colours", first, second, third, fourth);
  } else {
    read_tuple(in, colors, "two colours", first, second);
  }
  if (layout == PaintLayout::angled) read(in, fields.take("angle"), to.angle);
  if (layout >= PaintLayout::angled) read(in, fields.take("length"), to.length);
  fields.warn_of_unknown();
}

void read_ease_name(JsonReading& in, JsonValue json, Ease& to) {
  if (const std::optional<EaseKind> kind = find_ease(json.text())) {
    to.kind = *kind;
    return;
  }
  std::array<std::string_view, kNamedEases> names;
  for (int i = 0; i < kNamedEases; ++i) names[i] = ease_name(static_cast<EaseKind>(i));
  const std::string_view name = json.text().substr(json.text().starts_with("ease") ? 4 : 0);
  report_error(in.found, json,
               "unknown ease " + in_quotes(json.text()) + did_you_mean(name, names));
}

template <class T>
void keep_or_report(JsonReading& in, JsonValue json, std::optional<T> value, T& to,
                    std::string_view what) {
  if (value) {
    to = *value;
  } else {
    report_expected(in.found, json, what);
  }
}

}  // namespace

bool is_spelling_of(std::string_view text, std::string_view name) {
  const auto letters = [](std::string_view word) {
    std::string kept;
    for (const char c : word) {
      if (c == ' ' || c == '-' || c == '_') continue;
      kept += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return kept;
  };
  return text == name || letters(text) == letters(name);
}

std::optional<LevelTime> as_level_time(JsonValue json) {
  constexpr double kMostFrames = 1e10;  // Far over any limit, yet exact in units.
  const std::optional<double> count = json.as_number();
  if (!count || std::abs(*count) > kMostFrames) return std::nullopt;
  return frames(*count);
}

std::optional<std::int64_t> read_whole(JsonReading& in, JsonValue json, std::int64_t min,
                                       std::int64_t max) {
  const std::optional<std::int64_t> whole = json.as_whole();
  if (whole && *whole >= min && *whole <= max) return whole;
  const std::optional<double> number = json.as_number();
  const bool out_of_range =
      number && (*number < static_cast<double>(min) || *number > static_cast<double>(max));
  report_expected(
      in.found, json,
      out_of_range ? fmt::format("a whole number from {} to {}", min, max) : "a whole number");
  return std::nullopt;
}

std::optional<std::size_t> read_choice(JsonReading& in, JsonValue json,
                                       std::span<const std::string_view> names) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (is_spelling_of(json.text(), names[i])) return i;
  }
  if (const std::string hint = did_you_mean(json.text(), names); !hint.empty()) {
    report_error(in.found, json, "unknown value " + in_quotes(json.text()) + hint);
    return std::nullopt;
  }
  std::string choices;
  for (const std::string_view name : names) {
    choices += (choices.empty() ? "one of " : ", ") + in_quotes(name);
  }
  report_expected(in.found, json, choices);
  return std::nullopt;
}

void read(JsonReading& in, JsonValue json, bool& to) {
  keep_or_report(in, json, json.as_bool(), to, "true or false");
}

void read(JsonReading& in, JsonValue json, float& to) {
  const bool too_large = json.kind() == JsonKind::number;  // If it is refused at all.
  keep_or_report(in, json, json.as_float(), to,
                 too_large ? "a finite number within ±3.4e38" : "a finite number");
}

void read(JsonReading& in, JsonValue json, std::string& to) {
  if (json.is_string()) {
    to = json.text();
  } else if (json.kind() == JsonKind::number) {
    to = fmt::format("{}", *json.as_number());
  } else {
    report_expected(in.found, json, "a text in quotes");
  }
}

void read(JsonReading& in, JsonValue json, LevelTime& to) {
  const bool too_large = json.kind() == JsonKind::number;
  keep_or_report(
      in, json, as_level_time(json), to,
      too_large ? "a number of frames within the limit of 4 hours" : "a number of frames");
}

void read(JsonReading& in, JsonValue json, Seed& to) {
  to.value = static_cast<std::uint32_t>(read_whole(in, json, 0, kMaxSeed).value_or(0));
}

void read(JsonReading& in, JsonValue json, Vec2& to) {
  if (!json.is_object()) return read_tuple(in, json, "a vector, [x, y]", to.x, to.y);
  Fields fields{json, in.found};
  read(in, fields.require("x"), to.x);
  read(in, fields.require("y"), to.y);
  fields.warn_of_unknown();
}

void read(JsonReading& in, JsonValue json, Color& to) {
  constexpr std::string_view kWhat = R"(a colour, such as "#ff3366" or "#ff336680")";
  if (json.is_string()) return keep_or_report(in, json, color_from_hex(json.text()), to, kWhat);
  if (json.size() == 3) return read_tuple(in, json, kWhat, to.r, to.g, to.b);
  read_tuple(in, json, kWhat, to.r, to.g, to.b, to.a);
}

void read(JsonReading& in, JsonValue json, Ratio& to) {
  read_tuple(in, json, "a ratio, such as [16, 9]", to.width, to.height);
}

void read(JsonReading& in, JsonValue json, Ease& to) {
  if (json.is_string()) return read_ease_name(in, json, to);
  if (!json.is_object()) {
    return report_expected(in.found, json, R"(an ease's name or {"bezier": [x1, y1, x2, y2]})");
  }
  to.kind = EaseKind::bezier;
  auto& [x1, y1, x2, y2] = to.handles;
  Fields fields{json, in.found};
  read_tuple(in, fields.require("bezier"), "[x1, y1, x2, y2]", x1, y1, x2, y2);
  fields.warn_of_unknown();
}

void read(JsonReading& in, JsonValue json, NumberValue& to) {
  if (json["either"]) {
    to = read_either<float>(in, json);
  } else if (json.is_object()) {
    to = read_as<RandomNumber>(in, json);
  } else {
    read(in, json, std::get<float>(to));
  }
}

void read(JsonReading& in, JsonValue json, VectorValue& to) {
  if (!json.is_object() || json["x"] || json["y"]) {
    read(in, json, std::get<Vec2>(to));
  } else if (json["rect"]) {
    to = read_rect(in, json);
  } else if (json["circle"]) {
    to = read_as<RandomDisc>(in, json);
  } else if (json["from"] || json["to"]) {
    to = read_as<RandomLine>(in, json);
  } else if (json["either"]) {
    to = read_either<Vec2>(in, json);
  } else {
    report_unknown_kind(in, json, "a vector: [x, y], {rect}, {circle, radius} or {from, to}",
                        name_list("rect", "circle", "from", "either"));
  }
}

void read(JsonReading& in, JsonValue json, ColorValue& to) {
  if (!json.is_object()) {
    to = read_as<Color>(in, json);
  } else if (json["theme"]) {
    to = read_as<ThemeColor>(in, json);
  } else if (json["min"] || json["max"]) {
    to = read_as<RandomChannels>(in, json);
  } else if (json["from"] || json["to"]) {
    to = read_as<RandomBlend>(in, json);
  } else if (json["either"]) {
    to = read_either<Color>(in, json);
  } else {
    report_unknown_kind(in, json, R"(a colour: "#rrggbb", {theme}, {min, max} or {from, to})",
                        name_list("theme", "min", "from", "either"));
  }
}

void read(JsonReading& in, JsonValue json, Paint& to) {
  const std::span gradients = std::span{kNamesOf<PaintLayout>}.subspan(1);
  for (std::size_t i = 0; i < gradients.size(); ++i) {
    if (json[gradients[i]]) return read_gradient(in, json, static_cast<PaintLayout>(i + 1), to);
  }
  if (json.is_object() && json.size() == 1 && json.at(0).is_array() && !json["either"]) {
    return report_unknown_kind(in, json, "a colour or a gradient", gradients);
  }
  read(in, json, to.colors[0]);
}

void read(JsonReading& in, JsonValue json, FontSize& to) {
  if (!json["auto"]) return read(in, json, to.max);
  to.automatic = true;
  Fields fields{json, in.found};
  read_tuple(in, fields.take("auto"), "two sizes, [min, max]", to.min, to.max);
  fields.warn_of_unknown();
}

void read(JsonReading& in, JsonValue json, ScreenLimit& to) {
  if (json.is_object()) {
    Fields fields{json, in.found};
    read(in, fields.require("min"), to.min);
    read(in, fields.require("max"), to.max);
    fields.warn_of_unknown();
  } else if (is_spelling_of(json.text(), "none")) {
    to.limited = false;
  } else {
    read(in, json, to.min);
    to.max = to.min;
  }
}

}  // namespace tutti
