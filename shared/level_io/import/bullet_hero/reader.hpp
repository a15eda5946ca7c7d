#pragma once

#include "shared/level/values.hpp"
#include "shared/level_io/losses.hpp"
#include "shared/level_json/json_document.hpp"

namespace tutti::bullet_hero {

// `[tag, payload]`. A bare payload has tag 0.
struct Tagged {
  std::int64_t tag = 0;
  JsonValue payload;
};

[[nodiscard]] Tagged tagged(JsonValue json);

// That game's first frame is 1.
[[nodiscard]] constexpr LevelTime time_of_frame(std::int64_t frame) {
  return {(frame - 1) * kUnitsPerFrame};
}

// In lower case; empty for the GUID of all zeros, which names nothing.
[[nodiscard]] std::string guid(JsonValue json);

// Reads that game's values. After a fault it gives the default, so that all faults are found.
class Reader {
 public:
  explicit Reader(Diagnostics& found) : found_(found) {}

  void refuse(JsonValue where, std::string message);
  void lose(std::string_view kind, std::size_t count = 1) { losses_.add(kind, count); }
  void report_losses() { losses_.report_to(found_); }

  // What an envelope holds; nothing if its generation is above `known`.
  JsonValue open(JsonValue envelope, int known = 1);
  [[nodiscard]] bool met_newer_generation() const { return met_newer_generation_; }

  std::vector<JsonValue> list(JsonValue json);
  bool flag(JsonValue json, bool fallback);
  std::int32_t whole(JsonValue json, std::int32_t fallback = 0);
  float number(JsonValue json, float fallback = 0);
  float within(float number, float min, float max);
  Vec2 point(JsonValue json, Vec2 fallback = {});
  Color plain_color(JsonValue json, const std::string& prefix = "");
  std::string text(JsonValue json);

  // One of `choices`, by its place; an unknown number means the first.
  template <class Choice>
  Choice choice(JsonValue json, std::initializer_list<Choice> choices, std::int32_t fallback = 0) {
    const std::int32_t place = whole(json, fallback);
    if (place >= 0 && place < std::ssize(choices)) return std::data(choices)[place];
    lose("unknown choices, given the first one");
    return *choices.begin();
  }

  NumberValue number_value(JsonValue json, float fallback = 0);
  VectorValue vector_value(JsonValue json, Vec2 fallback = {});
  ColorValue color_value(JsonValue json);

  // `value_of` takes a key's `Tagged`. `shift` is added to each key's time.
  template <class ValueOf, class Value = std::invoke_result_t<ValueOf, Tagged>>
  Track<Value> track(const std::vector<JsonValue>& keys, ValueOf value_of, LevelTime shift = {}) {
    Track<Value> made;
    made.reserve(keys.size());
    for (const JsonValue json : in_order_of_frame(keys)) {
      const Tagged key = tagged(json);
      LevelTime time = time_of_frame(whole(key.payload["f"], 1)) + shift;
      if (!made.empty() && time <= made.back().time) time = made.back().time + LevelTime{1};
      made.push_back({time, value_of(key), ease(key.payload["e"])});
    }
    return made;
  }

  Track<NumberValue> number_track(const std::vector<JsonValue>& keys, float fallback,
                                  LevelTime shift = {});
  Track<VectorValue> vector_track(const std::vector<JsonValue>& keys, Vec2 fallback,
                                  LevelTime shift = {});

 private:
  std::vector<JsonValue> in_order_of_frame(std::vector<JsonValue> keys);
  Ease ease(JsonValue json);
  float grid_step(JsonValue json, Vec2 origin);

  Diagnostics& found_;
  Losses losses_;
  bool met_newer_generation_ = false;
};

}  // namespace tutti::bullet_hero
