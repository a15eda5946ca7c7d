#include "server/records/backup.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "server/records/database/database.hpp"
#include "server/records/database/side_databases.hpp"
#include "server/records/decision_file.hpp"
#include "server/records/disk_reserve.hpp"
#include "shared/core/hash.hpp"
#include "shared/core/text.hpp"
#include "shared/system/files.hpp"
#include "shared/system/folders.hpp"
#include "shared/system/whole_paths.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kManifestFile = "SHA256SUMS";
constexpr std::string_view kUnfinishedSuffix = ".partial";
constexpr std::size_t kMaxManifestBytes = std::size_t{1} << 30;
constexpr std::size_t kDigestDigits = 2 * sizeof(Digest);

using Manifest = std::map<fs::path, Digest>;  // By path within the folder.

// It names the folder that the system would reach, also where `..` follows a link.
fs::path real_folder(const fs::path& folder) { return (real_path(folder) / "").parent_path(); }

// A newly made file system counts as empty.
bool is_vacant(const fs::path& folder) {
  std::error_code fault;
  const bool holds_nothing = std::ranges::all_of(
      fs::directory_iterator{folder, fault},
      [](const auto& entry) { return entry.path().filename() == "lost+found"; });
  return holds_nothing && !fault;
}

// Fills a folder under another name, so that the real one appears whole or not at all. An empty one
// that is there already is filled from within: it may be a mount, or all that we may write to.
class DraftFolder {
 public:
  explicit DraftFolder(const fs::path& destination)
      : destination_(real_folder(destination)),
        path_(destination_.string().append(kUnfinishedSuffix)) {}
  DraftFolder(const DraftFolder&) = delete;
  DraftFolder& operator=(const DraftFolder&) = delete;
  ~DraftFolder() {
    if (std::error_code ignored; is_ours_) fs::remove_all(path_, ignored);
  }

  Status make() {
    std::error_code fault;
    if (fs::exists(destination_, fault)) {
      if (!is_vacant(destination_)) {
        return Error{printable(destination_.string()) + " is there already, and is not empty"};
      }
      path_ = destination_ / kUnfinishedSuffix;
    }
    if (Status made = make_folders(path_.parent_path()); !made) return made;
    is_ours_ = fs::create_directory(path_, fault);
    if (!fault && !is_ours_) fault = std::make_error_code(std::errc::file_exists);
    if (!fault) fault = make_private(path_);  // It will hold the keys.
    if (fault) return path_error("make", path_, fault);
    return Ok{};
  }

  Status finish() {
    std::error_code fault;
    for (fs::recursive_directory_iterator at{path_, fault}; !fault && at != end(at);
         at.increment(fault)) {
      if (Status synced = sync_path(at->path()); !synced) return synced;
    }
    if (Status synced = sync_path(path_); !synced) return synced;
    if (!fault) move_into_place(fault);
    if (fault) return path_error("write", destination_, fault);
    return sync_path(path_.parent_path());
  }

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  void move_into_place(std::error_code& fault) const {
    if (path_.parent_path() != destination_) return fs::rename(path_, destination_, fault);
    const std::vector<fs::path> parts(fs::directory_iterator{path_, fault}, {});
    for (const fs::path& part : parts) {
      if (!fault) fs::rename(part, destination_ / part.filename(), fault);
    }
  }

  fs::path destination_;
  fs::path path_;
  bool is_ours_ = false;
};

void copy_mode(const fs::path& from, const fs::path& to, std::error_code& fault) {
  const fs::perms mode = fs::status(from, fault).permissions() & fs::perms::all;
  if (!fault) fs::permissions(to, mode, fault);
}

