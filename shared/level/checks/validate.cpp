#include "shared/level/validate.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include <fmt/format.h>

#include "shared/level/checks/validate_links.hpp"
#include "shared/level/checks/validate_notes.hpp"
#include "shared/level/checks/validate_repeat.hpp"
#include "shared/level/checks/validate_values.hpp"
#include "shared/level/instances.hpp"
#include "shared/level/limits.hpp"
#include "shared/level/tracks.hpp"

namespace tutti {
namespace {

template <class Value>
constexpr bool kCanBeRelative =
    std::is_same_v<Value, NumberValue> || std::is_same_v<Value, VectorValue>;

bool has_delay(const Object& object) { return object.delay != PerTransform<LevelTime>{}; }

std::size_t relative_keys_of(const Object& object) {
  std::size_t count = 0;
  for_each_track(object, [&](std::string_view /*name*/, const auto& track) {
    for (const auto& key : track) count += key.relative ? 1 : 0;
  });
  return count;
}

// Relative keys are summed at each instant, and again for each child that has a delay. Unbounded,
// that would be the product of two limits.
std::size_t keys_summed_for_delays(std::span<const Instance> instances) {
  std::unordered_map<const Object*, std::size_t> by_parent;
  std::size_t total = 0;
  for (const Instance& child : instances) {
    if (child.parent == kNoInstance || !has_delay(*child.object)) continue;
    const auto [entry, is_new] = by_parent.try_emplace(instances[child.parent].object);
    if (is_new) entry->second = relative_keys_of(*entry->first);
    total += entry->second;
  }
  return total;
}

class LevelCheck {
 public:
  LevelCheck(const Level& level, Diagnostics& found) : level_(level), report_(found) {}

  void run() {
    check_heading();
    check_media();
    check_definitions();
    check_checkpoints();
    check_editor_notes(level_.editor, report_);
    check_level_tracks();
    check_objects(level_.objects, LevelPath{"objects"});
    check_prefab_nesting(level_, report_);
    check_totals();
  }

 private:
  void add(std::string_view field, std::string fault) {
    report_.add(LevelPath{field}, std::move(fault));
  }

  void check_heading() {
    add("name", fault_in_name(level_.name));
    add("author", fault_in_name(level_.author));
    add("description", fault_in_text(level_.description));
    add("license", fault_in_text(level_.license));
    if (level_.fps < 1 || level_.fps > kMaxFps) {
      add("fps", fmt::format("fps must be from 1 to {}, not {}", kMaxFps, level_.fps));
    } else if (level_.length > from_seconds(kMaxLevelSeconds, level_.fps)) {
      add("length", fmt::format("the length is over the limit of {} hours ({} frames)",
                                kMaxLevelSeconds / 3600, kMaxLevelSeconds * level_.fps));
    }
    if (level_.length <= LevelTime{}) add("length", "the length must be above 0");
    if (level_.seed.value > kMaxSeed) add("seed", "the seed must be below 2^31");
    if (level_.hierarchy > Hierarchy::affine) add("hierarchy", "unknown hierarchy");
  }

  void check_media() {
    const LevelPath media{"media"};
    report_.add(media, fault_in_count(level_.media.size(), kMaxMediaFiles, "media files"));
    for (const auto& entry : level_.media) check_file(entry.first, media / entry.first);
    if (!level_.music) return;
    const LevelPath music{"music"};
    // A level may state its tempo without having a song.
    if (!level_.music->file.empty()) check_file(level_.music->file, music / "file");
    report_.add(music / "offset", fault_in(NumberValue{level_.music->offset}));
    report_.add(music / "bpm", fault_in(NumberValue{level_.music->bpm}));
    if (level_.music->bpm < 0) report_.add(music / "bpm", "bpm must not be negative");
  }

  void check_file(const std::string& name, const LevelPath& where) {
    report_.add(where, fault_in_name(name));
    if (stays_inside_folder(name)) {
      report_.require_defined(where, "file", name, level_.media);
    } else {
      report_.add(where, in_quotes(name) + " is not a path inside the level's folder");
    }
  }

  template <class T, class Check>
  void check_each(const std::map<std::string, T>& defined, const char* field, Check check) {
    const LevelPath list{field};
    report_.add(list, fault_in_count(defined.size(), kMaxDefinitions, field));
    for (const auto& [name, item] : defined) {
      report_.add(list / name, name.empty() ? "a name must not be empty" : fault_in_name(name));
      check(item, list / name);
    }
  }

