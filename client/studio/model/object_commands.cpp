#include "client/studio/model/object_commands.hpp"

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/level/copy_path.hpp"
#include "shared/level/tracks.hpp"

namespace tutti::studio {
namespace {

using HomeAndId = std::pair<std::string, std::string>;

// The id in `parent`, which may be the head of "placement/inner", or nothing if none is known.
std::optional<std::string> id_in(const std::string& parent, const auto& is_known) {
  if (is_known(parent)) return parent;
  const auto path =
      split_copy_path(parent, [&](std::string_view head) { return is_known(std::string{head}); });
  return path ? std::optional{std::string{path->placement}} : std::nullopt;
}

void relink_copy(Item& item, const Outline& outline,
                 const std::map<HomeAndId, std::string>& new_ids) {
  std::string& parent = item.object.parent;
  if (parent == kCameraParent || parent == kPlayerParent) return;
  const auto is_copied = [&](const std::string& id) { return new_ids.contains({item.home, id}); };
  const auto exists = [&](const std::string& id) { return outline.has_id(item.home, id); };
  if (const std::optional<std::string> id = id_in(parent, is_copied)) {
    parent.replace(0, id->size(), new_ids.at({item.home, *id}));
  } else if (!id_in(parent, exists)) {
    parent.clear();
  }
}

}  // namespace

std::string free_name(std::string wanted, const std::function<bool(const std::string&)>& is_taken) {
  if (!is_taken(wanted)) return wanted;
  std::int64_t number = 1;
  if (const std::size_t dash = wanted.rfind('-'); dash != std::string::npos) {
    const std::optional<std::int64_t> suffix = parse_whole(wanted.substr(dash + 1));
    if (suffix && *suffix < 1'000'000'000) {
      number = *suffix;
      wanted.resize(dash);
    }
  }
  std::string name;
  do {
    name = fmt::format("{}-{}", wanted, ++number);
  } while (is_taken(name));
  return name;
}

std::string free_id(const Outline& outline, const std::string& home, const std::string& wanted) {
  return free_name(wanted, [&](const std::string& id) { return outline.has_id(home, id); });
}

Subjects add_objects(Edit& edit, const Outline& outline, std::vector<Item> items) {
  std::map<HomeAndId, std::string> new_ids;
  std::set<HomeAndId> given;
  std::map<HomeAndId, std::string> latest;  // By stem, so that many copies take linear time.
  for (Item& item : items) {
    std::string& id = item.object.id;
    if (id.empty()) continue;
    const auto is_taken = [&](const std::string& name) {
      return outline.has_id(item.home, name) || given.contains({item.home, name});
    };
    std::string fresh = id;
    if (is_taken(id)) {
      const std::size_t digits = id.find_last_not_of("0123456789");
      const bool is_numbered = digits != std::string::npos && id[digits] == '-';
      std::string& last = latest[{item.home, is_numbered ? id.substr(0, digits) : id}];
      fresh = last = free_name(last.empty() ? id : last, is_taken);
    }
    given.insert({item.home, fresh});
    new_ids[{item.home, id}] = fresh;
    id = fresh;
  }
  Subjects added;
  for (Item& item : items) {
    relink_copy(item, outline, new_ids);
    added.insert(edit.add(std::move(item)));
  }
  return added;
}

std::vector<Item> copy_objects(const Draft& draft, const Outline& outline,
                               const Subjects& objects) {
  std::vector<Item> items;
  for (const Subject object : outline.with_descendants(objects))
    items.push_back(*draft.find(object));
  return items;
}

void delete_objects(Edit& edit, const Outline& outline, const Subjects& objects) {
  for (const Subject object : outline.with_descendants(objects)) edit.remove(object);
}

void move_spans(Edit& edit, const Outline& outline, const Subjects& objects, LevelTime by) {
  for (const Subject subject : outline.with_descendants(objects)) {
    Object& object = edit.object(subject);
    object.start = object.start + by;
  }
}

void rename_object(Edit& edit, const Outline& outline, Subject object, const std::string& id) {
  const std::size_t old_size = edit.base().object(object).id.size();
  const bool needs_one = id.empty() && !outline.children(object).empty();
  if (needs_one) return;
  edit.object(object).id = id;
  for (const Subject child : outline.children(object))
    edit.object(child).parent.replace(0, old_size, id);
}

LevelTime duration_of(const Object& object, const Level& stage) {
  return object.duration.value_or(std::max(stage.length - object.start, LevelTime{}));
}

}  // namespace tutti::studio