// The file and each folder above it get the modes of their originals.
Status copy_into(const fs::path& from, const fs::path& to, const fs::path& name) {
  std::error_code fault;
  fs::path folder;
  for (const fs::path& part : name.parent_path()) {
    folder /= part;
    if (fault || !fs::create_directory(to / folder, fault)) continue;
    copy_mode(from / folder, to / folder, fault);
    if (!fault) fs::permissions(to / folder, fs::perms::owner_all, fs::perm_options::add, fault);
  }
  if (!fault) fs::copy_file(from / name, to / name, fault);
  if (fault) return path_error("copy", from / name, fault);
  return Ok{};
}

// What only its folder kept private stays so, although the copy may end up in an open folder.
Status keep_as_private_as(const fs::path& original, const fs::path& copy) {
  std::error_code fault;
  const fs::perms mode = fs::status(original, fault).permissions();
  fs::perms shut = fs::perms::none;
  if ((mode & fs::perms::group_exec) == fs::perms::none) shut |= fs::perms::group_all;
  if ((mode & fs::perms::others_exec) == fs::perms::none) shut |= fs::perms::others_all;
  for (const fs::directory_entry& entry : fs::directory_iterator{copy, fault}) {
    if (!fault) fs::permissions(entry, shut, fs::perm_options::remove, fault);
  }
  if (fault) return path_error("write", copy, fault);
  return Ok{};
}

// A file that is written from the database is as private as the database.
Status give_mode_of_database(const fs::path& data_dir, const fs::path& file) {
  std::error_code fault;
  copy_mode(data_dir / kDatabaseFile, file, fault);
  if (fault) return path_error("write", file, fault);
  return Ok{};
}

// The live database is copied as a snapshot, and the decision file is written from that.
bool is_copied_as_it_is(const fs::path& file) {
  const std::string name = file.string();
  return !is_draft(file) && !name.starts_with(kDatabaseFile) &&
         !name.starts_with(kModerationFile) && !name.starts_with(kChatFile) &&
         name != kDecisionFile && name != kManifestFile && name != kReserveFile &&
         name == printable(name);
}

// Backups may be kept in the data folder, and are not backed up again.
bool is_backup(const fs::path& folder) {
  std::error_code ignored;
  return folder.string().ends_with(kUnfinishedSuffix) ||
         fs::exists(folder / kManifestFile, ignored);
}

Status copy_files(const fs::path& from, const fs::path& to, const fs::path& folder,
                  std::set<fs::path>& copied) {
  std::error_code fault;
  for (fs::recursive_directory_iterator at{from / folder,
                                           fs::directory_options::follow_directory_symlink, fault};
       !fault && at != end(at); at.increment(fault)) {
    const fs::path name = at->path().lexically_relative(from);
    std::error_code gone;
    if (at->is_directory(gone) &&
        (name == "replays" || name == "lost+found" || is_backup(at->path()))) {
      at.disable_recursion_pending();
    }
    if (!at->is_regular_file(gone) || !is_copied_as_it_is(name)) continue;
    if (Status done = copy_into(from, to, name); !done) return done;
    copied.insert(name);
  }
  if (fault) return path_error("read", from / folder, fault);
  return Ok{};
}

Status copy_moderation(Store& store, const fs::path& to, std::set<fs::path>& copied) {
  std::error_code fault;
  if (!fs::exists(store.data_dir() / kModerationFile, fault)) return Ok{};
  const Result<Database*> database = side_database(store, kModerationFile);
  if (!database) return database.error();
  if (Status done = (*database)->copy_to(to / kModerationFile); !done) return done;
  copy_mode(store.data_dir() / kModerationFile, to / kModerationFile, fault);
  if (fault) return path_error("write", to / kModerationFile, fault);
  copied.insert(kModerationFile);
  return Ok{};
}

// Each step finds all that the one before refers to: a replay is on disk before it is listed, and
// a level before its replay ends.
Result<std::set<fs::path>> copy_data(Store& store, const fs::path& to) {
  std::set<fs::path> copied{kDatabaseFile};
  Status done = database_of(store).copy_to(to / kDatabaseFile);
  if (done) done = give_mode_of_database(store.data_dir(), to / kDatabaseFile);
  if (done) done = copy_moderation(store, to, copied);
  if (done) done = copy_files(store.data_dir(), to, "replays", copied);
  if (done) done = copy_files(store.data_dir(), to, "", copied);
  if (!done) return done.error();
  return copied;
}

