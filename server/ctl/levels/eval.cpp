#include <charconv>
#include <cstdio>

#include <fmt/format.h>

#include "server/ctl/subcommand.hpp"
#include "shared/core/text.hpp"
#include "shared/level_io/level_argument.hpp"
#include "shared/math/trig.hpp"
#include "shared/timeline/scene_hash.hpp"
#include "shared/timeline/timeline.hpp"
#include "shared/timeline/visible_text.hpp"

namespace tutti {
namespace {

// One line of JSON, written as it goes: a scene may hold a million objects, and a JSON library
// would print each float with a double's digits.
class SceneLine {
 public:
  // `write_fields` calls `field` for each.
  template <class WriteFields>
  void object(const WriteFields& write_fields) {
    enclose('{', write_fields, '}');
  }

  template <class Value>
  void field(std::string_view name, const Value& value) {
    write(name);
    text_ += ": ";
    follows_value_ = false;
    write(value);
  }

  template <class WriteFields>
  void object_field(std::string_view name, const WriteFields& write_fields) {
    field(name, [&] { object(write_fields); });
  }

  template <class WriteItems>
  void list_field(std::string_view name, const WriteItems& write_items) {
    field(name, [&] { enclose('[', write_items, ']'); });
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void token(std::string_view token) {
    if (follows_value_) text_ += ", ";
    text_ += token;
    follows_value_ = true;
  }

  template <class WriteInside>
  void enclose(char open, const WriteInside& write_inside, char close) {
    token({&open, 1});
    follows_value_ = false;
    write_inside();
    text_ += close;
    follows_value_ = true;
  }

  void write(const std::invocable auto& write_value) { write_value(); }
  void write(std::integral auto whole) { token(fmt::format("{}", whole)); }
  // Adding zero turns -0 into 0.
  void write(std::floating_point auto number) {
    token(std::isfinite(number) ? fmt::format("{}", number + 0) : "null");
  }
  void write(Vec2 v) { write(std::array{v.x, v.y}); }
  void write(Ratio ratio) { write(std::array{ratio.width, ratio.height}); }
  void write(Color color) { write(std::array{color.r, color.g, color.b, color.a}); }
  void write(const PostSetting& setting) {
    std::visit([this](const auto& value) { this->write(value); }, setting);
  }
  void write(const Curve& curve) { write_each(curve); }
  template <class Item, std::size_t Count>
  void write(const std::array<Item, Count>& items) {
    write_each(items);
  }

  void write(const std::string& text) { write(std::string_view{text}); }
  void write(std::string_view text) {
    token("\"");
    for (const char c : text) {
      if (c == '"' || c == '\\') text_ += '\\';
      const auto byte = static_cast<unsigned char>(c);
      text_ += byte < ' ' || byte == 0x7f ? fmt::format("\\u{:04x}", byte) : std::string{c};
    }
    text_ += '"';
  }

  void write_each(const auto& items) {
    const auto write_items = [&] {
      for (const auto& item : items) write(item);
    };
    enclose('[', write_items, ']');
  }

  std::string text_;
  bool follows_value_ = false;
};

void write_camera(SceneLine& line, const Camera& camera) {
  line.field("position", camera.position);
  line.field("rotation", camera.rotation);
  line.field("zoom", camera.zoom);
  line.field("pivot", camera.pivot);
  line.field("shake", camera.shake);
  line.field("center", camera.view.center);
  line.field("size", camera.view.size);
}

void write_player_rules(SceneLine& line, const PlayerRules& player) {
  line.field("size", player.size);
  line.field("speed", player.speed);
  line.field("visible", player.visible);
  line.field("control", player.control);
  line.field("collision", player.collision);
}

void write_screen_limit(SceneLine& line, const ScreenLimit& limit) {
  if (!limit.limited) return line.field("screen_limit", std::string_view{"none"});
  line.object_field("screen_limit", [&] {
    line.field("min", limit.min);
    line.field("max", limit.max);
  });
}

void write_post_effect(SceneLine& line, const ScenePostEffect& post) {
  const PostEffectSpec& spec = spec_of(post.effect);
  line.object_field(spec.name, [&] {
    for (std::size_t i = 0; i < post.parameters.size(); ++i) {
      line.field(spec.parameters[i].name, post.parameters[i]);
    }
  });
}

// An angled or radial gradient keeps its two ends in the corners, and reads between them.
CornerColors colors_at_corners(const SceneLook& look) {
  const Gradient& gradient = look.gradient;
  if (gradient.kind == Gradient::Kind::bilinear) return look.colors;
  CornerColors colors;
  for (std::size_t corner = 0; corner < colors.size(); ++corner) {
    const Vec2 v{corner % 2 == 0 ? -0.5F : 0.5F, corner < 2 ? -0.5F : 0.5F};
    const float span = gradient.length != 0 ? gradient.length : 1e-6F;
    const float x = gradient.kind == Gradient::Kind::angled
                        ? 0.5F + dot(v, heading(gradient.angle)) / span
                        : 2 * length(v) / span;
    const std::size_t row = corner / 2 * 2;
    colors[corner] = mix(look.colors[row], look.colors[row + 1], clamp_to(x, 0, 1));
  }
  return colors;
}

void write_gradient(SceneLine& line, const Gradient& gradient) {
  if (gradient.kind == Gradient::Kind::bilinear) return;
  line.object_field("gradient", [&] {
    const bool is_angled = gradient.kind == Gradient::Kind::angled;
    line.field("kind", std::string_view{is_angled ? "angled" : "radial"});
    if (is_angled) line.field("angle", gradient.angle);
    line.field("length", gradient.length);
  });
}

void write_scene_text(SceneLine& line, const Text& written, const SceneText& text) {
  line.field("text", visible_text(written, text.fill, text.appearing));
  line.object_field("font_size", [&] {
    line.field("min", text.min_font_size);
    line.field("max", text.max_font_size);
  });
  line.field("fill", text.fill.share);
  line.field("appearing", text.appearing.share);
}

void write_scene_object(SceneLine& line, const SceneObject& object, const Scene& scene,
                        std::span<const Instance> instances) {
  const Instance& instance = instances[object.instance];
  const Affine& box = object.box;
  line.field("id", instance_id(instances, object.instance));
  line.field("layer", instance.layer);
  line.field("drawn", object.drawn);
  line.field("hurts", object.hurts);
  line.field("corners", std::array{box.point({-0.5F, -0.5F}), box.point({0.5F, -0.5F}),
                                   box.point({-0.5F, 0.5F}), box.point({0.5F, 0.5F})});
  const SceneLook& look = scene.look_of(object);
  line.field("colors", colors_at_corners(look));
  write_gradient(line, look.gradient);
  line.object_field("uv", [&] {
    line.field("tiling", look.uv.tiling);
    line.field("offset", look.uv.offset);
  });
  if (object.text != kNoText) {
    write_scene_text(line, *instance.object->text, scene.texts[object.text]);
  }
}

void write_scene(SceneLine& line, Scene scene, std::span<const Instance> instances) {
  std::ranges::sort(scene.objects, {}, &SceneObject::instance);
  line.field("scene_hash", hash_scene(scene, instances).hex());
  line.object_field("camera", [&] { write_camera(line, scene.camera); });
  line.field("background", std::array{scene.background.r, scene.background.g, scene.background.b});
  line.object_field("player", [&] { write_player_rules(line, scene.player); });
  line.list_field("objects", [&] {
    for (const SceneObject& object : scene.objects) {
      line.object([&] { write_scene_object(line, object, scene, instances); });
    }
  });
  write_screen_limit(line, scene.camera.screen_limit);
  line.object_field("post", [&] {
    for (const ScenePostEffect& post : scene.post) write_post_effect(line, post);
  });
  line.field("theme", scene.theme);
}

struct EvalRequest {
  std::string level;
  std::vector<std::string> times;
  int seed = 0;
  bool json = false;
};

Result<double> parse_eval_time(std::string_view text) {
  constexpr int kMaxSeconds = 1'000'000;
  double seconds = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), seconds);
  if (fault == std::errc{} && end == text.data() + text.size() &&
      std::abs(seconds) <= kMaxSeconds) {
    return seconds;
  }
  return Error{fmt::format("--time takes seconds within {} of 0, such as 1.5 or 0,1,2; not '{}'",
                           kMaxSeconds, printable(text)),
               ErrorKind::usage};
}

Result<std::vector<double>> parse_eval_times(const std::vector<std::string>& lists) {
  std::vector<double> times;
  for (const std::string_view list : lists) {
    for (std::size_t from = 0; from <= list.size();) {
      const std::size_t comma = std::min(list.find(',', from), list.size());
      const Result<double> seconds = parse_eval_time(trimmed(list.substr(from, comma - from)));
      if (!seconds) return seconds.error();
      times.push_back(*seconds);
      from = comma + 1;
    }
  }
  return times;
}

ExitStatus run_eval(const EvalRequest& request) {
  const Result<std::vector<double>> times = parse_eval_times(request.times);
  if (!times) return report(times.error());
  const Result<LoadedLevel> loaded = open_level_argument(request.level);
  if (!loaded) return report(loaded.error());

  const Level& level = *loaded->level;
  const auto asked = static_cast<std::uint32_t>(request.seed);
  const Seed seed{asked != 0 ? asked : std::max(level.seed.value, 1U)};
  Timeline timeline{std::make_shared<BakedLevel>(loaded->level), seed};
  for (const double seconds : *times) {
    SceneLine line;
    line.object([&] {
      line.field("time", seconds);
      write_scene(line, timeline.sample(from_seconds(seconds, level.fps)),
                  timeline.baked().instances());
      line.field("seed", seed.value);
    });
    fmt::print("{}\n", line.text());
  }
  return ExitStatus::fine;
}

void describe_eval(Command command) {
  const auto request = std::make_shared<EvalRequest>();
  command.option("LEVEL", "", request->level, "A level's file or folder, or a built-in's name");
  command.option("--time", "S[,S...]", request->times, "The instants, in seconds");
  command.require("--time");
  command.option("--seed", {0, kMaxSeed}, request->seed,
                 "Fixes the random values. Default: the level's seed, else 1");
  command.flag("--json", request->json, "Changes nothing: the output is always JSON");
  command.examples({"tuttictl eval my-level/ --time 1.5",
                    "tuttictl eval my-level/ --time 0,1,2 --seed 7 | jq .scene_hash"});
  command.action([request] { return run_eval(*request); });
}

const Subcommand kEvalCommand{"eval", "Prints a level's scene at given times, as JSON lines.",
                              describe_eval};

}  // namespace
}  // namespace tutti
