#include "shared/level_io/import/bullet_hero/drafts.hpp"

#include <algorithm>
#include <unordered_map>

#include "shared/level_io/import/bulk.hpp"
#include "shared/level_io/import/bullet_hero/resources.hpp"

namespace tutti::bullet_hero {
namespace {

using Prefabs = std::map<std::string, JsonValue>;

constexpr std::int64_t kRootId = -3;
constexpr std::array kTransformFields{"pos", "rot", "sca", "sz", "minanc", "maxanc", "pv"};

bool is_transform(std::string_view field) {
  return std::ranges::count(kTransformFields, field) > 0;
}

// An override names its field by a group and a place in it, from 1. Empty if unknown.
std::string_view overridden_field(std::int32_t number) {
  static const std::vector<std::vector<std::string_view>> groups{
      {},
      {"name", "a", "sp", "l", "pid", "pos", "rot", "sca", "sz", "minanc", "maxanc", "pv"},
      {"shid", "cid", "sh", "txid", "clr", "uv"},
      {"text", "fnid", "clr", "fsize", "fill", "appr", "amsk", "wrap", "ha", "va"},
      {"eid"},
      {"off", "duration"}};
  const auto group = static_cast<std::size_t>(number / 256);
  const auto place = static_cast<std::size_t>(number % 256 - 1);
  return group < groups.size() && place < groups[group].size() ? groups[group][place] : "";
}

// Every value counts as a byte of text, so that no list can be copied without bound.
void measure(JsonValue json, Bulk& bulk) {
  bulk.text_bytes += static_cast<double>(json.text().size() + 1);
  if (json["f"]) ++bulk.keys;
  for (const JsonValue inner : json) measure(inner, bulk);
}

const JsonValue* prefab_placed_by(JsonValue object, const Prefabs& prefabs) {
  const auto [tag, payload] = tagged(object);
  if (tag != static_cast<int>(Kind::placement)) return nullptr;
  const auto found = prefabs.find(guid(payload["pfid"]));
  return found == prefabs.end() ? nullptr : &found->second;
}

class CopyCounter {
 public:
  explicit CopyCounter(const Prefabs& prefabs) : prefabs_(prefabs) {}

  Result<Bulk> count(JsonValue objects, int nesting) {
    if (const Status fits = check_prefab_depth(nesting); !fits) return fits.error();
    Bulk bulk{.objects = static_cast<double>(objects.size())};
    measure(objects, bulk);
    for (const JsonValue object : objects) {
      const JsonValue* const prefab = prefab_placed_by(object, prefabs_);
      Result<Bulk> copy = prefab == nullptr ? Bulk{} : count_copy(*prefab, nesting + 1);
      if (!copy) return copy;
      bulk = {bulk.objects + copy->objects, bulk.keys + copy->keys,
              bulk.text_bytes + copy->text_bytes};
    }
    return bulk;
  }

 private:
  Result<Bulk> count_copy(const JsonValue& prefab, int nesting) {
    if (const auto known = known_.find({&prefab, nesting}); known != known_.end()) {
      return known->second;
    }
    Result<Bulk> bulk = count(prefab["objs"], nesting);
    if (!bulk) return bulk;
    measure(prefab["root"], *bulk);
    return known_[{&prefab, nesting}] = *bulk;
  }

  const Prefabs& prefabs_;
  std::map<std::pair<const JsonValue*, int>, Bulk> known_;
};

// Among drafts that share an id the last counts, in the place of the first.
class DraftList {
 public:
  // Whether the id is new.
  bool put(Draft draft) {
    const auto [entry, is_new] = places_.try_emplace(draft.id, drafts_.size());
    if (is_new) drafts_.emplace_back();
    drafts_[entry->second] = std::move(draft);
    return is_new;
  }

  Draft* find(std::int64_t id) {
    const auto found = places_.find(id);
    return found == places_.end() ? nullptr : &drafts_[found->second];
  }

  std::vector<Draft> take() { return std::move(drafts_); }

 private:
  std::vector<Draft> drafts_;
  std::unordered_map<std::int64_t, std::size_t> places_;
};

class Expansion {
 public:
  Expansion(const Prefabs& prefabs, Reader& in) : prefabs_(prefabs), in_(in) {}

  // Copies come after what is written, since older files hold stale ones under the same ids.
  DraftList expand(JsonValue objects) {
    DraftList drafts;
    std::vector<Draft> copies;
    for (const JsonValue json : in_.list(objects)) {
      Draft draft = read(json);
      if (const JsonValue* const prefab = prefab_placed_by(json, prefabs_)) {
        place(*prefab, draft, copies);
      } else if (draft.kind == Kind::placement) {
        in_.lose("placements of a prefab that does not exist");
      }
      if (!drafts.put(std::move(draft))) {
        in_.lose("objects replaced by a later one with the same id");
      }
    }
    for (Draft& copy : copies) drafts.put(std::move(copy));
    return drafts;
  }

