#include "client/studio/model/clipping.hpp"

#include "client/studio/model/retiming.hpp"
#include "shared/timeline/exact.hpp"

namespace tutti::studio {
namespace {

std::span<const Color> theme_in_force(const Level& stage, LevelTime time) {
  if (stage.theme.empty()) return {};
  return stage.themes.at(segment_at(stage.theme, time).from->value);
}

struct Clipper {
  const Draft& draft;
  const Outline& outline;
  Level level;
  MediaFiles media;

  void take_file(const std::string& name) {
    const auto digest = draft.stage->media.find(name);
    if (digest == draft.stage->media.end() || !level.media.insert(*digest).second) return;
    if (draft.media->contains(name)) media[name] = draft.media->at(name);
  }

  void take_needs_of(const Object& object) {
    for (const Shape* shape : {&object.shape, &object.collider}) {
      if (const auto* custom = std::get_if<CustomShape>(shape))
        level.shapes.try_emplace(custom->name, draft.stage->shapes.at(custom->name));
    }
    take_file(object.texture);
    if (object.text) take_file(object.text->font);
    if (object.prefab.empty() || !level.prefabs.try_emplace(object.prefab).second) return;
    for (const Subject member : outline.members(object.prefab)) {
      level.prefabs[object.prefab].objects.push_back(draft.object(member));
      take_needs_of(draft.object(member));
    }
  }
};

class Lander {
 public:
  Lander(Edit& edit, const Outline& outline, const LoadedLevel& clipping, LevelTime time,
         const TakeFile& take_file)
      : edit_(edit),
        outline_(outline),
        source_(*clipping.level),
        factor_(TempoMap{*edit.base().stage}.frames_per_quarter(time) /
                TempoMap{source_}.frames_per_quarter({})),
        slots_(theme_in_force(*edit.base().stage, time).size()),
        palette_(theme_at(source_, {})) {
    for (const auto& [name, content] : *clipping.media)
      files_[name] = take_file(edit, name, content);
  }

  Object landed(Object object) {
    scale_times(object, factor_);
    for (Shape* shape : {&object.shape, &object.collider}) {
      if (auto* custom = std::get_if<CustomShape>(shape)) custom->name = land_shape(custom->name);
    }
    if (files_.contains(object.texture)) object.texture = files_.at(object.texture);
    if (object.text && files_.contains(object.text->font))
      object.text->font = files_.at(object.text->font);
    for (Key<Paint>& key : object.color) {
      for (ColorValue& color : key.value.colors) keep_color(color);
    }
    if (!object.prefab.empty()) object.prefab = land_prefab(object.prefab);
    return object;
  }

 private:
  void keep_color(ColorValue& color) const {
    const auto* themed = std::get_if<ThemeColor>(&color);
    if (themed == nullptr || themed->slot < slots_) return;
    Color plain = palette_.at(themed->slot);
    plain.a = clamp_to(plain.a * themed->alpha, 0, 1);
    color = plain;
  }

  std::string land_shape(const std::string& name) {
    auto& shapes = edit_.stage().shapes;
    const Mesh& mesh = source_.shapes.at(name);
    std::string there = free_name(name, [&](const std::string& taken) {
      return shapes.contains(taken) && shapes.at(taken) != mesh;
    });
    shapes.try_emplace(there, mesh);
    return there;
  }

  std::string land_prefab(const std::string& name) {
    if (const auto known = prefabs_.find(name); known != prefabs_.end()) return known->second;
    std::vector<Object> objects;
    for (const Object& object : source_.prefabs.at(name).objects) objects.push_back(landed(object));
    auto& prefabs = edit_.stage().prefabs;
    const std::string there = free_name(name, [&](const std::string& taken) {
      const auto object_of = [&](Subject member) -> const Object& {
        return edit_.base().object(member);
      };
      const bool is_equal = edit_.base().stage->prefabs.contains(taken) &&
                            std::ranges::equal(outline_.members(taken), objects, {}, object_of);
      return prefabs.contains(taken) && !is_equal;
    });
    if (prefabs.try_emplace(there).second) {
      for (Object& object : objects) edit_.add({std::move(object), there});
    }
    return prefabs_[name] = there;
  }

  Edit& edit_;
  const Outline& outline_;
  const Level& source_;
  double factor_;
  std::size_t slots_;
  Palette palette_;
  std::map<std::string, std::string> files_;  // These two give the names in the level.
  std::map<std::string, std::string> prefabs_;
};

}  // namespace

Result<LoadedLevel> clip_objects(const Draft& draft, const Outline& outline,
                                 const Subjects& objects, LevelTime time) {
  const Subjects tops = outline.topmost(objects);
  if (tops.empty()) return Error{"select some objects first"};
  const Level& stage = *draft.stage;
  Clipper clipper{
      draft, outline, {.fps = stage.fps, .length = stage.length, .hierarchy = stage.hierarchy}};
  Level& level = clipper.level;
  level.editor.tempo = {{.bpm = TempoMap{stage}.change_at(time).bpm}};
  if (const std::span<const Color> theme = theme_in_force(stage, time); !theme.empty()) {
    level.themes["theme"].assign(theme.begin(), theme.end());
    level.theme = {{.value = "theme"}};
  }
  LevelTime earliest{INT64_MAX};
  for (const Subject subject : outline.with_descendants(tops)) {
    if (draft.find(subject)->home != draft.find(*tops.begin())->home)
      return Error{"those objects are in different prefabs"};
    Object& object = level.objects.emplace_back(draft.object(subject));
    if (tops.contains(subject) && outline.parent(subject)) object.parent.clear();
    clipper.take_needs_of(object);
    earliest = std::min(earliest, object.start);
  }
  for (Object& object : level.objects) object.start = object.start - earliest;
  return adopt_level(std::move(level), std::move(clipper.media));
}

Subjects add_clipping(Edit& edit, const Outline& outline, const LoadedLevel& clipping,
                      const Landing& landing, const TakeFile& take_file) {
  Lander lander{edit, outline, clipping, landing.time, take_file};
  std::vector<Item> items;
  for (const Object& object : clipping.level->objects) {
    Object& landed = items.emplace_back(Item{lander.landed(object), landing.home}).object;
    landed.start = landed.start + landing.start;
  }
  return add_objects(edit, outline, std::move(items));
}

}  // namespace tutti::studio
