#pragma once

#include "client/studio/model/project.hpp"

namespace tutti::studio {

// Carries copied objects to other levels and other windows, as a clipping in a file. Within one
// level the editor's own clipboard is used, which also keeps parents and prefabs as they are.
class SharedClipboard {
 public:
  explicit SharedClipboard(fs::path file) : file_(std::move(file)) {}

  // Even if this fails, the editor has its own copy.
  Status copy(Editor& editor);
  Status paste(Project& project) const;
  [[nodiscard]] bool can_paste(const Editor& editor) const {
    return editor.can_paste() || is_present(file_);
  }

 private:
  fs::path file_;
  DiskStamp at_last_copy_;
};

}  // namespace tutti::studio
