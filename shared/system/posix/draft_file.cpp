#include "shared/system/detail/draft_file.hpp"

#include <array>
#include <cerrno>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shared/system/posix/file_attributes.hpp"

namespace tutti::os {
namespace {

// Unlike std::filesystem::weakly_canonical, it follows a link whose target is yet to be made.
std::filesystem::path behind_links(std::filesystem::path file) {
  constexpr int kMaxLinks = 40;
  for (int followed = 0; followed < kMaxLinks; ++followed) {
    std::error_code is_no_link;
    const std::filesystem::path target = std::filesystem::read_symlink(file, is_no_link);
    if (is_no_link) break;
    file = file.parent_path() / target;
  }
  return file;
}

Status check_is_replaceable(const std::filesystem::path& file, const struct stat& facts) {
  if (S_ISDIR(facts.st_mode)) return cannot("write", file, std::generic_category().message(EISDIR));
  if (!S_ISREG(facts.st_mode)) return cannot("write", file, "it is not a regular file");
  if ((facts.st_mode & S_IWUSR) == 0) return cannot("write", file, "it is read-only");
  return Ok{};
}

// Only root may give a file away, and only a member may give it to a group.
bool keep_owner_and_group(const Descriptor& draft, const struct stat& old) {
  struct stat own{};
  if (::fstat(draft.number(), &own) != 0) return false;
  if (own.st_uid != old.st_uid && ::fchown(draft.number(), old.st_uid, old.st_gid) == 0)
    return true;
  return own.st_gid == old.st_gid || ::fchown(draft.number(), own.st_uid, old.st_gid) == 0;
}

bool keep_permissions(const Descriptor& draft, const std::filesystem::path& file,
                      const struct stat& old, Readers readers) {
  const bool has_its_group = keep_owner_and_group(draft, old);
  if (readers == Readers::owner_only) return true;
  mode_t mode = old.st_mode & 0777;
  // Another group must not gain what was meant for the old one, so it gets what everyone has.
  if (!has_its_group) mode = (mode & 0707) | (mode & 0007) << 3;
  // FAT has one mode for all its files, and refuses any other.
  return copy_access_list(file, draft) && (::fchmod(draft.number(), mode) == 0 || errno == EPERM);
}

}  // namespace

Result<DraftFile> DraftFile::start(const std::filesystem::path& file, Readers readers,
                                   const Name& name) {
  std::error_code fault;
  std::filesystem::create_directories(folder_of(file), fault);
  if (fault) return cannot("write", file, fault.message());

  // The kernel follows the links first, so that its refusal of a loop, or of a stranger's link in
  // a shared folder, holds for us too.
  struct stat old{};
  const bool is_new = ::stat(file.c_str(), &old) != 0;
  if (is_new && errno != ENOENT) return failed_to("write", file);
  if (const Status free = is_new ? Ok{} : check_is_replaceable(file, old); !free)
    return free.error();

  const std::filesystem::path target = behind_links(file);
  const std::filesystem::path path = folder_of(target) / name.with_random_digits();
  // The kernel takes the umask off this mode.
  const mode_t mode = is_new && readers == Readers::anyone ? 0666 : 0600;
  Descriptor opened{::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)};
  if (!opened.is_open()) return failed_to("write", target);
  DraftFile draft{target, path, std::move(opened)};
  if (!is_new && !keep_permissions(draft.descriptor_, target, old, readers))
    return failed_to("write", target);
  return draft;
}

Status DraftFile::replace_file() {
  is_in_place_ = ::fsync(descriptor_.number()) == 0 && ::rename(path_.c_str(), file_.c_str()) == 0;
  if (!is_in_place_) return failed_to("write", file_);
  sync_folder_of(file_);
  return Ok{};
}

Result<bool> DraftFile::become_new_file() {
  is_in_place_ = ::fsync(descriptor_.number()) == 0 && rename_unless_taken(path_, file_);
  if (!is_in_place_ && errno != EEXIST) return failed_to("write", file_);
  sync_folder_of(file_);
  return is_in_place_;
}

}  // namespace tutti::os
