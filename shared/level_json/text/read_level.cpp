#include <algorithm>

#include <fmt/format.h>

#include "shared/level/format_version.hpp"
#include "shared/level/limits.hpp"
#include "shared/level_json/level_json.hpp"
#include "shared/level_json/text/value_reader.hpp"

namespace tutti {
namespace {

// Whether a list may be read. Only the first list over the limit is reported.
bool count_within(JsonReading& in, JsonValue list, std::size_t& count, std::size_t limit,
                  std::string_view what) {
  if (count > limit) return false;
  count += list.size();
  if (count <= limit) return true;
  report_error(in.found, list, fmt::format("the level has more than {} {}", limit, what));
  return false;
}

void count_object_as_read(JsonReading& in) {
  constexpr std::size_t kObjectsPerReport = 4096;
  if (++in.objects_read % kObjectsPerReport != 0 || !in.on_progress) return;
  in.on_progress(static_cast<double>(in.objects_read) / static_cast<double>(in.objects_in_file));
}

std::size_t objects_listed_in(JsonValue root) {
  std::size_t count = root["objects"].size();
  for (const JsonValue prefab : root["prefabs"]) count += prefab["objects"].size();
  return count;
}

template <class Timed>
void sort_by_time(std::vector<Timed>& list) {
  if (!std::ranges::is_sorted(list, {}, &Timed::time)) {
    std::ranges::stable_sort(list, {}, &Timed::time);
  }
}

}  // namespace

// These overloads are outside the unnamed namespace so that RecordReader finds them.

template <class T>
void read(JsonReading& in, JsonValue json, std::optional<T>& to) {
  const std::size_t faults = in.found.errors.size();
  if constexpr (std::is_same_v<T, Music>) {
    if (json.is_string()) return read(in, json, to.emplace().file);
  }
  read(in, json, to.emplace());
  if (in.found.errors.size() != faults) to.reset();
}

template <class T>
void read(JsonReading& in, JsonValue json, std::vector<T>& to) {
  if (!json.is_array()) return report_expected(in.found, json, "a list in square brackets");
  if (std::is_same_v<T, Object> && !count_within(in, json, in.objects, kMaxObjects, "objects")) {
    return;
  }
  constexpr bool kIsTimed = requires(T entry) { entry.time; };
  if (kIsTimed && !count_within(in, json, in.keys, kMaxKeys, "keys")) return;
  to.resize(json.size());
  for (std::size_t i = 0; i < to.size(); ++i) {
    read(in, json.at(i), to[i]);
    if constexpr (std::is_same_v<T, Object>) count_object_as_read(in);
  }
}

template <class T>
void read(JsonReading& in, JsonValue json, std::map<std::string, T>& to) {
  if (!json.is_object()) return report_expected(in.found, json, "an object of names in braces");
  for (const JsonValue member : json) read(in, member, to[std::string{member.name()}] = {});
}

namespace {

void read_post_fields(JsonReading& in, Fields& fields, PostEffect effect, PostValue& to) {
  read(in, fields.take("enabled"), to.enabled);
  const std::vector<PostParameterSpec>& specs = spec_of(effect).parameters;
  for (std::size_t i = 0; i < specs.size(); ++i) {
    JsonValue json = fields.take(specs[i].name);
    if (!json && specs[i].name == "center") json = fields.take("centre");
    if (!json && specs[i].name == "color") json = fields.take("tint");
    if (!json) continue;
    to.parameters[i] = specs[i].fallback;
    std::visit([&](auto& parameter) { read(in, json, parameter); }, to.parameters[i]);
  }
}

// How a track's value is read, alone (`bare`) and from among its key's fields (`keyed`).
template <class Value>
struct PlainValue {
  static void bare(JsonReading& in, JsonValue json, Value& to) { read(in, json, to); }
  static void keyed(JsonReading& in, Fields& key, Value& to) {
    if (const JsonValue json = key.require("value")) read(in, json, to);
  }
};

// Its fields may also stand in the key itself.
template <HasSchema Value>
struct PlainValue<Value> {
  static void bare(JsonReading& in, JsonValue json, Value& to) {
    if (std::is_same_v<Value, Shake> && is_spelling_of(json.text(), "none")) return;
    read(in, json, to = {});
  }
  static void keyed(JsonReading& in, Fields& key, Value& to) {
    if (const JsonValue json = key.take("value")) return bare(in, json, to);
    read_fields(in, key, to = {});
  }
};

template <class Value>
  requires std::is_same_v<Value, Fill> || std::is_same_v<Value, Appearing>
struct PlainValue<Value> {
  static void bare(JsonReading& in, JsonValue json, Value& to) { read(in, json, to.share); }
  static void keyed(JsonReading& in, Fields& key, Value& to) {
    auto& [share, manner] = to;
    read(in, key.require("value"), share);
    read(in, key.take(std::is_same_v<Value, Fill> ? "direction" : "mode"), manner);
  }
};

struct EffectValue {
  PostEffect effect;