  void check_definitions() {
    check_each(level_.themes, "themes", [&](const auto& colors, const LevelPath& where) {
      report_.add(where, fault_in_count(colors.size(), kThemeSlots, "colours"));
      for (std::size_t i = 0; i < colors.size(); ++i) report_.add(where[i], fault_in(colors[i]));
    });
    check_each(level_.shapes, "shapes", [&](const Mesh& mesh, const LevelPath& where) {
      report_.add(where, fault_in(mesh));
    });
    check_each(level_.prefabs, "prefabs", [&](const Prefab& prefab, const LevelPath& where) {
      check_objects(prefab.objects, where / "objects");
    });
  }

  void check_checkpoints() {
    const LevelPath list{"checkpoints"};
    const std::vector<Checkpoint>& checkpoints = level_.checkpoints;
    report_.add(list, fault_in_count(checkpoints.size(), kMaxCheckpoints, "checkpoints"));
    for (std::size_t i = 0; i < checkpoints.size(); ++i) {
      const Checkpoint& checkpoint = checkpoints[i];
      report_.add(list[i] / "name", fault_in_name(checkpoint.name));
      report_.add(list[i] / "position", fault_in(checkpoint.position));
      report_.add(list[i] / "frame", fault_in(checkpoint.time));
      if (checkpoint.time < LevelTime{}) {
        report_.add(list[i] / "frame", "a checkpoint must not lie before frame 0");
      } else if (i > 0 && checkpoint.time < checkpoints[i - 1].time) {
        report_.add(list[i] / "frame", "checkpoints must be in rising order of time");
      }
    }
  }

  void check_level_tracks() {
    check_track(level_.background, LevelPath{"background"});
    check_track(level_.screen_limit, LevelPath{"screen_limit"});
    check_keys(level_.theme, LevelPath{"theme"}, [&](const auto& name, const LevelPath& where) {
      report_.require_defined(where, "theme", name, level_.themes);
    });

    check_tracks(level_.camera, LevelPath{"camera"});
    check_tracks(level_.player, LevelPath{"player"});

    for (std::size_t i = 0; i < kPostEffects; ++i) {
      const auto effect = static_cast<PostEffect>(i);
      check_keys(level_.post[i], LevelPath{"post"} / spec_of(effect).name,
                 [&](const PostValue& value, const LevelPath& where) {
                   report_.add(where, fault_in(value, effect));
                 });
    }
  }

  template <class Value, class CheckValue>
  void check_keys(const Track<Value>& track, const LevelPath& where, CheckValue check_value) {
    keys_ += track.size();
    for (std::size_t i = 0; i < track.size(); ++i) {
      const Key<Value>& key = track[i];
      const LevelPath here = where[i];
      check_value(key.value, here);
      check_timing(key.time, key.ease, i > 0 ? &track[i - 1].time : nullptr, here);
      if (key.relative && !kCanBeRelative<Value>) {
        report_.add(here / "relative", "only a number or a vector can be relative");
      }
    }
  }

  template <class Value>
  void check_track(const Track<Value>& track, const LevelPath& where) {
    check_keys(track, where, [&]([[maybe_unused]] const Value& value, const LevelPath& here) {
      if constexpr (!std::is_same_v<Value, bool>) report_.add(here, fault_in(value));
    });
  }

  template <class Record>
  void check_tracks(const Record& record, const LevelPath& where) {
    for_each_track(record, [&](std::string_view name, const auto& track) {
      check_track(track, where / name);
    });
  }

  void check_timing(LevelTime time, const Ease& ease, const LevelTime* previous,
                    const LevelPath& key) {
    report_.add(key / "frame", fault_in(time));
    if (ease != Ease{}) report_.add(key / "ease", fault_in(ease));
    if (previous == nullptr || *previous < time) return;
    report_.add(key / "frame", *previous == time
                                   ? fmt::format("two keys are on frame {}", to_frames(time))
                                   : "keys must be in rising order of time");
  }

  void check_objects(const std::vector<Object>& objects, const LevelPath& where) {
    objects_ += objects.size();
    for (std::size_t i = 0; i < objects.size(); ++i) {
      const LevelPath here = where[i];
      report_.add(here / "id", fault_in_name(objects[i].id));
      check_span(objects[i], here);
      check_look(objects[i], here);
      if (!objects[i].repeat.empty()) check_repeat(objects[i], here / "repeat", report_);
      check_tracks(objects[i], here);
    }
    check_parents(level_, objects, where, report_);
  }

