#pragma once

#include <cstdint>
#include <filesystem>
#include <utility>

namespace tutti {

// Held by one thread or process at a time, and freed when a process dies.
class FolderLock {
 public:
  enum class IfTaken : std::uint8_t { wait, give_up };

  FolderLock(const std::filesystem::path& folder, IfTaken if_taken);
  FolderLock(FolderLock&& other) noexcept
      : descriptor_(std::exchange(other.descriptor_, -1)), fault_(other.fault_) {}
  FolderLock& operator=(FolderLock&&) = delete;
  ~FolderLock();

  [[nodiscard]] bool is_held() const { return !fault_; }
  // If it is not held, someone else may hold it, or its file system may have no locks.
  [[nodiscard]] bool is_taken() const { return fault_ == std::errc::operation_would_block; }

 private:
  int descriptor_;
  std::error_code fault_;
};

}  // namespace tutti