  void bare(JsonReading& in, JsonValue json, PostValue& to) const {
    if (is_spelling_of(json.text(), "off")) {
      to.enabled = false;
    } else if (json.kind() == JsonKind::boolean) {
      read(in, json, to.enabled);
    } else {
      Fields fields{json, in.found};
      read_post_fields(in, fields, effect, to);
      fields.warn_of_unknown();
    }
  }
  void keyed(JsonReading& in, Fields& key, PostValue& to) const {
    if (const JsonValue json = key.take("value")) bare(in, json, to);
    read_post_fields(in, key, effect, to);
  }
};

// Whether the key has a time. One that is not in a list may leave it out.
template <class Value>
bool read_key(JsonReading& in, JsonValue json, bool is_in_list, const auto& reader,
              Key<Value>& to) {
  Fields fields{json, in.found};
  const JsonValue frame = is_in_list ? fields.require("frame") : fields.take("frame");
  read(in, frame, to.time);
  reader.keyed(in, fields, to.value);
  if constexpr (std::is_same_v<Value, NumberValue> || std::is_same_v<Value, VectorValue>) {
    read(in, fields.take("relative"), to.relative);
  }
  const JsonValue ease = fields.take("ease");
  if (!std::is_same_v<Value, bool>) {
    read(in, ease, to.ease);
  } else if (ease) {
    report_warning(in.found, ease, "a switch has no ease: each key holds until the next");
  }
  fields.warn_of_unknown();
  return !is_in_list || as_level_time(frame).has_value();
}

// No value is an empty list or a list that holds objects.
bool is_list_of_keys(JsonValue json) {
  return json.is_array() &&
         (json.size() == 0 || json.at(0).is_object() || json.at(json.size() - 1)["frame"]);
}

// Each value starts as `fallback`, which is what stays after a fault.
template <class Value>
void read_keys(JsonReading& in, JsonValue json, Track<Value>& to, const Value& fallback,
               const auto& reader) {
  if (!is_list_of_keys(json)) {
    Key<Value>& only = to.emplace_back(Key<Value>{.value = fallback});
    if (json["frame"] || json["value"]) {
      read_key(in, json, false, reader, only);
    } else {
      reader.bare(in, json, only.value);
    }
    return;
  }
  if (!count_within(in, json, in.keys, kMaxKeys, "keys")) return;
  to.reserve(json.size());
  for (const JsonValue entry : json) {
    Key<Value> key{.value = fallback};
    if (read_key(in, entry, true, reader, key)) to.push_back(std::move(key));
  }
  sort_by_time(to);
}

Status check_format_version(JsonReading& in, JsonValue json) {
  const std::int64_t version = json.as_whole().value_or(0);
  in.version = version;
  if (version > kNewestLevelVersion) {
    std::string message = fmt::format(
        "this level is in format version {}, which is newer than this program's ({}); update Tutti",
        version, kNewestLevelVersion);
    report_error(in.found, json, message);
    return Error{std::move(message), ErrorKind::unsupported};
  }
  if (version < kFirstLevelVersion) {
    report_expected(in.found, json,
                    fmt::format("a format version, such as {}", kFirstLevelVersion));
  }
  return Ok{};
}

// The place in the file of the key or checkpoint that has this place once they are sorted.
std::size_t place_before_sorting(JsonValue list, std::size_t sorted_place) {
  std::vector<std::pair<LevelTime, std::size_t>> order;
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (const auto time = as_level_time(list.at(i)["frame"])) order.emplace_back(*time, i);
  }
  if (sorted_place >= order.size()) return sorted_place;
  std::ranges::nth_element(order, order.begin() + static_cast<std::ptrdiff_t>(sorted_place));
  return order[sorted_place].second;
}

}  // namespace