  void check_span(const Object& object, const LevelPath& where) {
    const LevelTime duration = object.duration.value_or(LevelTime{});
    has_delay_ = has_delay_ || has_delay(object);
    report_.add(where / "start", fault_in(object.start));
    report_.add(where / "duration",
                duration < LevelTime{} ? "a duration must not be negative" : fault_in(duration));
    report_.add(where / "delay" / "position", fault_in(object.delay.position));
    report_.add(where / "delay" / "scale", fault_in(object.delay.scale));
    report_.add(where / "delay" / "rotation", fault_in(object.delay.rotation));
  }

  void check_look(const Object& object, const LevelPath& where) {
    if (!object.prefab.empty()) {
      report_.require_defined(where / "prefab", "prefab", object.prefab, level_.prefabs);
      if (object.text) report_.add(where / "text", "a prefab's placement cannot be a text too");
    }
    check_shape(object.shape, where / "shape");
    check_shape(object.collider, where / "collider");
    if (!object.texture.empty()) check_file(object.texture, where / "texture");
    if (object.texture_wrap > TextureWrap::mirror) report_.add(where, "unknown texture_wrap");
    if (object.hurts_when > HurtsWhen::opaque) report_.add(where, "unknown hurts_when");
    if (object.text) check_text(*object.text, where);
  }

  void check_shape(const Shape& shape, const LevelPath& where) {
    if (const auto* listed = std::get_if<CatalogueShape>(&shape)) {
      std::string fault = fault_in(*listed);
      report_.add(where, fault.empty() ? count_cut(*listed) : std::move(fault));
    } else if (const auto* custom = std::get_if<CustomShape>(&shape)) {
      report_.require_defined(where, "shape", custom->name, level_.shapes);
    }
  }

  // Each different one costs a mesh. Only the first over the limit is a fault.
  std::string count_cut(const CatalogueShape& shape) {
    if (cuts_.size() > kMaxCatalogueShapes) return {};
    cuts_.emplace(shape.form, shape.sides, shape.sector, shape.sector_start, shape.thickness,
                  shape.inverted);
    return fault_in_count(cuts_.size(), kMaxCatalogueShapes, "different cuts of built-in shapes");
  }

  void check_text(const Text& text, const LevelPath& where) {
    report_.add(where / "text", fault_in_text(text.content));
    report_.add(where / "mask", fault_in_text(text.mask));
    const bool names_family = text.font.find_first_of("/\\") == std::string::npos;
    if (names_family) {
      report_.add(where / "font", fault_in_name(text.font));
    } else {
      check_file(text.font, where / "font");
    }
    if (text.horizontal > HorizontalAlign::right || text.vertical > VerticalAlign::bottom) {
      report_.add(where / "align", "unknown alignment");
    }
  }

  void check_totals() {
    add("objects", fault_in_count(objects_, kMaxObjects, "objects"));
    add("objects", fault_in_count(keys_, kMaxKeys, "keys"));
    if (!report_.is_clean() || (level_.prefabs.empty() && !has_delay_)) return;
    // What is left is what copies of prefabs add: size, depth, and cycles through them.
    const Result<std::vector<Instance>> instances = link_instances(level_);
    if (!instances) return add("objects", instances.error().message);
    add("objects", fault_in_count(keys_summed_for_delays(*instances), kMaxKeys,
                                  "relative keys that children follow with a delay"));
  }

  const Level& level_;
  FaultReport report_;
  std::size_t objects_ = 0;  // These two count what is written, in unplaced prefabs too.
  std::size_t keys_ = 0;
  bool has_delay_ = false;
  std::set<std::tuple<ShapeForm, std::uint8_t, float, float, float, bool>> cuts_;
};

}  // namespace

bool stays_inside_folder(std::string_view name) {
  const auto is_forbidden = [](char c) { return c == '\\' || static_cast<unsigned char>(c) < ' '; };
  const bool names_drive = name.size() > 1 && name[1] == ':';
  if (name.empty() || name.starts_with('/') || name.ends_with('/') || names_drive) return false;
  if (std::ranges::any_of(name, is_forbidden)) return false;
  return fmt::format("/{}/", name).find("/../") == std::string::npos;
}

void validate(const Level& level, Diagnostics& found) { LevelCheck{level, found}.run(); }

}  // namespace tutti
