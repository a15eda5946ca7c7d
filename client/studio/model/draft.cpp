#include "client/studio/model/draft.hpp"

#include <set>

#include "shared/core/text.hpp"
#include "shared/level/validate.hpp"
#include "shared/level/validate_report.hpp"

namespace tutti::studio {

Status check_level(const Level& level) {
  Diagnostics found;
  validate(level, found);
  if (found.errors.empty()) return Ok{};
  return Error{found.errors.front().message};
}

std::vector<Object>& objects_in(Level& level, const std::string& home) {
  return home.empty() ? level.objects : level.prefabs[home].objects;
}

Draft Draft::of(Level level, std::shared_ptr<const MediaFiles> media) {
  Draft draft{.media = std::move(media)};
  const auto take = [&](std::vector<Object>& objects, const std::string& home) {
    for (Object& object : objects)
      draft.items.push_back(std::make_shared<const Item>(Item{std::move(object), home}));
    objects = {};
  };
  take(level.objects, "");
  for (auto& [name, prefab] : level.prefabs) take(prefab.objects, name);
  draft.stage = std::make_shared<const Level>(std::move(level));
  return draft;
}

const Item* Draft::find(Subject subject) const {
  const bool has_slot = is_object(subject) && slot_of(subject) < items.size();
  return has_slot ? items[slot_of(subject)].get() : nullptr;
}

Level Draft::assemble() const {
  Level level = *stage;
  level.objects.reserve(items.size());
  std::set<std::string_view> named;
  if (stage->music) named.insert(stage->music->file);
  for (const auto& item : items) {
    if (!item) continue;
    objects_in(level, item->home).push_back(item->object);
    named.insert(item->object.texture);
    if (item->object.text) named.insert(item->object.text->font);
  }
  std::erase_if(level.media, [&](const auto& file) { return !named.contains(file.first); });
  return level;
}

std::optional<Subject> Draft::object_at(std::string_view path) const {
  std::string home;
  std::string list = "objects[";
  for (const auto& [name, prefab] : stage->prefabs) {
    const std::string prefix = (LevelPath{"prefabs"} / name / "objects").text() + "[";
    if (!path.starts_with(prefix)) continue;
    home = name;
    list = prefix;
  }
  if (!path.starts_with(list)) return std::nullopt;
  path.remove_prefix(list.size());
  std::int64_t before = parse_whole(path.substr(0, path.find(']'))).value_or(-1);
  for (std::size_t slot = 0; slot < items.size(); ++slot) {
    if (items[slot] && items[slot]->home == home && before-- == 0) return subject_in(slot);
  }
  return std::nullopt;
}

}  // namespace tutti::studio
