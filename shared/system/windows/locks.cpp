#include "shared/core/hash.hpp"
#include "shared/system/file_lock.hpp"
#include "shared/system/folder_lock.hpp"
#include "shared/system/new_files.hpp"
#include "shared/system/whole_paths.hpp"
#include "shared/system/windows/win32.hpp"

namespace tutti {
namespace {

constexpr int kNoLock = -1;

// Windows cannot lock a folder, and its locks on a file keep readers out. So a lock is a kernel
// object that is named after the path: it exists only while it is held. Handles fit 32 bits.
int lock_path(const std::filesystem::path& path, bool waits) {
  std::wstring spelling = real_path(path).native();
  ::CharLowerBuffW(spelling.data(), static_cast<DWORD>(spelling.size()));
  const std::wstring name =
      os::utf16_of("Global\\tutti-lock-" + sha256(bytes_of(os::utf8_of(spelling))).hex());
  // A waiter that only looks keeps the object alive for an instant, so nobody gives up at once.
  constexpr int kFewestTries = 3;
  for (int tries = 0; waits || tries < kFewestTries; ++tries) {
    os::Handle lock{::CreateEventW(nullptr, FALSE, FALSE, name.c_str())};
    const DWORD fault = ::GetLastError();
    if (lock && fault != ERROR_ALREADY_EXISTS) return HandleToLong(lock.release());
    if (!lock && fault != ERROR_ACCESS_DENIED) break;
    lock.reset();
    ::Sleep(1 + (::GetCurrentThreadId() / 4 + tries) % 3);
  }
  return kNoLock;
}

void unlock_path(int lock) {
  if (lock != kNoLock) ::CloseHandle(LongToHandle(lock));
}

}  // namespace

FileLock::FileLock(const std::filesystem::path& file) : found_no_file_(is_missing(file)) {
  if (!found_no_file_) descriptor_ = lock_path(file, true);
}

FileLock::~FileLock() { unlock_path(descriptor_); }

FolderLock::FolderLock(const std::filesystem::path& folder, IfTaken if_taken)
    : descriptor_(is_missing(folder) ? kNoLock : lock_path(folder, if_taken == IfTaken::wait)) {
  if (descriptor_ != kNoLock) return;
  fault_ = std::make_error_code(is_missing(folder) ? std::errc::no_such_file_or_directory
                                                   : std::errc::operation_would_block);
}

FolderLock::~FolderLock() { unlock_path(descriptor_); }

}  // namespace tutti
