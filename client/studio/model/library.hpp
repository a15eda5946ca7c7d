#pragma once

#include "client/studio/model/storage.hpp"
#include "shared/packed/loaded_level.hpp"

namespace tutti::studio {

struct LibraryEntry {
  std::string name;
  std::string purpose;
  fs::path file;  // Empty for a pattern that comes with the studio.
};

// Clippings that every level can use: the studio's own patterns, and then those in a folder.
class Library {
 public:
  static constexpr std::size_t kMaxListed = 1000;

  explicit Library(fs::path folder) : folder_(std::move(folder)) { refresh(); }

  [[nodiscard]] const std::vector<LibraryEntry>& entries() const { return entries_; }
  void refresh();
  static Result<LoadedLevel> load(const LibraryEntry& entry);
  // Replaces nothing, and gives the name that the entry got.
  Result<std::string> keep(const std::string& name, const LoadedLevel& clipping);
  // Its file stays in the folder, as NAME.zip.bak.
  Status remove(const LibraryEntry& entry);

 private:
  fs::path folder_;
  std::vector<LibraryEntry> entries_;
};

}  // namespace tutti::studio
