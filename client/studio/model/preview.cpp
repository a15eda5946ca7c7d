#include "client/studio/model/preview.hpp"

#include <utility>

#include "shared/level/tracks.hpp"
#include "shared/timeline/unbaked_keys.hpp"

namespace tutti::studio {
namespace {

template <class Record>
void copy_tracks(const Record& from, Record& to) {
  TracksOf<Record>::list([&](std::string_view /*name*/, auto member, const auto& /*fallback*/) {
    to.*member = from.*member;
  });
}

// What is read afresh for each scene, or never. The rest goes into a bake.
void copy_unbaked(const Level& from, Level& to) {
  copy_tracks(from, to);
  to.camera = from.camera;
  to.player = from.player;
  to.post = from.post;
  to.themes = from.themes;
  to.checkpoints = from.checkpoints;
  to.seed = from.seed;
  to.music = from.music;
  to.name = from.name;
  to.author = from.author;
  to.description = from.description;
  to.license = from.license;
}

}  // namespace

Result<Preview::Bake> Preview::Bake::of(Draft draft) {
  const auto level = std::make_shared<Level>(draft.assemble());
  if (const Status valid = check_level(*level); !valid) return valid.error();
  Bake bake{std::move(draft), level, std::make_shared<const BakedLevel>(level)};
  std::map<std::string, std::size_t> counts;
  std::unordered_map<const Object*, Subject> subjects;
  for (const auto& item : bake.draft.items) {
    Object* object = item ? &objects_in(*level, item->home)[counts[item->home]++] : nullptr;
    subjects[object] = subject_in(bake.objects.size());
    bake.objects.push_back(object);
  }
  for (const Instance& instance : bake.baked->instances()) {
    bake.subjects.push_back(instance.copy == kNoCopy ? subjects.at(instance.object)
                                                     : bake.subjects[instance.placement]);
  }
  return bake;
}

void Preview::adopt(Result<Bake> bake) {
  if (!bake) return;  // The checker says why.
  replaced_ = std::exchange(shown_, *std::move(bake));
  newcomers_.reset();
  sampled_.reset();
  followed_ = {};
}

bool Preview::patch(const Draft& draft) {
  bool is_whole = true;
  Draft& held = shown_.draft;
  if (held.stage != draft.stage) {
    auto stage = std::make_shared<Level>(*held.stage);
    copy_unbaked(*draft.stage, *stage);
    copy_unbaked(*draft.stage, *shown_.level);
    if (*stage != *held.stage) sampled_.reset();
    is_whole = *stage == *draft.stage;
    held.stage = is_whole ? draft.stage : stage;
    shown_.is_patched = true;
  }
  for (std::size_t slot = 0; slot < std::max(held.items.size(), draft.items.size()); ++slot) {
    const Item* before = held.find(subject_in(slot));
    const Item* after = draft.find(subject_in(slot));
    if (before == after) continue;
    Object* object = before != nullptr && after != nullptr ? shown_.objects[slot] : nullptr;
    std::optional<Item> rekeyed;
    if (object != nullptr) copy_tracks(after->object, rekeyed.emplace(*before).object);
    if (!rekeyed || *rekeyed != *after) {
      is_whole = false;
      continue;
    }
    copy_tracks(after->object, *object);
    held.items[slot] = draft.items[slot];
    shown_.is_patched = true;
    sampled_.reset();
  }
  return is_whole;
}

// Objects that hang on an older one cannot stand alone, and wait for the whole bake.
void Preview::bake_newcomers(const Document& document) {
  const Draft& draft = document.draft();
  Draft added{.stage = draft.stage, .media = draft.media};
  bool has_placement = false;
  for (std::size_t slot = shown_.draft.items.size(); slot < draft.items.size(); ++slot) {
    const std::shared_ptr<const Item>& item = draft.items[slot];
    if (!item || !item->home.empty()) continue;
    added.items.push_back(item);
    has_placement = has_placement || !item->object.prefab.empty();
  }
  if (added.items.empty() || added.items.size() > kMostInSmallLevel) return;
  for (const auto& [name, prefab] : draft.stage->prefabs) {
    if (!has_placement) break;
    for (const Subject member : document.outline().members(name))
      added.items.push_back(draft.items[slot_of(member)]);
  }
  const auto level = std::make_shared<const Level>(added.assemble());
  const Result<std::size_t> count = count_instances(*level);
  if (!count || *count > kMostInSmallLevel || !check_level(*level)) return;
  newcomers_ = std::make_shared<const BakedLevel>(level);
  newcomers_media_ = draft.media;
}

void Preview::follow(const Document& document) {
  if (replaced_ && (!freeing_.is_busy() || freeing_.take())) {
    freeing_.start([old = std::exchange(replaced_, {})]() mutable {
      old.reset();
      return true;
    });
  }
  const auto is_small = [&] {
    return !is_ready() || shown_.baked->instances().size() <= kMostInSmallLevel;
  };
  const auto catch_up = [&] {
    if (std::exchange(followed_, document.version()) == document.version()) return;
    is_behind_ = !is_ready() || !patch(document.draft());
    newcomers_.reset();
    if (is_behind_ && !is_small()) bake_newcomers(document);
  };
  if (auto bake = baking_.take()) adopt(*std::move(bake));
  catch_up();
  if (!is_behind_ || baking_.is_busy() || baking_for_ == followed_) return;
  baking_for_ = followed_;
  baking_.start([draft = document.draft()]() mutable { return Bake::of(std::move(draft)); });
  if (!is_small()) return;
  if (auto bake = baking_.take(kPatience)) adopt(*std::move(bake));
  catch_up();
}

Scene Preview::scene_of_newcomers(Seed seed, LevelTime time) const {
  Scene scene;
  if (newcomers_) sample_unbaked_keys(scene, *newcomers_, seed, time);
  return scene;
}

Result<std::shared_ptr<const BakedLevel>> Preview::bake_exactly(const Document& document) {
  if (auto bake = baking_.finish()) adopt(*std::move(bake));
  if (!is_ready() || !patch(document.draft()) || shown_.is_patched) {
    Result<Bake> bake = Bake::of(document.draft());
    if (!bake) return bake.error();
    adopt(std::move(bake));
  }
  baking_for_ = {};
  return shown_.baked;
}

const Scene& Preview::scene(Seed seed, LevelTime time, Vec2 viewer) {
  // Nothing is alive at a level's very end.
  time = std::min(time, shown_.level->length - LevelTime{1});
  const std::tuple wanted{seed, time, viewer};
  if (std::exchange(sampled_, wanted) != wanted)
    sample_unbaked_keys(scene_, *shown_.baked, seed, time, viewer);
  return scene_;
}

Subject Preview::subject_of(InstanceIndex instance) const { return shown_.subjects.at(instance); }

}  // namespace tutti::studio
