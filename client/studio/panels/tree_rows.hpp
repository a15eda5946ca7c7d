#pragma once

#include "client/studio/model/editor.hpp"
#include "client/studio/model/lanes.hpp"

namespace tutti::studio {

// A lane of spans, a subject by itself, or one of its tracks.
struct TreeRow {
  Subject subject{};  // For a lane, its first object.
  int depth = 0;
  std::optional<std::size_t> track;
  std::span<const Lanes::Entry> lane;
};

// The object that a row's name stands for: in a lane the one in focus, or else the one at the
// playhead or next after it.
[[nodiscard]] Subject named_in(const TreeRow& row, const Editor& editor);

// The object tree as a flat list, of which a panel draws only what is in view. Objects of one
// parent share lanes. The tracks and children of one that is open follow its lane.
class TreeRows {
 public:
  // It holds until the next call. While `keeps_lanes`, a span that is dragged stays in its lane.
  std::span<const TreeRow> list(const Editor& editor, bool keeps_lanes = false);

  [[nodiscard]] bool is_open(Subject subject) const {
    return opened_.contains(subject) || revealed_.contains(subject);
  }
  void toggle(Editor& editor, Subject subject);
  // Opens all above it, and itself if asked, until another is revealed. Gives its row.
  std::size_t reveal(Editor& editor, Subject subject, bool opens_it);

  // With a filter, the objects whose id holds it are listed side by side.
  void set_filter(std::string filter);
  [[nodiscard]] const std::string& filter() const { return filter_; }

 private:
  // A parent, and whether these are its prefab's objects and not its children.
  using Family = std::pair<Subject, bool>;

  void add_lanes(const Editor& editor, Family family, std::span<const Subject> objects, int depth);
  void add_details(const Editor& editor, Subject subject, int depth);

  std::vector<TreeRow> rows_;
  std::map<Family, Lanes> lanes_;
  Subjects opened_;
  Subjects revealed_;
  std::string filter_;
  Version listed_{};
  Version packed_{};
};

}  // namespace tutti::studio
