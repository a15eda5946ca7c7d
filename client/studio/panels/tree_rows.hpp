#pragma once

#include "client/studio/model/editor.hpp"

namespace tutti::studio {

// A subject with its span, or one of its tracks.
struct TreeRow {
  Subject subject{};
  int depth = 0;
  std::optional<std::size_t> track;
};

// The object tree as a flat list, of which a panel draws only what is in view.
class TreeRows {
 public:
  // It holds until the next call.
  std::span<const TreeRow> list(const Editor& editor);

  [[nodiscard]] bool is_open(Subject subject) const { return open_.contains(subject); }
  void toggle(Editor& editor, Subject subject);
  // Opens it and all above it, and gives its row.
  std::size_t reveal(Editor& editor, Subject subject);
  // With a filter, the objects whose id holds it are listed side by side.
  void set_filter(std::string filter);
  [[nodiscard]] const std::string& filter() const { return filter_; }

 private:
  void add(const Editor& editor, Subject subject, int depth);

  std::vector<TreeRow> rows_;
  Subjects open_;
  std::string filter_;
  Version listed_{};
};

}  // namespace tutti::studio