Result<Manifest> read_manifest(const fs::path& backup) {
  const Result<Bytes> content = read_file(backup / kManifestFile, kMaxManifestBytes);
  if (!content) return content.error();
  Manifest manifest;
  std::istringstream lines{std::string{text_of(*content)}};
  for (std::string line; std::getline(lines, line);) {
    const std::optional<Digest> digest = Digest::parse(line.substr(0, kDigestDigits));
    const fs::path name = line.substr(std::min(line.size(), kDigestDigits + 2));
    if (!digest || name.empty() || name.has_root_path() || std::ranges::count(name, "..") > 0) {
      return Error{
          fmt::format("the backup's {} has a bad line: {}", kManifestFile, printable(line))};
    }
    manifest[name] = *digest;
  }
  if (!manifest.contains(kDatabaseFile)) return Error{"the backup lists no database"};
  return manifest;
}

Result<Digest> count_and_digest(const fs::path& file, BackupReport& report) {
  std::ifstream in{file, std::ios::binary};
  std::string block(std::size_t{1} << 16, '\0');
  Sha256 digest;
  while (in.read(block.data(), std::ssize(block)).gcount() > 0) {
    digest.update(bytes_of(block).first(in.gcount()));
    report.bytes += in.gcount();
  }
  if (in.bad() || !in.eof()) return path_error("read", file, {errno, std::generic_category()});
  ++report.files;
  return digest.digest();
}

Status check_and_complete(const fs::path& data_dir) {
  Result<Store> store = Store::open(data_dir);
  if (!store) return store.error();
  if (Status sound = store->check_integrity(); !sound) return sound;
  const Status written = database_of(*store).write([&] { return write_decision_file(*store); });
  return written ? give_mode_of_database(data_dir, data_dir / kDecisionFile) : written;
}

}  // namespace

Result<BackupReport> back_up(Store& store, const fs::path& destination) {
  DraftFolder draft{destination};
  if (const Status made = draft.make(); !made) return made.error();
  const FolderLock against_retention{store.replays_dir(), FolderLock::IfTaken::wait};
  const Result<std::set<fs::path>> names = copy_data(store, draft.path());
  if (!names) return names.error();

  BackupReport report;
  std::string manifest;
  for (const fs::path& name : *names) {
    const Result<Digest> digest = count_and_digest(draft.path() / name, report);
    if (!digest) return digest.error();
    manifest += fmt::format("{}  {}\n", digest->hex(), name.string());
  }
  Status done = write_file(draft.path() / kManifestFile, bytes_of(manifest));
  if (done) done = keep_as_private_as(store.data_dir(), draft.path());
  if (done) done = draft.finish();
  if (!done) return done.error();
  return report;
}

Result<BackupReport> restore_backup(const fs::path& backup, const fs::path& data_dir) {
  const Result<Manifest> manifest = read_manifest(backup);
  if (!manifest) return manifest.error();
  DraftFolder draft{data_dir};
  if (const Status made = draft.make(); !made) return made.error();

  BackupReport report;
  for (const auto& [name, expected] : *manifest) {
    if (const Status copied = copy_into(backup, draft.path(), name); !copied) return copied.error();
    const Result<Digest> digest = count_and_digest(draft.path() / name, report);
    if (!digest) return digest.error();
    if (*digest != expected) {
      return Error{fmt::format("the backup is damaged: {} has changed", printable(name.string()))};
    }
  }
  Status done = check_and_complete(draft.path());
  if (done) done = draft.finish();
  if (done) done = give_content_to_owner(data_dir);
  if (!done) return done.error();
  return report;
}

}  // namespace tutti
