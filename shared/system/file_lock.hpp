#pragma once

#include <filesystem>

namespace tutti {

// Waits for its turn to read a file and replace it once with write_file. The file itself is locked,
// so the lock holds through symbolic links, leaves nothing behind, and is freed when a process
// dies. Where the file cannot be opened or its file system has no locks, nothing is held.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& file);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  // Nothing is held then, so the file must be made with create_file.
  [[nodiscard]] bool found_no_file() const { return found_no_file_; }

 private:
  int descriptor_ = -1;
  bool found_no_file_;
};

}  // namespace tutti