 private:
  Span span(JsonValue json) {
    if (json && !json.is_array()) in_.refuse(json, "expected [start, duration]");
    const std::int32_t start = in_.whole(json.at(0), 1);
    const std::int32_t duration = in_.whole(json.at(1), 1);
    return {std::abs(start), std::abs(duration), start < 0, duration < 0};
  }

  Draft read(JsonValue json) {
    const auto [tag, own] = tagged(json);
    if (!own.is_object()) in_.refuse(json, "expected an object");
    const bool is_known = tag >= 0 && tag <= static_cast<int>(Kind::placement);
    if (!is_known) in_.lose("objects of an unknown kind, made invisible");
    const std::int32_t id = in_.whole(own["id"]);
    return {.kind = is_known ? static_cast<Kind>(tag) : Kind::rect,
            .id = id >= 1 ? id : next_spare_id_++,
            .parent = in_.whole(own["pid"]),
            .span = span(own["sp"]),
            .own = own,
            .transform = own};
  }

  void place(JsonValue prefab, Draft& placement, std::vector<Draft>& copies) {
    placement.transform = tagged(prefab["root"]).payload;
    if (const JsonValue own = placement.transform["sp"])
      placement.span.duration = span(own).duration;
    placement.skipped_frames = in_.whole(placement.own["off"]);

    std::unordered_map<std::int64_t, std::int64_t> outer_ids;
    for (const JsonValue pair : in_.list(placement.own["ids"])) {
      const std::int32_t outer = in_.whole(pair["v"]);
      if (outer >= 1) outer_ids[in_.whole(pair["k"])] = outer;
    }
    outer_ids[0] = outer_ids[kRootId] = placement.id;
    const auto outer_id = [&](std::int64_t inner) {
      if (inner == kCameraId || inner == kPlayerId) return inner;
      return outer_ids.try_emplace(inner, next_spare_id_++).first->second;
    };

    DraftList inner;
    for (Draft& copy : expand(prefab["objs"]).take()) {
      const std::int64_t shift = placement.span.start - 1 - placement.skipped_frames;
      copy.span.start = std::max<std::int64_t>(copy.span.start + shift, 1);
      copy.parent = outer_id(copy.parent);
      inner.put(std::move(copy));
    }
    for (const JsonValue json : in_.list(placement.own["mod"])) apply(json, placement, inner);
    for (Draft& copy : inner.take()) {
      copy.id = outer_id(copy.id);
      copies.push_back(std::move(copy));
    }
  }

  // It comes last, so its frames and ids are those of the placement's own list.
  void apply(JsonValue json, Draft& placement, DraftList& copies) {
    const JsonValue key = json["key"];
    const Override change{overridden_field(in_.whole(key["f"])), in_.whole(key["i"], -1),
                          json["v"]};
    const std::string_view field = change.field;
    const bool is_for_root = in_.whole(key["id"]) == kRootId;
    Draft* const target = is_for_root ? &placement : copies.find(in_.whole(key["id"]));
    const bool suits_root = field == "name" || field == "duration" || is_transform(field);
    if (target == nullptr || field.empty() || field == "off" || (is_for_root && !suits_root)) {
      in_.lose("overrides left out");
    } else if (field == "duration") {
      target->span.duration = std::abs(in_.whole(change.value, 1));
    } else if (field == "sp") {
      target->span = span(change.value);
    } else if (field == "pid") {
      const std::int32_t parent = in_.whole(change.value);
      target->parent = parent == kRootId ? placement.id : parent;
    } else {
      target->overrides.push_back(change);
    }
  }

  const Prefabs& prefabs_;
  Reader& in_;
  std::int64_t next_spare_id_ = std::int64_t{1} << 32;  // Above any that a file can hold.
};

}  // namespace

JsonValue Draft::field(std::string_view name) const {
  JsonValue value = (is_transform(name) ? transform : own)[name];
  for (const Override& change : overrides) {
    if (change.field == name && change.key < 0) value = change.value;
  }
  return value;
}

std::vector<JsonValue> Draft::keys(std::string_view name, Reader& in) const {
  std::vector<JsonValue> keys = in.list((is_transform(name) ? transform : own)[name]);
  for (const Override& change : overrides) {
    if (change.field != name) continue;
    if (change.key < 0) {
      keys = in.list(change.value);
    } else if (change.key < std::ssize(keys)) {
      keys[change.key] = change.value;
    } else {
      in.lose("overrides left out");
    }
  }
  return keys;
}

Result<std::vector<Draft>> read_drafts(JsonValue objects, JsonValue prefabs, Reader& in) {
  const Prefabs by_id = by_guid(prefabs, "pfid", in);
  const Result<Bulk> bulk = CopyCounter{by_id}.count(objects, 0);
  if (!bulk) return bulk.error();
  if (const Status fits = check_bulk(*bulk); !fits) return fits.error();
  return Expansion{by_id, in}.expand(objects).take();
}

}  // namespace tutti::bullet_hero
