#include "shared/level_io/import/afterbeat/objects.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include <fmt/format.h>

#include "shared/level_io/import/afterbeat/level_events.hpp"
#include "shared/level_io/import/afterbeat/look.hpp"
#include "shared/level_io/import/afterbeat/tracks.hpp"
#include "shared/level_io/import/bulk.hpp"

namespace tutti::afterbeat {
namespace {

constexpr std::size_t kNobody = SIZE_MAX;
constexpr std::string_view kCameraId = "camera";
constexpr std::int32_t kCameraLayer = 4000;  // What hangs from the camera is in front of the rest.

using PlaceById = std::unordered_map<std::string_view, std::size_t>;

class BulkCounter {
 public:
  explicit BulkCounter(const Source& source) : source_(source) {}

  Result<Bulk> count(const Contents& contents, int nesting) {
    if (const Status fits = check_prefab_depth(nesting); !fits) return fits.error();
    if (const auto known = known_.find({&contents, nesting}); known != known_.end()) {
      return known->second;
    }
    Bulk bulk = of_objects(contents.objects);
    for (const Placement& placement : contents.placements) {
      const auto prefab = source_.prefabs.find(placement.prefab);
      Result<Bulk> copy =
          prefab == source_.prefabs.end() ? Bulk{} : count(prefab->second, nesting + 1);
      if (!copy) return copy;
      const auto names = static_cast<double>(placement.id.size() + placement.prefab.size() +
                                             placement.parent.size());
      bulk.objects += placement.copies * (copy->objects + 1);
      bulk.keys += placement.copies * copy->keys;
      bulk.text_bytes += placement.copies * (copy->text_bytes + names * (copy->objects + 1));
    }
    return known_[{&contents, nesting}] = bulk;
  }

 private:
  static Bulk of_objects(const std::vector<SourceObject>& objects) {
    Bulk bulk{.objects = static_cast<double>(objects.size())};
    for (const SourceObject& object : objects) {
      bulk.keys += static_cast<double>(object.position.size() + object.scale.size() +
                                       object.rotation.size() + object.color.size());
      bulk.text_bytes +=
          static_cast<double>(object.id.size() + object.parent.size() + object.text.size());
    }
    return bulk;
  }

  const Source& source_;
  std::map<std::pair<const Contents*, int>, Bulk> known_;
};

// Only tracks that have two keys or more count.
double last_key_time(const SourceObject& object) {
  double last = 0;
  for (const Keyframes* keys : {&object.position, &object.scale, &object.rotation, &object.color}) {
    if (keys->size() > 1) last = std::max(last, keys->back().time);
  }
  return last;
}

std::optional<double> end_time(const SourceObject& object, double start, Losses& losses) {
  constexpr double kBriefLife = 0.1;
  const double value = object.autokill_value;
  switch (object.autokill) {
    case Autokill::never: return std::nullopt;
    case Autokill::last_key: return start + last_key_time(object);
    case Autokill::after_last_key: return start + last_key_time(object) + value;
    case Autokill::after_start: return start + value;
    case Autokill::song_time: return start < value ? value : start + kBriefLife;
  }
  losses.add("objects with an unknown autokill rule, which never end");
  return std::nullopt;
}

// Each render layer has a band of its own. Avatars lie between layers 0 and 1.
std::int32_t layer_of(const SourceObject& object) {
  const std::int32_t band = object.render_layer == RenderLayer::above_player ? 1000
                            : object.render_layer == RenderLayer::background ? -1100
                                                                             : -100;
  return band - std::clamp(object.depth, -99, 899);
}

bool has_random_key(const SourceObject& object) {
  const auto is_random = [](const Keyframe& key) { return key.randomness != Randomness::none; };
  return std::ranges::any_of(object.position, is_random) ||
         std::ranges::any_of(object.scale, is_random) ||
         std::ranges::any_of(object.rotation, is_random);
}

// An object that only carries a transform: it need not be alive for that.
Object carrier(std::string id) {
  return {.id = std::move(id), .duration = LevelTime{}, .shape = NoShape{}};
}

// One copy of a prefab, or else the level itself.
struct Copy {
  double shift = 0;
  std::string id_prefix;
  std::size_t placement = kNobody;
  const Copy* around = nullptr;  // The copy, or the level, that holds the placement.
};

// Objects are made with their final layer and salt, and with their parent as a place in the list.
// `link` then turns these into what our model holds.
class ObjectImport {
 public:
  ObjectImport(Level& level, const Source& source, Losses& losses)
      : level_(level), source_(source), losses_(losses), shapes_(level.shapes, losses) {}

