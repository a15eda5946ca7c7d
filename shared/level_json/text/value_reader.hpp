#pragma once

#include <concepts>
#include <limits>
#include <span>

#include "shared/level_json/level_schema.hpp"
#include "shared/level_json/text/fields.hpp"

// Each `read` reports what is wrong and leaves `to` as it was. A missing value is not its fault.
namespace tutti {

// What the readers of one level share.
struct JsonReading {
  Diagnostics& found;
  std::int64_t version = 0;  // That the file states.
  JsonValue custom_shapes;
  OnProgress on_progress;
  std::size_t objects_in_file = 0;
  std::size_t objects_read = 0;
  std::size_t objects = 0;  // How many have been met, to stop at the limits before allocating.
  std::size_t keys = 0;
};

// Ignores letter case, spaces, hyphens and underscores.
[[nodiscard]] bool is_spelling_of(std::string_view text, std::string_view name);

[[nodiscard]] std::optional<LevelTime> as_level_time(JsonValue json);
std::optional<std::int64_t> read_whole(JsonReading& in, JsonValue json, std::int64_t min,
                                       std::int64_t max);
std::optional<std::size_t> read_choice(JsonReading& in, JsonValue json,
                                       std::span<const std::string_view> names);

void read(JsonReading& in, JsonValue json, bool& to);
void read(JsonReading& in, JsonValue json, float& to);
void read(JsonReading& in, JsonValue json, std::string& to);
void read(JsonReading& in, JsonValue json, LevelTime& to);
void read(JsonReading& in, JsonValue json, Seed& to);
void read(JsonReading& in, JsonValue json, Vec2& to);
void read(JsonReading& in, JsonValue json, Color& to);
void read(JsonReading& in, JsonValue json, Ratio& to);
void read(JsonReading& in, JsonValue json, Ease& to);
void read(JsonReading& in, JsonValue json, NumberValue& to);
void read(JsonReading& in, JsonValue json, VectorValue& to);
void read(JsonReading& in, JsonValue json, ColorValue& to);
void read(JsonReading& in, JsonValue json, Paint& to);
void read(JsonReading& in, JsonValue json, FontSize& to);
void read(JsonReading& in, JsonValue json, ScreenLimit& to);
void read(JsonReading& in, JsonValue json, Shape& to);
void read(JsonReading& in, JsonValue json, std::vector<std::array<std::uint16_t, 3>>& triangles);
void read_text(JsonReading& in, Fields& fields, std::optional<Text>& to);

template <std::integral Whole>
void read(JsonReading& in, JsonValue json, Whole& to) {
  using Limits = std::numeric_limits<Whole>;
  to = static_cast<Whole>(read_whole(in, json, Limits::min(), Limits::max()).value_or(to));
}

template <class Enum>
  requires std::is_enum_v<Enum>
void read(JsonReading& in, JsonValue json, Enum& to) {
  if (const auto index = read_choice(in, json, kNamesOf<Enum>)) to = static_cast<Enum>(*index);
}

// Defined beside the level's reader, the only one whose records have tracks.
template <class Value>
void read_track(JsonReading& in, JsonValue json, Track<Value>& to, const Value& fallback);

void read_repeat(JsonReading& in, Fields& fields, std::vector<RepeatAxis>& to);
void read_editor_notes(JsonReading& in, Fields& fields, EditorNotes& to);

// Reads the fields that a schema describes.
template <class Record>
struct RecordReader {
  JsonReading& in;
  Fields& fields;
  Record& record;

  void required(std::string_view name, auto member) {
    if (const JsonValue json = fields.require(name)) read(in, json, record.*member);
  }
  void optional(std::string_view name, auto member) {
    if (const JsonValue json = fields.take(name)) read(in, json, record.*member);
  }
  template <class Value>
  void track(std::string_view name, Track<Value> Record::* member,
             const std::type_identity_t<Value>& fallback) {
    if (const JsonValue json = fields.take(name)) read_track(in, json, record.*member, fallback);
  }
  void factor(std::string_view name, Vec2 Record::* member) {
    const JsonValue json = fields.take(name);
    if (!json) return;
    if (!json.as_number()) return read(in, json, record.*member);
    read(in, json, (record.*member).x);
    (record.*member).y = (record.*member).x;
  }

  void repeat(auto member) { read_repeat(in, fields, record.*member); }
  void editor_notes(auto member) { read_editor_notes(in, fields, record.*member); }
  void text(auto member) { read_text(in, fields, record.*member); }
};

template <HasSchema Record>
void read_fields(JsonReading& in, Fields& fields, Record& to) {
  RecordReader<Record> reader{in, fields, to};
  Schema<Record>::describe(reader);
}

template <HasSchema Record>
void read(JsonReading& in, JsonValue json, Record& to) {
  Fields fields{json, in.found};
  read_fields(in, fields, to);
  fields.warn_of_unknown();
}

}  // namespace tutti
