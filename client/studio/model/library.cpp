#include "client/studio/model/library.hpp"

#include "client/studio/model/clipping.hpp"
#include "shared/core/text.hpp"
#include "shared/level_io/level_export.hpp"
#include "shared/level_io/load.hpp"
#include "shared/system/folders.hpp"

namespace tutti::studio {
namespace {

// Each is the object of that id in patterns.json.
constexpr auto kPatterns = std::to_array<std::pair<const char*, const char*>>(
    {{"laser", "Warns for two beats at a random height, and strikes for one"},
     {"burst", "Warns for two beats, then throws a ring of 12 bullets"},
     {"spiral", "Warns for two beats, then turns and fires on every sixteenth"},
     {"wall", "Sweeps across the view, with a gap at a random height"},
     {"saw", "Shows its track, then rolls along it"},
     {"sparks", "A harmless shower, for when something strikes"}});

const Draft& pattern_draft() {
  static const Draft draft = [] {
    Diagnostics found;
    const LoadedLevel loaded = *parse_level(
#include "client/studio/patterns.json.inc"
        , found);
    return Draft::of(*loaded.level, loaded.media);
  }();
  return draft;
}

// One that every system allows, and that is not hidden.
std::string as_file_name(const std::string& name) {
  std::string safe = printable(trimmed(name), 100);
  for (char& letter : safe) {
    if (std::string_view{"/\\:*?\"<>|"}.find(letter) != std::string_view::npos) letter = '-';
  }
  return safe.empty() || safe.starts_with('.') || is_device_name(safe) ? "pattern" + safe : safe;
}

}  // namespace

void Library::refresh() {
  entries_.clear();
  for (const auto& [name, purpose] : kPatterns) entries_.push_back({name, purpose});
  for (const FolderEntry& entry : list_folder(folder_)) {
    if (entry.path.extension() != kExportExtension || entries_.size() == kMaxListed) continue;
    entries_.push_back({printable(entry.path.stem().string()),
                        "One of your own. A right click can remove it.", entry.path});
  }
}

Result<LoadedLevel> Library::load(const LibraryEntry& entry) {
  if (!entry.file.empty()) return load_level(entry.file);
  const Draft& draft = pattern_draft();
  const Outline outline{draft};
  Subjects chosen;
  for (const Subject root : outline.roots("")) {
    if (draft.object(root).id == entry.name) chosen.insert(root);
  }
  return clip_objects(draft, outline, chosen, {});
}

Result<std::string> Library::keep(const std::string& name, const LoadedLevel& clipping) {
  const auto file_of = [&](const std::string& stem) {
    return folder_ / (stem + std::string{kExportExtension});
  };
  std::string kept = free_name(as_file_name(name),
                               [&](const std::string& stem) { return is_present(file_of(stem)); });
  if (const Status written = export_level(clipping, file_of(kept)); !written)
    return written.error();
  refresh();
  return kept;
}

Status Library::remove(const LibraryEntry& entry) {
  Status moved = move_to_backup(entry.file);
  refresh();
  return moved;
}

}  // namespace tutti::studio
