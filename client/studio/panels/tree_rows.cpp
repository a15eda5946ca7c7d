#include "client/studio/panels/tree_rows.hpp"

#include <utility>

namespace tutti::studio {
namespace {

// The other tracks of an object get a row with their first key.
bool deserves_row(TrackRef track, const Draft& draft) {
  const std::string_view name = info_of(track).name;
  // A placement's rows are its prefab's objects, above all.
  const bool is_placement = is_object(track.subject) && !draft.object(track.subject).prefab.empty();
  const bool is_common =
      is_placement ? name == "position"
                   : name == "position" || name == "rotation" || name == "size" || name == "color";
  return !is_object(track.subject) || (is_common && applies_to(track, draft)) ||
         !read_track(draft, track).empty();
}

}  // namespace

Subject named_in(const TreeRow& row, const Editor& editor) {
  if (row.lane.size() < 2) return row.subject;
  if (std::ranges::count(row.lane, editor.selection.focus, &Lanes::Entry::object) > 0)
    return editor.selection.focus;
  const auto next = std::ranges::upper_bound(row.lane, editor.playhead, {}, &Lanes::Entry::until);
  return (next != row.lane.end() ? *next : row.lane.back()).object;
}

void TreeRows::toggle(Editor& editor, Subject subject) {
  if (opened_.erase(subject) + revealed_.erase(subject) == 0) opened_.insert(subject);
  if (is_object(subject) && !editor.draft().object(subject).prefab.empty() && is_open(subject))
    editor.look_through(subject);
  listed_ = packed_ = {};
}

void TreeRows::set_filter(std::string filter) {
  filter_ = std::move(filter);
  listed_ = packed_ = {};
}

std::size_t TreeRows::reveal(Editor& editor, Subject subject, bool opens_it) {
  if (!filter_.empty() &&
      (!is_object(subject) || editor.draft().object(subject).id.find(filter_) == std::string::npos))
    set_filter("");
  Subjects chain;
  if (opens_it || revealed_.contains(subject)) chain.insert(subject);
  for (std::optional<Subject> at = subject; at && is_object(*at);) {
    const std::optional<Subject> parent = editor.outline().parent(*at);
    at = parent ? parent : editor.placement_of(*at);
    if (at) chain.insert(*at);
  }
  revealed_ = std::move(chain);
  // The copy that a prefab is seen through may have changed.
  std::erase_if(lanes_, [](const auto& entry) { return entry.first.first != Subject::level; });
  listed_ = {};
  const std::span<const TreeRow> rows = list(editor);
  return std::ranges::find_if(rows,
                              [&](const TreeRow& row) {
                                return row.subject == subject ||
                                       std::ranges::count(row.lane, subject,
                                                          &Lanes::Entry::object) > 0;
                              }) -
         rows.begin();
}

void TreeRows::add_lanes(const Editor& editor, Family family, std::span<const Subject> objects,
                         int depth) {
  constexpr std::size_t kMostAddedSingly = 8;
  const auto entry_of = [&](Subject subject) {
    const Item& item = *editor.draft().find(subject);
    const LevelTime from = item.home.empty() ? item.object.start : editor.start_of(subject);
    return Lanes::Entry{from, from + duration_of(item.object, editor.stage()), subject};
  };
  auto packed = lanes_.find(family);
  if (packed == lanes_.end() || objects.size() > packed->second.size() + kMostAddedSingly) {
    std::vector<Lanes::Entry> entries(objects.size());
    std::ranges::transform(objects, entries.begin(), entry_of);
    packed = lanes_.insert_or_assign(family, Lanes{std::move(entries)}).first;
  }
  // Since it was packed, objects can only have come at the list's end.
  for (const Subject added : objects.subspan(packed->second.size()))
    packed->second.add(entry_of(added));
  for (std::size_t index = 0; index < packed->second.count(); ++index) {
    const std::span<const Lanes::Entry> lane = packed->second.lane(index);
    rows_.push_back({lane.front().object, depth, std::nullopt, lane});
    for (const Lanes::Entry& entry : lane) {
      if (!is_open(entry.object)) continue;
      const bool needs_heading = lane.size() > 1;
      if (needs_heading) rows_.push_back({entry.object, depth + 1});
      add_details(editor, entry.object, depth + (needs_heading ? 2 : 1));
    }
  }
}

void TreeRows::add_details(const Editor& editor, Subject subject, int depth) {
  for (TrackRef track{subject}; track.index < tracks_of(subject).size(); ++track.index) {
    if (deserves_row(track, editor.draft())) rows_.push_back({subject, depth, track.index});
  }
  if (!is_object(subject) || !filter_.empty()) return;
  if (const std::string& prefab = editor.draft().object(subject).prefab; !prefab.empty()) {
    const std::span<const Subject> roots = editor.outline().roots(prefab);
    if (!roots.empty() && editor.placement_of(roots.front()) == subject)
      add_lanes(editor, {subject, true}, roots, depth);
  }
  add_lanes(editor, {subject, false}, editor.outline().children(subject), depth);
}

std::span<const TreeRow> TreeRows::list(const Editor& editor, bool keeps_lanes) {
  const Document& document = editor.document;
  if (keeps_lanes || (listed_ == document.version() && packed_ == document.spans_version()))
    return rows_;
  listed_ = document.version();
  if (packed_ != document.spans_version()) lanes_.clear();
  packed_ = document.spans_version();
  rows_.clear();
  if (filter_.empty()) {
    for (const Subject subject :
         {Subject::level, Subject::camera, Subject::player, Subject::effects}) {
      rows_.push_back({subject});
      if (is_open(subject)) add_details(editor, subject, 1);
    }
    add_lanes(editor, {Subject::level, false}, editor.outline().roots(""), 0);
    return rows_;
  }
  std::vector<Subject> found;
  for (std::size_t slot = 0; slot < editor.draft().items.size(); ++slot) {
    const Item* item = editor.draft().find(subject_in(slot));
    if (item != nullptr && item->object.id.find(filter_) != std::string::npos)
      found.push_back(subject_in(slot));
  }
  add_lanes(editor, {Subject::effects, false}, found, 0);
  return rows_;
}

}  // namespace tutti::studio
