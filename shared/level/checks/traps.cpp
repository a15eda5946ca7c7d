#include "shared/level/traps.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

#include <fmt/format.h>

#include "shared/level/checks/camouflage.hpp"
#include "shared/level/instances.hpp"
#include "shared/level/tracks.hpp"
#include "shared/level/validate_report.hpp"
#include "shared/math/trig.hpp"

namespace tutti {
namespace {

enum class Trap : std::uint8_t {
  overshoot,
  outside_parent,
  after_level,
  same_roll,
  first_ease,
  late_keys,
  late_copies,
  degrees,
  unseen_hazard,
  camouflaged_hazard,
  idle_collider,
  needs_affine,
  empty_slot,
};

// Keeps the first few traps of each kind. An object of a prefab counts once, not for each copy.
class TrapList {
 public:
  explicit TrapList(const Level& level) : level_(level) {}

  // `field` is the path from the object, or from the level if there is none.
  void add(Trap trap, const Object* object, const std::string& field, const std::string& message) {
    Kind& kind = kinds_[trap];
    if (object != nullptr && !kind.objects.insert(object).second) return;
    if (kind.shown.size() == kMostShown) {
      ++kind.more;
    } else if (object == nullptr) {
      kind.shown.push_back({.message = message, .path = field});
    } else {
      const std::string name = object->id.empty() ? "" : in_quotes(object->id) + ": ";
      kind.shown.push_back({.message = name + message, .path = path_of(*object) + "." + field});
    }
  }

  [[nodiscard]] std::vector<Diagnostic> folded() const {
    std::vector<Diagnostic> all;
    for (const auto& [trap, kind] : kinds_) {
      all.insert(all.end(), kind.shown.begin(), kind.shown.end());
      if (kind.more > 0) all.back().message += fmt::format(" (and {} more like this)", kind.more);
    }
    return all;
  }

 private:
  static constexpr std::size_t kMostShown = 3;

  struct Kind {
    std::unordered_set<const Object*> objects;
    std::vector<Diagnostic> shown;
    std::size_t more = 0;
  };

  [[nodiscard]] std::string path_of(const Object& object) const {
    for (const auto& [name, prefab] : level_.prefabs) {
      for (std::size_t i = 0; i < prefab.objects.size(); ++i) {
        if (&prefab.objects[i] == &object)
          return (LevelPath{"prefabs"} / name / "objects")[i].text();
      }
    }
    return fmt::format("objects[{}]", &object - level_.objects.data());
  }

  const Level& level_;
  std::map<Trap, Kind> kinds_;
};

bool is_rolled(const auto& /*value*/) { return false; }
bool is_rolled(const NumberValue& value) { return !std::holds_alternative<float>(value); }
bool is_rolled(const VectorValue& value) { return !std::holds_alternative<Vec2>(value); }
bool is_rolled(const Paint& paint) {
  return std::ranges::any_of(paint.colors, [](const ColorValue& color) {
    return !std::holds_alternative<Color>(color) && !std::holds_alternative<ThemeColor>(color);
  });
}

bool overshoots(const Ease& ease) {
  constexpr int kSamples = 32;
  constexpr float kUnnoticed = 0.005F;
  if (ease.kind != EaseKind::bezier) {
    return ease.kind >= EaseKind::in_back && ease.kind <= EaseKind::in_out_elastic;
  }
  for (int i = 1; i < kSamples; ++i) {
    const float share = eased(ease, static_cast<float>(i) / kSamples);
    if (share < -kUnnoticed || share > 1 + kUnnoticed) return true;
  }
  return false;
}

constexpr const char* kNotDegrees =
    "this looks like degrees, but angles are radians: 90 degrees is 1.5708";

// Round in degrees, and over four turns in radians.
bool looks_like_degrees(const Key<NumberValue>& key) {
  const auto* const random = std::get_if<RandomNumber>(&key.value);
  const float* const angle = random != nullptr ? &random->max : std::get_if<float>(&key.value);
  return angle != nullptr && std::abs(*angle) >= 30 && std::floor(*angle / 15) * 15 == *angle;
}

bool is_clear(const Key<Paint>& key) {
  const auto* const color = std::get_if<Color>(key.value.colors.data());
  return key.value.layout == PaintLayout::flat && color != nullptr && color->a == 0;
}

bool has_collider(const Object& object) {
  return !std::holds_alternative<NoShape>(object.collider);
}

bool can_hurt(const Instance& instance) {
  const Object& object = *instance.object;
  return has_collider(object) && !object.text && object.prefab.empty() &&
         instance.root != Root::player;
}

// All that decides a roll, but for the seed.
struct RollSource {
  LevelTime start;
  LevelTime frame;
  std::int32_t layer = 0;
  std::int32_t salt = 0;
  std::string_view track;