template <class Value>
void read_track(JsonReading& in, JsonValue json, Track<Value>& to, const Value& fallback) {
  read_keys(in, json, to, fallback, PlainValue<Value>{});
}

// In version 1 the name is free, so there only what is clearly meant as axes is an error.
void read_repeat(JsonReading& in, Fields& fields, std::vector<RepeatAxis>& to) {
  if (in.version >= kLevelVersionOfRepeat) {
    const JsonValue json = fields.take("repeat");
    if (json.is_object()) return read(in, json, to.emplace_back());
    if (json.size() > kMaxRepeatAxes) {
      return report_error(in.found, json,
                          fmt::format("a repeat has at most {} axes", kMaxRepeatAxes));
    }
    if (json) read(in, json, to);
  } else if (const JsonValue json = fields.object()["repeat"];
             json["count"] || (json.is_array() && json.size() > 0 && json.at(0)["count"])) {
    report_error(
        in.found, fields.take("repeat"),
        fmt::format(R"(a level that uses repeat must say "tutti": {})", kLevelVersionOfRepeat));
  }
}

// Anything else under that name, such as a person's, is an unknown field.
void read_editor_notes(JsonReading& in, Fields& fields, EditorNotes& to) {
  if (!fields.object()["editor"].is_object()) return;
  read(in, fields.take("editor"), to);
  sort_by_time(to.markers);
  sort_by_time(to.tempo);
}

void read(JsonReading& in, JsonValue json, PostTracks& to) {
  Fields fields{json, in.found};
  for (std::size_t i = 0; i < kPostEffects; ++i) {
    const auto effect = static_cast<PostEffect>(i);
    if (const JsonValue track = fields.take(spec_of(effect).name)) {
      read_keys(in, track, to[i], default_value(effect), EffectValue{effect});
    }
  }
  fields.warn_of_unknown();
}

Result<Level> read_level_json(JsonValue root, Diagnostics& found, const OnProgress& on_progress) {
  JsonReading in{.found = found,
                 .custom_shapes = root["shapes"],
                 .on_progress = on_progress,
                 .objects_in_file = objects_listed_in(root)};
  Fields fields{root, found};
  if (!root.is_object()) return Error{"a level is one JSON object"};
  fields.take("$schema");
  if (const Status known = check_format_version(in, fields.require("tutti")); !known) {
    return known.error();
  }
  // Valid at any fps, so that a faulty `length` causes no second error.
  Level level{.length = frames(kMaxLevelSeconds)};
  read_fields(in, fields, level);
  fields.warn_of_unknown();
  sort_by_time(level.checkpoints);
  return level;
}

JsonValue locate_in_level_json(JsonValue root, std::string_view model_path) {
  constexpr std::size_t kNone = std::string_view::npos;
  for (std::size_t open = model_path.find('['); open != kNone;
       open = model_path.find('[', open + 1)) {
    const JsonValue list = root.nearest_to(model_path.substr(0, open));
    const std::size_t close = model_path.find(']', open);
    if (close == kNone || model_path.starts_with("themes.")) break;
    if (is_spelling_of(list.name(), "objects")) continue;
    if (is_spelling_of(list.name(), "repeat")) break;
    if (!is_list_of_keys(list)) return list;  // A bare value is a key only in the model.
    const std::size_t sorted_place = std::strtoul(&model_path[open + 1], nullptr, 10);
    const JsonValue key = list.at(place_before_sorting(list, sorted_place));
    return key ? key.nearest_to(model_path.substr(close + 1)) : list;
  }
  return root.nearest_to(model_path);
}

}  // namespace tutti