  void run(std::size_t expected) {
    level_.objects.reserve(expected + 1);
    add_contents(source_.contents, {});
    settle_chains();
    link();
  }

 private:
  std::size_t add(Object object, std::size_t parent) {
    const bool is_reserved = object.id == kCameraParent || object.id == kPlayerParent;
    if (is_reserved) object.id += "~";
    while (!object.id.empty() && !ids_.insert(object.id).second) {
      object.id += fmt::format("~{}", level_.objects.size());
    }
    level_.objects.push_back(std::move(object));
    parents_.push_back(parent);
    return parents_.size() - 1;
  }

  // Among objects that share an id, the last counts.
  std::vector<const SourceObject*> without_repeats(const std::vector<SourceObject>& objects) {
    std::vector<const SourceObject*> kept;
    std::unordered_set<std::string_view> seen;
    for (std::size_t i = objects.size(); i-- > 0;) {
      if (objects[i].id.empty() || seen.insert(objects[i].id).second) kept.push_back(&objects[i]);
    }
    std::ranges::reverse(kept);
    losses_.add("objects replaced by a later one with the same id", objects.size() - kept.size());
    return kept;
  }

  void add_contents(const Contents& contents, const Copy& copy) {
    const std::vector<const SourceObject*> sources = without_repeats(contents.objects);
    const std::size_t first = level_.objects.size();
    PlaceById inner_places;
    PlaceById& places = copy.placement == kNobody ? level_places_ : inner_places;
    for (const SourceObject* source : sources) {
      const std::size_t place = add(convert(*source, copy), copy.placement);
      if (!source->id.empty()) places[source->id] = place;
    }
    for (std::size_t i = 0; i < sources.size(); ++i) hang(first + i, *sources[i], places, copy);
    for (const Placement& placement : contents.placements) add_placement(placement, places, copy);
  }

  Object convert(const SourceObject& source, const Copy& copy) {
    const double start = copy.shift + source.start;
    Object object{.id = source.id.empty() ? "" : copy.id_prefix + std::string{source.id},
                  .start = level_time(start),
                  .layer = layer_of(source),
                  .position = vector_track(source.position, losses_),
                  .rotation = turn_track(source.rotation, source_.dialect, losses_),
                  .scale = vector_track(source.scale, losses_)};
    if (const std::optional<double> end = end_time(source, start, losses_)) {
      object.duration = std::max(level_time(*end) - object.start, LevelTime{});
    }
    // That game rolls each object apart.
    if (has_random_key(source)) object.salt = static_cast<std::int32_t>(level_.objects.size() + 1);
    add_look(object, source, source_.dialect, shapes_, losses_);
    return object;
  }

  std::size_t find_parent(std::string_view id, const PlaceById& places) {
    if (id.empty()) return kNobody;
    if (const auto own = places.find(id); own != places.end()) return own->second;
    if (const auto outer = level_places_.find(id); outer != level_places_.end()) {
      return outer->second;
    }
    if (id == kCameraId) return camera_rig();
    losses_.add("links to a parent that does not exist");
    return kNobody;
  }

  void hang(std::size_t place, const SourceObject& source, const PlaceById& places,
            const Copy& copy) {
    const std::size_t parent = find_parent(source.parent, places);
    if (parent == kNobody) return;
    // The transforms of its placements go between a root of the copy and its parent outside.
    const Copy* inner = places.contains(source.parent) ? nullptr : &copy;
    for (; inner != nullptr && inner->placement != kNobody; inner = inner->around) {
      if (level_.objects.size() > kMaxObjects) break;  // It will be refused.
      const std::size_t twin = add(level_.objects[inner->placement], kNobody);
      parents_[place] = twin;
      place = twin;
    }
    parents_[place] = parent;
    if (parent == camera_rig_) return;
    Object& object = level_.objects[place];
    const auto& [position, scale, rotation] = source.delay;
    object.inherit = {source.inherit[0], source.inherit[1], source.inherit[2]};
    object.delay = {level_time(position), level_time(scale), level_time(rotation)};
  }

