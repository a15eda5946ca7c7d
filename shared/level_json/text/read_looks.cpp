#include <algorithm>
#include <charconv>

#include "shared/core/suggest.hpp"
#include "shared/level/validate_report.hpp"
#include "shared/level_json/text/value_reader.hpp"

// What an object looks like: its shape or its text.
namespace tutti {
namespace {

constexpr std::uint8_t kPentagonSides = 5;
constexpr auto kPolygonNames = name_list("pentagon", "hexagon", "heptagon", "octagon", "nonagon",
                                         "decagon", "hendecagon", "dodecagon");

CatalogueShape polygon_of(std::size_t sides) {
  return {.form = ShapeForm::polygon, .sides = static_cast<std::uint8_t>(sides)};
}

std::optional<Shape> catalogue_shape_named(std::string_view name) {
  for (std::size_t i = 0; i < kNamesOf<ShapeForm>.size(); ++i) {
    if (is_spelling_of(name, kNamesOf<ShapeForm>[i])) {
      return CatalogueShape{.form = static_cast<ShapeForm>(i)};
    }
  }
  if (is_spelling_of(name, "none")) return NoShape{};
  for (std::size_t i = 0; i < kPolygonNames.size(); ++i) {
    if (is_spelling_of(name, kPolygonNames[i])) return polygon_of(kPentagonSides + i);
  }
  std::uint8_t sides = 0;
  const auto [rest, fault] = std::from_chars(name.data(), name.data() + name.size(), sides);
  if (fault != std::errc{} || !is_spelling_of(name.substr(rest - name.data()), "gon")) return {};
  return polygon_of(sides);
}

void report_unknown_shape(JsonReading& in, JsonValue json, JsonValue custom_shapes) {
  constexpr std::size_t kMostNamesCompared = 200;
  if (!json.is_string()) return report_expected(in.found, json, "a shape's name");
  std::vector<std::string_view> known{"none"};
  std::ranges::copy(kNamesOf<ShapeForm>, std::back_inserter(known));
  std::ranges::copy(kPolygonNames, std::back_inserter(known));
  for (std::size_t i = 0; i < std::min(custom_shapes.size(), kMostNamesCompared); ++i) {
    known.push_back(custom_shapes.at(i).name());
  }
  report_error(in.found, json,
               "unknown shape " + in_quotes(json.text()) + did_you_mean(json.text(), known));
}

void read_catalogue_entry(JsonReading& in, JsonValue json, Shape& to) {
  Fields fields{json, in.found};
  const JsonValue form = fields.require("form");
  const std::optional<Shape> named = catalogue_shape_named(form.text());
  if (!named) report_unknown_shape(in, form, {});
  to = named.value_or(CatalogueShape{});
  if (auto* shape = std::get_if<CatalogueShape>(&to)) read_fields(in, fields, *shape);
  fields.warn_of_unknown();
}

template <class Enum>
bool align_by(std::string_view word, Enum& to) {
  const auto named = std::ranges::find_if(
      kNamesOf<Enum>, [word](std::string_view name) { return is_spelling_of(word, name); });
  if (named == kNamesOf<Enum>.end()) return false;
  // "center" is the default of both axes, so it undoes nothing in "left center".
  if (named != kNamesOf<Enum>.begin()) to = static_cast<Enum>(named - kNamesOf<Enum>.begin());
  return true;
}

// "left", "top right", "top-right", or a list or object of such words.
void read_align(JsonReading& in, JsonValue json, Text& to) {
  if (json.is_array() || json.is_object()) {
    for (const JsonValue part : json) read_align(in, part, to);
    return;
  }
  std::string_view rest = json.text();
  do {
    const std::string_view word = rest.substr(0, rest.find_first_of(" -_"));
    if (!align_by(word, to.horizontal) && !align_by(word, to.vertical) && word != "centre") {
      return report_expected(in.found, json, "left, center or right, and top, middle or bottom");
    }
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
  } while (!rest.empty());
}

}  // namespace

// A level's own shapes win, so that a name which the catalogue gains later changes no level.
void read(JsonReading& in, JsonValue json, Shape& to) {
  if (json.is_object()) {
    read_catalogue_entry(in, json, to);
  } else if (json.is_string() && in.custom_shapes.exactly(json.text())) {
    to = CustomShape{std::string{json.text()}};
  } else if (std::optional<Shape> named = catalogue_shape_named(json.text())) {
    to = std::move(*named);
  } else {
    report_unknown_shape(in, json, in.custom_shapes);
  }
}

void read(JsonReading& in, JsonValue json, std::vector<std::array<std::uint16_t, 3>>& triangles) {
  const bool is_flat = !json.at(0).is_array();
  if (!json.is_array() || (is_flat && json.size() % 3 != 0)) {
    return report_expected(in.found, json, "three vertex numbers for each triangle");
  }
  triangles.resize(is_flat ? json.size() / 3 : json.size());
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    if (!is_flat && json.at(i).size() != 3) {
      report_expected(in.found, json.at(i), "three vertex numbers");
      continue;
    }
    for (std::size_t corner = 0; corner < 3; ++corner) {
      read(in, is_flat ? json.at(3 * i + corner) : json.at(i).at(corner), triangles[i][corner]);
    }
  }
}

void read_text(JsonReading& in, Fields& fields, std::optional<Text>& to) {
  Text text;
  const JsonValue content = fields.take("text");
  if (const JsonValue align = fields.take("align")) read_align(in, align, text);
  read_fields(in, fields, text);
  if (content) {
    read(in, content, text.content);
    to = std::move(text);
  } else if (text != Text{}) {
    report_warning(in.found, fields.object(), "font, align, wrap and mask need a 'text'");
  }
}

}  // namespace tutti
