#include "client/studio/model/autosave.hpp"

#include <algorithm>

#include "client/screens/level_loader.hpp"
#include "client/studio/model/object_commands.hpp"
#include "shared/core/hash.hpp"
#include "shared/system/files.hpp"
#include "shared/system/folders.hpp"

namespace tutti::studio {
namespace {

// Beside the level's folder, since its media may have any name.
constexpr const char* kOriginFile = "origin";
constexpr const char* kKeptLevel = "level/level.json";
constexpr std::size_t kMaxOriginBytes = 8192;

fs::path folder_of_kept(const fs::path& file) { return file.parent_path().parent_path(); }

// A name may have come to mean other content since the last copy.
void remove_outdated_media(const Draft& draft, const fs::path& folder) {
  for (const auto& [name, content] : *draft.media) {
    const Result<Bytes> kept = read_file(folder / name, content.size());
    if (std::error_code ignored; !kept || *kept != content) fs::remove(folder / name, ignored);
  }
}

struct KeptCopy {
  fs::path folder;
  std::string origin;
  fs::file_time_type written_at;
};

// The latest first.
std::vector<KeptCopy> copies_in(const fs::path& root) {
  std::vector<KeptCopy> copies;
  for (const FolderEntry& entry : list_folder(root)) {
    const Result<Bytes> origin = read_file(entry.path / kOriginFile, kMaxOriginBytes);
    std::error_code fault;
    const fs::file_time_type written_at = fs::last_write_time(entry.path / kKeptLevel, fault);
    if (origin && !fault) copies.push_back({entry.path, std::string{text_of(*origin)}, written_at});
  }
  std::ranges::sort(copies, std::greater{}, &KeptCopy::written_at);
  return copies;
}

// Null if another window has the folder. On a file system without locks, where not even `turn` is
// held, every folder counts as free.
std::unique_ptr<FolderLock> lock_if_free(const fs::path& folder, const FolderLock& turn) {
  auto lock = std::make_unique<FolderLock>(folder, FolderLock::IfTaken::give_up);
  return lock->is_held() || !turn.is_held() ? std::move(lock) : nullptr;
}

}  // namespace

Autosave::Autosave(fs::path root, std::string origin)
    : root_(std::move(root)), origin_(std::move(origin)) {
  const FolderLock turn = wait_for_turn(root_);
  for (const KeptCopy& copy : copies_in(root_)) {
    if (copy.origin == origin_ && take_folder(copy.folder, turn)) return;
  }
}

std::vector<std::string> Autosave::origins_in(const fs::path& root) {
  const FolderLock turn = wait_for_turn(root);
  std::vector<std::string> origins;
  for (const KeptCopy& copy : copies_in(root)) {
    if (std::ranges::count(origins, copy.origin) == 0 && lock_if_free(copy.folder, turn))
      origins.push_back(copy.origin);
  }
  return origins;
}

FolderLock Autosave::wait_for_turn(const fs::path& root) {
  std::error_code ignored;  // Writing a copy then says what is wrong.
  fs::create_directories(root, ignored);
  return {root, FolderLock::IfTaken::wait};
}

bool Autosave::take_folder(const fs::path& folder, const FolderLock& turn) {
  lock_ = lock_if_free(folder, turn);
  file_ = folder / kKeptLevel;
  return lock_ != nullptr;
}

void Autosave::take_unused_folder() {
  const FolderLock turn = wait_for_turn(root_);
  const auto is_in_use = [&](const std::string& name) {
    const fs::path folder = root_ / name;
    return is_present(folder) && (is_present(folder / kKeptLevel) || !lock_if_free(folder, turn));
  };
  const fs::path folder = root_ / free_name(hash_bytes(bytes_of(origin_)).hex(), is_in_use);
  std::error_code ignored;  // Writing a copy then says what is wrong.
  fs::create_directory(folder, ignored);
  take_folder(folder, turn);
}

void Autosave::start_writing(const Document& document) {
  if (!lock_) take_unused_folder();
  kept_ = document.version();
  writing_.start([draft = document.draft(), file = file_, origin = origin_] {
    remove_outdated_media(draft, file.parent_path());
    const Status noted = write_file(folder_of_kept(file) / kOriginFile, bytes_of(origin));
    return noted ? write_level(draft, file) : noted;
  });
}

Status Autosave::keep(const Document& document, Instant now) {
  if (std::optional<Status> written = writing_.take(); written && !*written) {
    kept_.reset();
    return *written;
  }
  const bool is_due = !started_at_ || now - *started_at_ >= kInterval;
  if (is_due && !writing_.is_busy() && kept_ != document.version()) {
    started_at_ = now;
    start_writing(document);
  }
  return Ok{};
}

Status Autosave::keep_now(const Document& document) {
  writing_.finish();
  start_writing(document);
  return *writing_.finish();
}

bool Autosave::discard_without_waiting() {
  if (writing_.is_busy() && !writing_.take()) return false;
  discard();
  return true;
}

void Autosave::discard() {
  writing_.finish();
  kept_.reset();
  if (!lock_) return;
  const FolderLock turn = wait_for_turn(root_);
  std::error_code ignored;
  fs::remove_all(folder_of_kept(file_), ignored);
  lock_.reset();
}

void Autosave::change_origin(std::string origin) {
  discard();
  origin_ = std::move(origin);
}

}  // namespace tutti::studio