  friend bool operator==(const RollSource&, const RollSource&) = default;
};

struct RollSourceHash {
  std::size_t operator()(const RollSource& source) const {
    std::uint64_t mixed = source.track.size();
    for (const std::int64_t part : {source.start.units, source.frame.units,
                                    std::int64_t{source.layer}, std::int64_t{source.salt}}) {
      mixed = (mixed ^ (mixed >> 29) ^ static_cast<std::uint64_t>(part)) * 0x9e37'79b9'7f4a'7c15;
    }
    return mixed;
  }
};

class TrapSearch {
 public:
  TrapSearch(const Level& level, std::span<const Instance> instances)
      : level_(level),
        instances_(instances),
        traps_(level),
        carries_hazard_(instances.size()),
        has_child_(instances.size()) {
    for (const auto& [name, colors] : level.themes) slots_ = std::max(slots_, colors.size());
    for (const Instance& instance : instances) mark_ancestors(instance);
  }

  std::vector<Diagnostic> run() {
    check_degrees(nullptr, "camera.rotation", level_.camera.rotation);
    for (std::size_t i = 0; i < level_.background.size(); ++i) {
      check_slot(nullptr, "background", i, level_.background[i].value);
    }
    for (InstanceIndex i = 0; i < instances_.size(); ++i) {
      if (!instances_[i].active || instances_[i].copy != kNoCopy) continue;
      check_span(instances_[i]);
      check_copies(instances_[i]);
      check_collider(i);
      check_camouflage(instances_[i]);
      check_overshoots(i);
      check_rolls(i);
      check_object(*instances_[i].object);
    }
    return traps_.folded();
  }

 private:
  void mark_ancestors(const Instance& instance) {
    if (instance.parent != kNoInstance) has_child_[instance.parent] = true;
    if (!instance.active || !can_hurt(instance)) return;
    for (InstanceIndex i = instance.parent; i != kNoInstance && !carries_hazard_[i];
         i = instances_[i].parent) {
      carries_hazard_[i] = true;
    }
  }

  // A child that leaves its span to the defaults means to live just as long as its parent.
  void check_span(const Instance& instance) {
    const Object& object = *instance.object;
    if (instance.placement == kNoInstance && object.start >= level_.length) {
      return traps_.add(Trap::after_level, &object, "start", "it starts after the level has ended");
    }
    if (object.parent.empty() || instance.parent == kNoInstance || object.outlive_parent) return;
    const Instance& parent = instances_[instance.parent];
    if (parent.alive_from >= parent.alive_until) return;  // The trap is further up.
    const bool is_timed = object.duration || object.start != LevelTime{};
    const bool is_early = is_timed && instance.start < parent.alive_from;
    const bool is_late =
        parent.alive_until < level_.length &&
        instance.start + object.duration.value_or(LevelTime{}) > parent.alive_until;
    if (!is_early && !is_late && instance.start != parent.alive_until) return;
    traps_.add(Trap::outside_parent, &object, is_early || !object.duration ? "start" : "duration",
               fmt::format("it reaches outside its parent's span, frames {} to {}, and is gone "
                           "there; a child's start is not counted from its parent's",
                           to_frames(parent.alive_from), to_frames(parent.alive_until)));
  }

  void check_copies(const Instance& instance) {
    const Object& object = *instance.object;
    LevelTime last_start;
    for (std::size_t i = 0; i < object.repeat.size(); ++i) {
      const RepeatAxis& axis = object.repeat[i];
      last_start.units += std::max<std::int64_t>(axis.every.units, 0) * (axis.count - 1);
      if (std::abs(axis.rotation) > 2 * kPi + 0.01F)
        traps_.add(Trap::degrees, &object, fmt::format("repeat[{}].rotation", i), kNotDegrees);
    }
    const bool is_in_level = instance.placement == kNoInstance;
    const LevelTime span = object.duration.value_or(level_.length - object.start);
    if (last_start == LevelTime{} || last_start < span || (!object.duration && !is_in_level))
      return;
    traps_.add(Trap::late_copies, &object, object.duration ? "duration" : "repeat",
               fmt::format("it ends before its last copy starts, {} frames after its own start",
                           to_frames(last_start)));
  }

  // An undrawn collider with a parent or a child is taken for the hitbox of what those draw.
  void check_collider(InstanceIndex index) {
    const Object& object = *instances_[index].object;
    if (!has_collider(object)) return;
    if (!can_hurt(instances_[index])) {
      return traps_.add(Trap::idle_collider, &object, "collider",
                        "a text, a prefab's placement or a child of @player never hurts");
    }
    if (instances_[index].parent != kNoInstance || has_child_[index]) return;
    const bool is_transparent = !object.color.empty() && object.hurts_when == HurtsWhen::always &&
                                std::ranges::all_of(object.color, is_clear);
    if (is_transparent || std::holds_alternative<NoShape>(object.shape)) {
      traps_.add(Trap::unseen_hazard, &object, "collider", "it hurts but is invisible");
    }
  }

  void check_camouflage(const Instance& instance) {
    if (!can_hurt(instance)) return;
    if (const std::optional<LevelTime> time = first_time_camouflaged(level_, instance)) {
      traps_.add(
          Trap::camouflaged_hazard, instance.object, "color",
          fmt::format("it hurts but has the background's colour from frame {}", to_frames(*time)));
    }
  }

