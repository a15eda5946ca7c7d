#include "shared/system/files.hpp"

#include <io.h>

#include "shared/core/size_limit.hpp"
#include "shared/core/text.hpp"
#include "shared/system/folders.hpp"
#include "shared/system/new_files.hpp"
#include "shared/system/reserve_file.hpp"
#include "shared/system/windows/win32.hpp"

namespace tutti {

Result<Bytes> read_file(const std::filesystem::path& file, std::size_t max_bytes) {
  if (const Status plain = os::check_name("read", file); !plain) return plain.error();
  const os::Handle from = os::open_file(file, GENERIC_READ, OPEN_EXISTING);
  if (!from) return os::refused_to("read", file);
  BY_HANDLE_FILE_INFORMATION facts{};
  if (::GetFileType(from.get()) != FILE_TYPE_DISK ||
      !::GetFileInformationByHandle(from.get(), &facts) ||
      (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0)
    return os::cannot("read", file, "it is not a regular file");
  const std::size_t size = std::size_t{facts.nFileSizeHigh} << 32 | facts.nFileSizeLow;
  if (size > max_bytes)
    return Error{printable(file.string()) + " is " + size_over_limit(size, max_bytes)};
  Bytes content(size);
  std::size_t filled = 0;
  for (DWORD count = 1; filled < size && count > 0; filled += count) {
    const auto wanted = static_cast<DWORD>(std::min<std::size_t>(size - filled, MAXLONG));
    if (!::ReadFile(from.get(), content.data() + filled, wanted, &count, nullptr))
      return os::refused_to("read", file);
  }
  content.resize(filled);
  return content;
}

bool is_missing(const std::filesystem::path& file) {
  return ::GetFileAttributesW(file.c_str()) == INVALID_FILE_ATTRIBUTES &&
         (::GetLastError() == ERROR_FILE_NOT_FOUND || ::GetLastError() == ERROR_PATH_NOT_FOUND);
}

Status append_to_file(const std::filesystem::path& file, ByteView content, Durability durability) {
  os::Handle opened = os::open_file(file, FILE_APPEND_DATA, OPEN_ALWAYS);
  if (!opened) return os::refused_to("write", file);
  const os::Descriptor to = os::descriptor_of(std::move(opened));
  if (!os::write_all(to, content)) return os::failed_to("write", file);
  if (durability == Durability::on_disk && !::FlushFileBuffers(os::handle_of(to.number())))
    return os::refused_to("write", file);
  return Ok{};
}

// NTFS journals a folder's names by itself.
Status sync_path(const std::filesystem::path& path) {
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) return Ok{};
  const os::Handle file = os::open_file(path, GENERIC_WRITE, OPEN_EXISTING);
  if (!file || !::FlushFileBuffers(file.get())) return os::refused_to("write", path);
  return Ok{};
}

// What an administrator makes there inherits the folder's access list.
Status give_content_to_owner(const std::filesystem::path& /*folder*/) { return Ok{}; }

std::error_code fault_of_access(const std::filesystem::path& path, Access wanted) {
  const DWORD access = wanted == Access::read             ? FILE_READ_DATA
                       : wanted == Access::read_and_write ? FILE_READ_DATA | FILE_WRITE_DATA
                                                          : FILE_ADD_FILE;
  const os::Handle opened = os::open_file(path, access, OPEN_EXISTING);
  // Someone else's use of it says nothing of this user's rights.
  if (opened || ::GetLastError() == ERROR_SHARING_VIOLATION) return {};
  return os::last_fault();
}

// Only one at a time may have it open for writing, which serves as its lock.
ReserveFile::ReserveFile(const std::filesystem::path& file, IfMissing if_missing)
    : descriptor_(-1) {
  for (;; ::Sleep(5)) {
    os::Handle opened = os::owned(
        ::CreateFileW(file.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr,
                      if_missing == IfMissing::create ? OPEN_ALWAYS : OPEN_EXISTING,
                      FILE_ATTRIBUTE_NORMAL, nullptr));
    if (opened)
      descriptor_ = ::_open_osfhandle(reinterpret_cast<std::intptr_t>(opened.release()), 0);
    if (descriptor_ >= 0 || ::GetLastError() != ERROR_SHARING_VIOLATION) return;
  }
}

ReserveFile::~ReserveFile() {
  if (descriptor_ >= 0) ::_close(descriptor_);
}

bool ReserveFile::release() const { return descriptor_ >= 0 && ::_chsize(descriptor_, 0) == 0; }

void ReserveFile::grow_to(std::uintmax_t size) const {
  if (descriptor_ >= 0 && ::_filelength(descriptor_) < static_cast<long>(size))
    ::_chsize(descriptor_, static_cast<long>(size));
}

}  // namespace tutti
