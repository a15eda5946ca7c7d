#include "shared/system/posix/file_attributes.hpp"

#include <cerrno>
#include <cstdio>

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "shared/system/detail/descriptor.hpp"

namespace tutti::os {

bool rename_unless_taken(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return true;
  // NFS does not know the flag, but has hard links, which FAT lacks.
  if (errno != EINVAL || ::link(from.c_str(), to.c_str()) != 0) return false;
  ::unlink(from.c_str());
  return true;
}

bool copy_access_list(const std::filesystem::path& from, const Descriptor& to) {
  constexpr const char* kAttribute = "system.posix_acl_access";
  Bytes list(XATTR_SIZE_MAX);
  const ssize_t size = ::getxattr(from.c_str(), kAttribute, list.data(), list.size());
  if (size > 0) return ::fsetxattr(to.number(), kAttribute, list.data(), size, 0) == 0;
  ::fremovexattr(to.number(), kAttribute);  // It may have inherited one from its folder.
  return true;
}

}  // namespace tutti::os
