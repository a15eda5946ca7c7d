#pragma once

#include "client/studio/model/document.hpp"
#include "client/studio/model/job.hpp"
#include "client/studio/model/storage.hpp"
#include "protocol/session/instant.hpp"
#include "shared/level_io/load.hpp"
#include "shared/system/folder_lock.hpp"

namespace tutti::studio {

// Keeps a copy of unsaved work, as an ordinary level in a folder of its own under `root`. The
// folder is locked while it is in use, so two windows on one level never touch each other's copy. A
// copy that nobody has locked was left by a window that has ended.
class Autosave {
 public:
  static constexpr Duration kInterval = std::chrono::seconds{3};

  // `origin` is what the level was opened by. Takes over the latest copy that was left of it.
  Autosave(fs::path root, std::string origin);
  // The origins of all the work that was left there.
  [[nodiscard]] static std::vector<std::string> origins_in(const fs::path& root);
  // While this is held, no other window of the profile takes a copy's folder or saves a level.
  [[nodiscard]] static FolderLock wait_for_turn(const fs::path& root);

  [[nodiscard]] bool exists() const { return lock_ && is_present(file_); }
  Result<LoadedLevel> load() const { return load_level(file_); }

  // Writes on another thread, at most once an interval. The error is that of an earlier write.
  Status keep(const Document& document, Instant now);
  Status keep_now(const Document& document);
  void discard();
  // Discards its copy. Later ones are kept under the new origin.
  void change_origin(std::string origin);
  // Gives false, and does nothing, while a copy is being written.
  [[nodiscard]] bool discard_without_waiting();

 private:
  bool take_folder(const fs::path& folder, const FolderLock& turn);
  void take_unused_folder();
  void start_writing(const Document& document);

  fs::path root_;
  std::string origin_;
  std::unique_ptr<FolderLock> lock_;  // Null while it has no folder.
  fs::path file_;
  Job<Status> writing_;
  std::optional<Version> kept_;
  std::optional<Instant> started_at_;
};

}  // namespace tutti::studio
