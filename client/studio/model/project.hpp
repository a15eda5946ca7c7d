#pragma once

#include "client/studio/model/autosave.hpp"
#include "client/studio/model/editor.hpp"

namespace tutti::studio {

// A level that is being edited, and its ties to the disk.
class Project {
 public:
  static constexpr Duration kWatchInterval = std::chrono::milliseconds{250};

  // `source` is a path or a built-in level's name. Where there is nothing yet a new level starts,
  // which has the name of its folder or file, and is written when it is saved.
  static Result<std::unique_ptr<Project>> open(const std::string& source,
                                               const fs::path& autosaves);
  // Unsaved work that was not dropped is kept for recovery.
  ~Project();

  [[nodiscard]] std::string title() const;
  // None for a level that was imported or is built in, until `save_as`.
  [[nodiscard]] const std::optional<fs::path>& file() const { return file_; }
  [[nodiscard]] bool has_unsaved_work() const { return editor.document.version() != settled_; }
  // Also if the file is broken or gone, since this is then the only good copy.
  [[nodiscard]] bool would_lose_work() const {
    return has_unsaved_work() || !file_faults_.errors.empty();
  }
  // A copy that can be played or sent.
  Result<LoadedLevel> snapshot() const;

  // Once a frame: autosaves, and reloads a file that changed.
  void update(Instant now);
  // A file with comments, or one that changed unseen, is kept beside the new one as NAME.bak.
  // So is that version's media, where it has the name of a file that was added here.
  Status save();
  // Never replaces anything. A `name` becomes the level's.
  Status save_as(const fs::path& path, const std::string& name = {});
  // For when `update` will not be called for a while.
  Status autosave_now();
  // For just before it is closed.
  void drop_unsaved_work();

  // An earlier run left unsaved work. Nothing is autosaved until one of the two is called.
  [[nodiscard]] bool can_recover() const { return can_recover_; }
  Status recover();
  void decline_recovery();

  // The file changed while there was unsaved work. Reloading can be undone.
  [[nodiscard]] bool is_in_conflict() const { return is_in_conflict_; }
  void reload();
  void keep_own_version() { is_in_conflict_ = false; }
  // What the latest reading of the file found. With errors, the level is the last good one.
  [[nodiscard]] const Diagnostics& file_faults() const { return file_faults_; }

  // Copies a file into the level, and gives its name there.
  Result<std::string> take_in(Edit& edit, const fs::path& path) const;
  void add_clipping(const LoadedLevel& clipping);

  Editor editor;

 private:
  Project(Draft draft, std::string origin, const fs::path& autosaves);
  bool replace_with(const LoadedLevel& loaded, std::string label);
  Status save_elsewhere(const fs::path& path);
  Status back_up_other_version() const;
  Status set_clashing_media_aside() const;
  std::string take_in(Edit& edit, const fs::path& name, Bytes content) const;
  void note_saved();
  void note_authorship();
  void settle();
  void watch();

  std::string origin_;
  fs::path autosaves_;
  Autosave autosave_;
  std::optional<fs::path> file_;
  Version settled_;  // Closing at this one loses nothing.
  bool can_recover_ = false;
  bool has_autosaved_ = false;

  std::vector<std::string> watched_media_;
  DiskStamp seen_;
  DiskStamp read_;  // Identifies the file as the document was read from it, or saved to it.
  Instant watched_at_;
  bool has_comments_ = false;
  bool is_in_conflict_ = false;
  Diagnostics file_faults_;
};

}  // namespace tutti::studio
