#include "shared/level_io/import/bullet_hero/reader.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "shared/level/limits.hpp"
#include "shared/level_io/level_files.hpp"

namespace tutti::bullet_hero {

Tagged tagged(JsonValue json) {
  if (!json.is_array()) return {0, json};
  return {json.at(0).as_whole().value_or(0), json.at(1)};
}

std::string guid(JsonValue json) {
  if (json.text().find_first_not_of("0-") == std::string_view::npos) return {};
  return in_lower_case(std::string{json.text()});
}

void Reader::refuse(JsonValue where, std::string message) {
  if (found_.errors.size() < Diagnostics::kMaxOfEach) {
    report_error(found_, where, std::move(message));
  } else {
    ++found_.left_out;
  }
}

JsonValue Reader::open(JsonValue envelope, int known) {
  if (envelope && !envelope["v"].is_object()) refuse(envelope, R"(expected {"g": 1, "v": {...}})");
  const std::int32_t generation = whole(envelope["g"], 1);
  if (generation <= known) return envelope["v"];
  met_newer_generation_ = true;
  refuse(envelope["g"], fmt::format("this is generation {} of Bullet Hero's format, and this "
                                    "program reads up to {}: update it",
                                    generation, known));
  return {};
}

std::vector<JsonValue> Reader::list(JsonValue json) {
  std::vector<JsonValue> entries;
  if (json.is_array()) {
    entries.reserve(json.size());
    for (const JsonValue entry : json) entries.push_back(entry);
  } else if (json) {
    refuse(json, "expected a list");
  }
  return entries;
}

bool Reader::flag(JsonValue json, bool fallback) {
  if (json && !json.as_bool()) refuse(json, "expected true or false");
  return json.as_bool().value_or(fallback);
}

std::int32_t Reader::whole(JsonValue json, std::int32_t fallback) {
  if (!json) return fallback;
  constexpr std::int64_t kLargest = std::numeric_limits<std::int32_t>::max();
  const std::optional<std::int64_t> read = json.as_whole();
  if (read && *read >= -kLargest && *read <= kLargest) return static_cast<std::int32_t>(*read);
  refuse(json, "expected a whole number that fits 32 bits");
  return fallback;
}

float Reader::number(JsonValue json, float fallback) {
  const std::optional<float> read = json.as_float();
  if (json && !read) refuse(json, "expected a finite number");
  return read.value_or(fallback);
}

float Reader::within(float number, float min, float max) {
  if (number < min || number > max) lose("numbers brought into their range");
  return clamp_to(number, min, max);
}

Vec2 Reader::point(JsonValue json, Vec2 fallback) {
  const JsonValue payload = tagged(json).payload;
  if (json && !payload.is_object()) refuse(json, "expected a vector");
  return {number(payload["x"], fallback.x), number(payload["y"], fallback.y)};
}

Color Reader::plain_color(JsonValue json, const std::string& prefix) {
  const JsonValue payload = tagged(json).payload;
  if (json && !payload.is_object()) refuse(json, "expected a colour");
  const auto channel = [&](char name) { return within(number(payload[prefix + name], 1), 0, 1); };
  return {channel('r'), channel('g'), channel('b'), channel('a')};
}

std::string Reader::text(JsonValue json) {
  const auto [tag, payload] = tagged(json);
  if (tag != 1) return std::string{(payload.is_string() ? payload : payload["v"]).text()};
  const std::vector<JsonValue> versions = list(payload["strs"]);
  if (versions.empty()) return {};
  lose("translations left out", versions.size() - 1);
  const auto english = std::ranges::find_if(versions, [](JsonValue version) {
    return in_lower_case(std::string{version["lang"].text()}).starts_with("en");
  });
  return std::string{(english != versions.end() ? *english : versions[0])["v"].text()};
}

// That game's grid starts at the range's minimum, and ours at 0.
float Reader::grid_step(JsonValue json, Vec2 origin) {
  const float step = std::abs(number(json));
  const auto is_off_grid = [step](float start) {
    return std::abs(start / step - std::floor(start / step + 0.5F)) > 0.001F;
  };
  if (step > 0 && (is_off_grid(origin.x) || is_off_grid(origin.y))) {
    lose("random steps that count from 0 instead of from their minimum");
  }
  return step;
}

NumberValue Reader::number_value(JsonValue json, float fallback) {
  const auto [tag, payload] = tagged(json);
  if (tag != 1 && tag != 2) return number(payload.is_object() ? payload["v"] : payload, fallback);
  const float min = number(payload["min"]);
  return RandomNumber{min, number(payload["max"]),
                      tag == 2 ? grid_step(payload["step"], {min, 0}) : 0};
}

VectorValue Reader::vector_value(JsonValue json, Vec2 fallback) {
  const auto [tag, payload] = tagged(json);
  if (tag < 1 || tag > 5) return point(json, fallback);
  if (tag == 3) return RandomDisc{point(json), std::abs(number(payload["rad"]))};
  const Vec2 min{number(payload["minx"]), number(payload["miny"])};
  const Vec2 max{number(payload["maxx"]), number(payload["maxy"])};
  if (tag < 3) return RandomRect{min, max, tag == 2 ? grid_step(payload["step"], min) : 0};
  return RandomLine{min, max, tag == 5 ? std::abs(number(payload["step"])) : 0};
}

ColorValue Reader::color_value(JsonValue json) {
  const Tagged color = tagged(json);
  switch (color.tag) {
    case 1:
      return ThemeColor{
          static_cast<std::uint8_t>(within(number(color.payload["tidx"]), 0, kThemeSlots - 1))};
    case 2: return RandomChannels{plain_color(json, "min"), plain_color(json, "max")};
    case 3: return RandomBlend{plain_color(json, "min"), plain_color(json, "max")};
    default: return plain_color(json);
  }
}

std::vector<JsonValue> Reader::in_order_of_frame(std::vector<JsonValue> keys) {
  for (const JsonValue key : keys) {
    if (!tagged(key).payload.is_object()) refuse(key, "expected a keyframe");
  }
  const auto frame_of = [](JsonValue key) {
    return tagged(key).payload["f"].as_whole().value_or(1);
  };
  if (!std::ranges::is_sorted(keys, {}, frame_of)) std::ranges::stable_sort(keys, {}, frame_of);
  return keys;
}

Ease Reader::ease(JsonValue json) {
  const std::int32_t id = whole(json);
  if (id >= 0 && id <= static_cast<int>(EaseKind::in_out_elastic)) {
    return {static_cast<EaseKind>(id)};
  }
  lose("keys with an unknown ease, made Linear");
  return {};
}

Track<NumberValue> Reader::number_track(const std::vector<JsonValue>& keys, float fallback,
                                        LevelTime shift) {
  return track(keys, [&](Tagged key) { return number_value(key.payload["v"], fallback); }, shift);
}

Track<VectorValue> Reader::vector_track(const std::vector<JsonValue>& keys, Vec2 fallback,
                                        LevelTime shift) {
  return track(keys, [&](Tagged key) { return vector_value(key.payload["v"], fallback); }, shift);
}

}  // namespace tutti::bullet_hero