  void add_placement(const Placement& placement, const PlaceById& places, const Copy& around) {
    const auto prefab = source_.prefabs.find(placement.prefab);
    if (prefab == source_.prefabs.end()) {
      losses_.add("placements of a prefab that does not exist");
      return;
    }
    const std::size_t named_parent = find_parent(placement.parent, places);
    const std::string_view id = placement.id.empty() ? "placement" : placement.id;
    for (int i = 0; i < placement.copies; ++i) {
      Object object = carrier(around.id_prefix + std::string{id});
      object.position = {{.value = placement.position}};
      object.rotation = {{.value = radians(placement.rotation)}};
      object.scale = {{.value = placement.scale}};
      const std::size_t place =
          add(std::move(object), named_parent == kNobody ? around.placement : named_parent);
      const double time = placement.time + i * placement.copy_interval + prefab->second.lead;
      add_contents(prefab->second,
                   {around.shift + time, level_.objects[place].id + "/", place, &around});
    }
  }

  // That game's camera scales its children with its zoom, and ours does not.
  std::size_t camera_rig() {
    if (camera_rig_ != kNobody) return camera_rig_;
    Object rig = carrier(std::string{kCameraId});
    rig.parent = kCameraParent;
    for (const Key<NumberValue>& key : level_.camera.zoom) {
      const float scale = std::get<float>(key.value) / kUsualViewHeight;
      rig.scale.push_back({key.time, Vec2{scale, scale}, key.ease});
    }
    return camera_rig_ = add(std::move(rig), kNobody);
  }

  // Cuts cycles, and brings what hangs from the camera to the front.
  void settle_chains() {
    enum class Chain : std::uint8_t { unseen, climbing, in_world, on_camera };
    std::vector<Chain> chains(parents_.size());
    if (camera_rig_ != kNobody) chains[camera_rig_] = Chain::on_camera;
    std::vector<std::size_t> climbed;
    for (std::size_t first = 0; first < parents_.size(); ++first) {
      std::size_t at = first;
      for (; at != kNobody && chains[at] == Chain::unseen; at = parents_[at]) {
        chains[at] = Chain::climbing;
        climbed.push_back(at);
      }
      if (at != kNobody && chains[at] == Chain::climbing) {
        parents_[climbed.back()] = kNobody;
        losses_.add("parent cycles cut");
      }
      const bool on_camera = at != kNobody && chains[at] == Chain::on_camera;
      for (const std::size_t place : climbed) {
        chains[place] = on_camera ? Chain::on_camera : Chain::in_world;
        if (on_camera) level_.objects[place].layer += kCameraLayer;
      }
      climbed.clear();
    }
  }

  // A child there takes nothing from its parent but the transform, so all else is cancelled.
  void link() {
    std::vector<std::pair<std::int32_t, std::int32_t>> sums;
    sums.reserve(parents_.size());
    for (const Object& object : level_.objects) sums.emplace_back(object.layer, object.salt);
    for (std::size_t place = 0; place < parents_.size(); ++place) {
      if (parents_[place] == kNobody) continue;
      Object& object = level_.objects[place];
      const Object& parent = level_.objects[parents_[place]];
      object.parent = parent.id;
      object.outlive_parent = true;
      object.layer -= sums[parents_[place]].first;
      object.salt -= sums[parents_[place]].second;
      object.anchor_min = object.anchor_max = parent.pivot;
    }
  }

  Level& level_;
  const Source& source_;
  Losses& losses_;
  ShapeLibrary shapes_;
  std::vector<std::size_t> parents_;
  std::unordered_set<std::string> ids_;
  PlaceById level_places_;
  std::size_t camera_rig_ = kNobody;
};

}  // namespace

Status add_objects(Level& level, const Source& source, Losses& losses) {
  const Result<Bulk> bulk = BulkCounter{source}.count(source.contents, 0);
  if (!bulk) return bulk.error();
  if (Status fits = check_bulk(*bulk); !fits) return fits;
  ObjectImport{level, source, losses}.run(static_cast<std::size_t>(bulk->objects));
  return Ok{};
}

}  // namespace tutti::afterbeat
