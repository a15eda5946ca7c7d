#include "client/studio/panels/tree_rows.hpp"

#include <utility>

namespace tutti::studio {
namespace {

// The other tracks of an object get a row with their first key.
bool deserves_row(TrackRef track, const Draft& draft) {
  const std::string_view name = info_of(track).name;
  const bool is_common =
      name == "position" || name == "rotation" || name == "size" || name == "color";
  return !is_object(track.subject) || (is_common && applies_to(track, draft)) ||
         !read_track(draft, track).empty();
}

}  // namespace

void TreeRows::toggle(Editor& editor, Subject subject) {
  if (open_.erase(subject) == 0) open_.insert(subject);
  if (is_object(subject) && !editor.draft().object(subject).prefab.empty())
    editor.look_through(subject);
  listed_ = {};
}

void TreeRows::set_filter(std::string filter) {
  filter_ = std::move(filter);
  listed_ = {};
}

std::size_t TreeRows::reveal(Editor& editor, Subject subject) {
  if (is_object(subject) && editor.draft().object(subject).id.find(filter_) == std::string::npos)
    filter_.clear();
  for (std::optional<Subject> at = subject; at;) {
    open_.insert(*at);
    const std::optional<Subject> parent =
        is_object(*at) ? editor.outline().parent(*at) : std::nullopt;
    at = parent ? parent : editor.placement_of(*at);
  }
  if (is_object(subject) && !editor.draft().object(subject).prefab.empty())
    editor.look_through(subject);
  listed_ = {};
  const std::span<const TreeRow> rows = list(editor);
  return std::ranges::find(rows, subject, &TreeRow::subject) - rows.begin();
}

void TreeRows::add(const Editor& editor, Subject subject, int depth) {
  rows_.push_back({subject, depth});
  if (!open_.contains(subject)) return;
  for (TrackRef track{subject}; track.index < tracks_of(subject).size(); ++track.index) {
    if (deserves_row(track, editor.draft())) rows_.push_back({subject, depth + 1, track.index});
  }
  if (!is_object(subject) || !filter_.empty()) return;
  if (const std::string& prefab = editor.draft().object(subject).prefab; !prefab.empty()) {
    for (const Subject member : editor.outline().roots(prefab)) {
      if (editor.placement_of(member) == subject) add(editor, member, depth + 1);
    }
  }
  for (const Subject child : editor.outline().children(subject)) add(editor, child, depth + 1);
}

std::span<const TreeRow> TreeRows::list(const Editor& editor) {
  if (std::exchange(listed_, editor.document.version()) == editor.document.version()) return rows_;
  rows_.clear();
  for (const Subject subject :
       {Subject::level, Subject::camera, Subject::player, Subject::effects}) {
    if (filter_.empty()) add(editor, subject, 0);
  }
  if (filter_.empty()) {
    for (const Subject root : editor.outline().roots("")) add(editor, root, 0);
    return rows_;
  }
  for (std::size_t slot = 0; slot < editor.draft().items.size(); ++slot) {
    const Item* item = editor.draft().find(subject_in(slot));
    if (item != nullptr && item->object.id.find(filter_) != std::string::npos)
      add(editor, subject_in(slot), 0);
  }
  return rows_;
}

}  // namespace tutti::studio
