#include "client/studio/model/shared_clipboard.hpp"

#include "shared/level_io/level_export.hpp"
#include "shared/level_io/load.hpp"

namespace tutti::studio {

Status SharedClipboard::copy(Editor& editor) {
  editor.copy();
  const std::optional<LoadedLevel>& clipping = editor.copied_clipping();
  const Status shared = clipping ? export_level(*clipping, file_) : Ok{};
  // What was copied before must not be pasted in its place.
  if (std::error_code ignored; !shared || !clipping) fs::remove(file_, ignored);
  at_last_copy_ = stamp_of(file_, {});
  if (shared) return Ok{};
  return Error{"copied for this level only: " + shared.error().message};
}

Status SharedClipboard::paste(Project& project) const {
  const bool is_own = stamp_of(file_, {}) == at_last_copy_ || !is_present(file_);
  if (is_own && project.editor.can_paste()) {
    project.editor.paste();
    return Ok{};
  }
  const Result<LoadedLevel> clipping = load_level(file_);
  if (!clipping) return clipping.error();
  project.add_clipping(*clipping);
  return Ok{};
}

}  // namespace tutti::studio
