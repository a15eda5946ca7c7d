#include "client/studio/model/project.hpp"

#include <algorithm>
#include <utility>

#include "client/studio/model/object_commands.hpp"
#include "client/studio/model/starters.hpp"
#include "shared/core/text.hpp"
#include "shared/level/limits.hpp"
#include "shared/level_io/level_files.hpp"
#include "shared/level_io/level_source.hpp"
#include "shared/system/files.hpp"
#include "shared/system/program_log.hpp"

namespace tutti::studio {
namespace {

std::string title_of_path(const fs::path& path) {
  return printable((is_folders_level(path) ? path.parent_path().filename() : path.stem()).string());
}

}  // namespace

Project::Project(Draft draft, std::string origin, const fs::path& autosaves)
    : editor(std::move(draft)),
      origin_(std::move(origin)),
      autosaves_(autosaves),
      autosave_(autosaves, origin_),
      settled_(editor.document.version()),
      can_recover_(autosave_.exists()) {}

Result<std::unique_ptr<Project>> Project::open(const std::string& source,
                                               const fs::path& autosaves) {
  const auto project_of = [&](const LoadedLevel& loaded, std::string origin) {
    return std::unique_ptr<Project>{
        new Project{Draft::of(*loaded.level, loaded.media), std::move(origin), autosaves}};
  };
  if (source.empty()) return Error{"the level's path is empty", ErrorKind::usage};
  if (names_builtin_level(source)) return project_of(*open_level(source), source);

  const fs::path file = level_file_at(source);
  Diagnostics found;
  const Result<LoadedLevel> loaded =
      is_present(file) ? load_level(file, found) : adopt_level(starter_level(title_of_path(file)));
  if (!loaded) return loaded.error();
  std::unique_ptr<Project> project = project_of(*loaded, file.string());
  project->file_ = file;
  project->file_faults_ = std::move(found);
  project->note_authorship();
  project->settle();
  return project;
}

Project::~Project() {
  if (const Status kept = autosave_now(); !kept)
    print_warning("unsaved work is lost: " + kept.error().message);
  if (has_autosaved_ && !has_unsaved_work()) autosave_.discard();
}

std::string Project::title() const {
  if (!editor.stage().name.empty()) return printable(editor.stage().name);
  return title_of_path(origin_);
}

Result<LoadedLevel> Project::snapshot() const {
  Level level = editor.draft().assemble();
  MediaFiles media = *editor.draft().media;
  std::erase_if(media, [&](const auto& file) { return !level.media.contains(file.first); });
  Result<LoadedLevel> loaded = adopt_level(std::move(level), std::move(media));
  if (loaded) loaded->title = title();
  return loaded;
}

void Project::note_authorship() {
  if (!is_present(*file_)) return;
  const Authorship authorship = authorship_of(*file_);
  has_comments_ = authorship == Authorship::commented;
  if (authorship == Authorship::foreign) file_.reset();
}

void Project::settle() {
  editor.document.end_step();
  settled_ = editor.document.version();
  is_in_conflict_ = false;
  if (!file_) return;
  watched_media_.clear();
  for (const auto& [name, digest] : editor.stage().media) watched_media_.push_back(name);
  seen_ = read_ = stamp_of(*file_, watched_media_);
}

void Project::update(Instant now) {
  if (can_recover_) return;
  if (has_unsaved_work()) {
    has_autosaved_ = true;
    if (const Status kept = autosave_.keep(editor.document, now); !kept)
      editor.complaint = "autosave failed: " + kept.error().message;
  } else if (has_autosaved_) {
    has_autosaved_ = !autosave_.discard_without_waiting();
  }
  if (!file_ || now - watched_at_ < kWatchInterval) return;
  watched_at_ = now;
  watch();
}

void Project::watch() {
  const DiskStamp stamp = stamp_of(*file_, watched_media_);
  if (std::exchange(seen_, stamp) == stamp) return;
  if (!has_unsaved_work()) return reload();
  file_faults_ = {};
  is_in_conflict_ = static_cast<bool>(load_level(*file_, file_faults_));
}

bool Project::replace_with(const LoadedLevel& loaded, std::string label) {
  editor.document.end_step();
  const bool is_replaced = editor.change(std::move(label), [&](Edit& edit) {
    edit.replace_all(Draft::of(*loaded.level, loaded.media));
  });
  editor.document.end_step();
  return is_replaced;
}

void Project::reload() {
  is_in_conflict_ = false;
  file_faults_ = {};
  const auto before = stamp_of(*file_, {}).front();
  const Result<LoadedLevel> loaded = load_level(*file_, file_faults_);
  if (!loaded || !replace_with(*loaded, "reload")) return;
  settle();
  seen_.front() = read_.front() = before;  // So that a write during the reading is noticed.
  note_authorship();
  autosave_.discard();  // Its media may be out of date.
}

Status Project::back_up_other_version() const {
  const bool changed_unseen = stamp_of(*file_, {}).front() != read_.front();
  if (!is_present(*file_) || !(has_comments_ || changed_unseen)) return Ok{};
  if (Status copied = copy_to_backup(*file_); !copied || !changed_unseen) return copied;
  return set_clashing_media_aside();
}

// Another window may have saved another song under the name that this one chose for its own.
Status Project::set_clashing_media_aside() const {
  const LevelFolder folder{file_->parent_path()};
  const Level level = editor.draft().assemble();
  for (const auto& [name, digest] : level.media) {
    const auto own = editor.draft().media->find(name);
    const bool is_new = std::ranges::count(watched_media_, name) == 0;
    const std::optional<std::string> stored = is_new ? folder.find(name) : std::nullopt;
    if (!stored || own == editor.draft().media->end()) continue;
    const Result<Bytes> present = folder.read(*stored, own->second.size());
    if (present && *present == own->second) continue;
    if (Status moved = move_to_backup(file_->parent_path() / *stored); !moved) return moved;
  }
  return Ok{};
}

Status Project::save() {
  if (!file_) return Error{"this level can only be saved as a new one"};
  {
    const FolderLock turn = Autosave::wait_for_turn(autosaves_);
    Status done = back_up_other_version();
    if (done) done = write_level(editor.draft(), *file_);
    if (!done) return done;
    note_saved();
  }
  decline_recovery();
  return Ok{};
}

Status Project::save_as(const fs::path& path, const std::string& name) {
  const Version unnamed = editor.document.version();
  editor.document.end_step();
  if (!name.empty() &&
      !editor.change("name the level", [&](Edit& edit) { edit.stage().name = name; }))
    return Error{*std::exchange(editor.complaint, {})};
  Status saved = save_elsewhere(path);
  if (!saved && editor.document.version() != unnamed) editor.document.retract_step();
  return saved;
}

Status Project::save_elsewhere(const fs::path& path) {
  const fs::path file = level_file_at(path);
  if (file == file_) return save();
  if (file.string() != origin_ && Autosave{autosaves_, file.string()}.exists()) {
    return Error{"a level of that name has unsaved work; open it to recover or discard that"};
  }
  {
    const FolderLock turn = Autosave::wait_for_turn(autosaves_);
    Status done = check_is_vacant(editor.draft(), file);
    if (done) done = write_level(editor.draft(), file);
    if (!done) return done;
    file_ = file;
    note_saved();
  }
  decline_recovery();
  origin_ = file.string();
  autosave_.change_origin(origin_);
  return Ok{};
}

void Project::note_saved() {
  has_comments_ = false;
  file_faults_ = {};
  settle();
}

Status Project::autosave_now() {
  if (can_recover_ || !has_unsaved_work()) return Ok{};
  has_autosaved_ = true;
  return autosave_.keep_now(editor.document);
}

void Project::drop_unsaved_work() { settled_ = editor.document.version(); }

Status Project::recover() {
  const Result<LoadedLevel> kept = autosave_.load();
  if (!kept) return kept.error();
  if (!replace_with(*kept, "recover")) return Error{*std::exchange(editor.complaint, {})};
  can_recover_ = false;
  has_autosaved_ = true;
  return Ok{};
}

void Project::decline_recovery() {
  can_recover_ = false;
  autosave_.discard();
}

Result<std::string> Project::take_in(Edit& edit, const fs::path& path) const {
  std::size_t held = 0;
  for (const auto& [name, bytes] : *edit.base().media) held += bytes.size();
  Result<Bytes> content =
      read_file(path, kMaxLevelWithMediaBytes - std::min(held, kMaxLevelWithMediaBytes));
  if (!content) return content.error();
  return take_in(edit, path.filename(), *std::move(content));
}

void Project::add_clipping(const LoadedLevel& clipping) {
  editor.add_clipping(clipping, [this](Edit& edit, const std::string& name, const Bytes& content) {
    return take_in(edit, fs::path{name}.filename(), content);
  });
}

std::string Project::take_in(Edit& edit, const fs::path& name, Bytes content) const {
  const std::string extension = name.extension().string();
  const auto holds_other_content = [&](const std::string& stem) {
    const auto known = edit.media().find(stem + extension);
    if (known != edit.media().end()) return known->second != content;
    if (!file_) return false;
    const LevelFolder folder{file_->parent_path()};
    const std::optional<std::string> stored = folder.find(stem + extension);
    if (!stored) return false;
    const Result<Bytes> present = folder.read(*stored, content.size());
    return !present || *present != content;
  };
  std::string there = free_name(name.stem().string(), holds_other_content) + extension;
  edit.add_file(there, std::move(content));
  return there;
}

}  // namespace tutti::studio