  void check_overshoots(InstanceIndex index) {
    const Object& object = *instances_[index].object;
    const bool hurts = can_hurt(instances_[index]);
    if (hurts || carries_hazard_[index]) {
      check_overshoot(object, "position", object.position);
      check_overshoot(object, "rotation", object.rotation);
      check_overshoot(object, "scale", object.scale);
    }
    if (hurts) check_overshoot(object, "size", object.size);
  }

  template <class Value>
  void check_overshoot(const Object& object, std::string_view name, const Track<Value>& track) {
    for (std::size_t i = 1; i < track.size(); ++i) {
      const Key<Value>& key = track[i];
      const bool moves = key.relative || is_rolled(key.value) || key.value != track[i - 1].value;
      if (!moves || !overshoots(key.ease)) continue;
      return traps_.add(Trap::overshoot, &object, fmt::format("{}[{}].ease", name, i),
                        fmt::format("{} overshoots, so a hazard will hurt beyond its keys",
                                    key.ease.kind == EaseKind::bezier ? "this bezier"
                                                                      : ease_name(key.ease.kind)));
    }
  }

  // Only each track's first random key is compared, which keeps the table small.
  void check_rolls(InstanceIndex index) {
    const Instance& instance = instances_[index];
    for_each_track(*instance.object, [&](std::string_view name, const auto& track) {
      const auto key =
          std::ranges::find_if(track, [](const auto& k) { return is_rolled(k.value); });
      if (key != track.end())
        note_roll(index, {instance.start, key->time, instance.layer, instance.salt, name});
    });
  }

  void note_roll(InstanceIndex index, const RollSource& source) {
    const auto [first, is_new] = rolls_.try_emplace(source, index);
    if (is_new) return;
    traps_.add(Trap::same_roll, instances_[index].object, std::string{source.track},
               fmt::format("it will roll the same random values as {}, which has the same start, "
                           "layer and salt; give one of them another salt",
                           in_quotes(instance_id(instances_, first->second))));
  }

  void check_object(const Object& object) {
    check_degrees(&object, "rotation", object.rotation);
    for_each_track(object, [&](std::string_view name, const auto& track) {
      if (track.size() > 1)
        check_first_key(object, name, track[0].time,
                        track[0].ease != Ease{} && track[1].ease == Ease{});
    });
    for (std::size_t i = 0; i < object.color.size(); ++i) {
      for (const ColorValue& color : object.color[i].value.colors)
        check_slot(&object, "color", i, color);
    }
    const bool has_delay = object.delay != PerTransform<LevelTime>{};
    if (level_.hierarchy == Hierarchy::rigid &&
        (has_delay || object.inherit != PerTransform<bool>{true, true, true})) {
      traps_.add(Trap::needs_affine, &object, has_delay ? "delay" : "inherit",
                 R"(this does nothing without "hierarchy": "affine")");
    }
  }

  void check_first_key(const Object& object, std::string_view track, LevelTime time,
                       bool has_the_ease) {
    if (has_the_ease) {
      traps_.add(Trap::first_ease, &object, fmt::format("{}[0].ease", track),
                 "an ease shapes the way to its key, so on the first key it does nothing");
    }
    // What outlives an object still follows its keys, and imported parents have no span at all.
    const LevelTime span = object.duration.value_or(level_.length - object.start);
    if (span > LevelTime{} && time >= span) {
      traps_.add(Trap::late_keys, &object, fmt::format("{}[0].frame", track),
                 "it is gone before its first key; keys count from the object's start");
    }
  }

  void check_degrees(const Object* object, std::string_view name, const Track<NumberValue>& track) {
    const auto key = std::ranges::find_if(track, looks_like_degrees);
    if (key == track.end()) return;
    traps_.add(Trap::degrees, object, fmt::format("{}[{}].value", name, key - track.begin()),
               kNotDegrees);
  }

  void check_slot(const Object* object, std::string_view name, std::size_t key,
                  const ColorValue& color) {
    const auto* const themed = std::get_if<ThemeColor>(&color);
    if (themed == nullptr || (themed->slot < slots_ && !level_.theme.empty())) return;
    traps_.add(
        Trap::empty_slot, object, fmt::format("{}[{}].value", name, key),
        level_.theme.empty()
            ? "the level sets no 'theme', so every slot is white"
            : fmt::format("no theme has slot {}, counted from 0, so it is white", themed->slot));
  }

  const Level& level_;
  std::span<const Instance> instances_;
  TrapList traps_;
  std::vector<bool> carries_hazard_;  // These two are by instance.
  std::vector<bool> has_child_;
  std::size_t slots_ = 0;  // The longest theme has this many.
  std::unordered_map<RollSource, InstanceIndex, RollSourceHash> rolls_;
};

}  // namespace

std::vector<Diagnostic> find_traps(const Level& level) {
  // The groups of copies stay blank, since no trap lies in what they are given.
  const Result<std::vector<Instance>> instances = link_instances(level);
  return TrapSearch{level, *instances}.run();
}

}  // namespace tutti
