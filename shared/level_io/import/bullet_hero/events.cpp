#include "shared/level_io/import/bullet_hero/events.hpp"

#include <algorithm>

#include "shared/core/text.hpp"
#include "shared/level/limits.hpp"

namespace tutti::bullet_hero {
namespace {

ScreenLimit screen_limit(JsonValue json, Reader& in) {
  const Tagged limit = tagged(json);
  const auto ratio = [&](const char* name) {
    return Ratio{in.number(limit.payload[name]["w"], 16), in.number(limit.payload[name]["h"], 9)};
  };
  if (limit.tag == 1) return {true, ratio("asp"), ratio("asp")};
  if (limit.tag == 2) return {true, ratio("minasp"), ratio("maxasp")};
  return {.limited = false};
}

void add_checkpoints(Level& level, JsonValue checkpoints, Reader& in) {
  for (const JsonValue json : in.list(checkpoints)) {
    if (!in.flag(json["a"], true)) continue;
    level.checkpoints.push_back({time_of_frame(std::max(in.whole(json["f"], 1), 1)),
                                 printable(in.text(json["name"]), kMaxLevelNameBytes),
                                 in.vector_value(json["pos"]), in.flag(json["heal"], false)});
    if (in.whole(json["spc"]) != 0) in.lose("checkpoints that no longer follow the camera");
    if (in.color_value(json["clr"]) != ColorValue{kWhite}) in.lose("checkpoint colours left out");
  }
  std::ranges::stable_sort(level.checkpoints, {}, &Checkpoint::time);
}

void add_scenery(Level& level, JsonValue events, Resources& resources, Reader& in) {
  level.background = in.track(in.list(events["backgrounds"]),
                              [&](Tagged key) { return in.color_value(key.payload["clr"]); });
  level.theme = in.track(in.list(events["themes"]),
                         [&](Tagged key) { return resources.theme(key.payload["thid"]); });
  if (level.theme.empty() && resources.has_themed_background()) {
    level.theme = {{.value = resources.theme({})}};
  }
  level.screen_limit = in.track(in.list(events["screen_limits"]),
                                [&](Tagged key) { return screen_limit(key.payload["slim"], in); });
  if (level.screen_limit.empty()) level.screen_limit = {{.value = {.limited = false}}};
  add_checkpoints(level, events["checkpoints"], in);
  in.lose("editor markers left out", events["markers"].size());

  const std::vector<JsonValue> beats = in.list(events["beats"]);
  if (beats.empty()) return;
  level.music = Music{.bpm = max_of(in.number(beats[0]["bpm"]), 0)};
  in.lose("changes of tempo left out", beats.size() - 1);
}

CameraTracks camera_tracks(JsonValue json, Reader& in) {
  const auto shake = [&](Tagged key) {
    const auto part = [&](const char* name) { return in.number(key.payload[name], 1); };
    return Shake{part("intns"), part("spd"), part("x"), part("y")};
  };
  return {.position = in.vector_track(in.list(json["pos"]), {}),
          .rotation = in.number_track(in.list(json["rot"]), 0),
          .zoom = in.number_track(in.list(json["zoom"]), 10),
          .pivot = in.vector_track(in.list(json["pv"]), {0.5F, 0.5F}),
          .shake = in.track(in.list(json["shake"]), shake)};
}

PlayerTracks player_tracks(JsonValue json, Reader& in) {
  const auto switches = [&](const char* name) {
    Track<bool> track =
        in.track(in.list(json[name]), [&](Tagged key) { return in.flag(key.payload["v"], true); });
    for (Key<bool>& key : track) key.ease = {};
    return track;
  };
  in.lose("player force keys left out, which that game does not play either",
          json["velocity"].size() + json["velocity_point"].size());
  return {.size = in.number_track(in.list(json["sz"]), 1),
          .speed = in.number_track(in.list(json["spd"]), 1),
          .visible = switches("visibles"),
          .control = switches("controls"),
          .collision = switches("collisions")};
}

// That game joins a curve's keys with cubics, given by their slopes.
Curve sampled_curve(JsonValue json, Reader& in) {
  constexpr std::size_t kPieces = 8;
  const std::vector<JsonValue> keys = in.list(json["keys"]);
  Curve curve;
  const auto point_of = [&](JsonValue key) {
    return Vec2{in.number(key["t"]), in.number(key["v"])};
  };
  const auto add = [&](Vec2 point) {
    curve.push_back(
        {clamp_to(point.x, curve.empty() ? 0 : curve.back().x, 1), clamp_to(point.y, 0, 1)});
  };
  for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
    const Vec2 from = point_of(keys[i]);
    const Vec2 to = point_of(keys[i + 1]);
    // A step is stored as an infinite slope, which is taken as flat.
    const float leaving = keys[i]["ot"].as_float().value_or(0) * (to.x - from.x) - (to.y - from.y);
    const float arriving =
        keys[i + 1]["it"].as_float().value_or(0) * (to.x - from.x) - (to.y - from.y);
    for (std::size_t piece = 0; piece < kPieces; ++piece) {
      const float u = static_cast<float>(piece) / kPieces;
      const float bend = u * (1 - u) * ((1 - u) * leaving - u * arriving);
      add({mix(from.x, to.x, u), mix(from.y, to.y, u) + bend});
    }
  }
  if (keys.empty()) return curve;
  add(point_of(keys.back()));
  in.lose("colour curves made of straight pieces");
  return curve;
}

PostParameter post_parameter(JsonValue json, const PostParameterSpec& spec, Reader& in) {
  if (!json) return spec.fallback;
  const auto in_range = [&](float number) { return in.within(number, spec.min, spec.max); };
  if (std::holds_alternative<NumberValue>(spec.fallback)) {
    return NumberValue{in_range(in.number(json))};
  }
  if (std::holds_alternative<VectorValue>(spec.fallback)) {
    VectorValue value = in.vector_value(json);
    if (auto* point = std::get_if<Vec2>(&value)) *point = {in_range(point->x), in_range(point->y)};
    return value;
  }
  if (std::holds_alternative<ColorValue>(spec.fallback)) return in.color_value(json);
  if (std::holds_alternative<Curve>(spec.fallback)) return sampled_curve(json, in);
  return PostParameter{std::in_place_type<bool>, in.flag(json, false)};
}

struct PostMember {
  const char* name = nullptr;
  const char* only_with = nullptr;  // A flag without which the parameter keeps its default.
};

struct PostList {
  const char* name = nullptr;
  std::vector<PostMember> members;  // In the order of our effect's parameters.
};

// In the order of PostEffect.
std::array<PostList, kPostEffects> post_lists() {
  return {{
      {"blm", {{"intns"}, {"sctr"}, {"clr"}}},
      {"chr", {{"intns"}}},
      {"vgn", {{"clr"}, {"cntr"}, {"intns"}, {"smo"}, {"rou"}}},
      {"lns", {{"intns"}, {"mult"}, {"cntr"}, {"sca"}}},
      {"grn", {{"tp"}, {"intns"}}},
      {"mbr", {{"intns"}}},
      {"ccv", {{"crvmstr"}, {"crvr"}, {"crvg"}, {"crvb"}, {"hvsh"}, {"hvss"}, {"svss"}, {"lvss"}}},
      {"lgg", {{"liftclr", "lift"}, {"gammaclr", "gamma"}, {"gainclr", "gain"}}},
      {"smh", {{"shwclr", "shw"}, {"mtnclr", "mtn"}, {"hltclr", "hlt"}, {"shwlim"}, {"hltlim"}}},
      {"wbl", {{"tem"}, {"tnt"}}},
      {"agl", {{"slj"}, {"vj"}, {"hs"}, {"clrdft"}}},
      {"dgl", {{"intns"}}},
  }};
}

PostValue post_value(JsonValue key, PostEffect effect, const PostList& list, Reader& in) {
  PostValue value = default_value(effect);
  value.enabled = in.flag(key["a"], true);
  for (std::size_t i = 0; i < list.members.size(); ++i) {
    const PostMember& member = list.members[i];
    if (member.only_with != nullptr && !in.flag(key[member.only_with], false)) continue;
    value.parameters.at(i) = post_parameter(key[member.name], spec_of(effect).parameters.at(i), in);
  }
  return value;
}

void add_post(Level& level, JsonValue json, Reader& in) {
  const std::array<PostList, kPostEffects> lists = post_lists();
  for (std::size_t i = 0; i < kPostEffects; ++i) {
    const std::vector<JsonValue> keys = in.list(json[lists[i].name]);
    if (!in.flag(json["a"], true)) {
      in.lose("post effect keys left out, as their master switch is off", keys.size());
      continue;
    }
    level.post[i] = in.track(keys, [&](Tagged key) {
      return post_value(key.payload, static_cast<PostEffect>(i), lists[i], in);
    });
  }
}

}  // namespace

void add_events(Level& level, JsonValue game, Resources& resources, Reader& in) {
  add_scenery(level, in.open(game["events"]), resources, in);
  level.camera = camera_tracks(in.open(game["camera_events"]), in);
  level.player = player_tracks(in.open(game["player_events"]), in);
  add_post(level, in.open(game["postprocessing_events"]), in);
}

}  // namespace tutti::bullet_hero
